use std::f64::consts::{FRAC_PI_2, PI};

use gamehost_engine::base::geometry::Lens;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::{Blend, Target, default_icon};

use super::*;

#[test]
fn rectangles_land_on_whole_pixels() {
    let picture = paint(view(6.0, 3.0), |painter| {
        painter.rect(vec2(0.6, 0.2), vec2(2.0, 2.0), RED)?;
        painter.rect(vec2(6.0, 3.0), vec2(-2.0, -1.0), GREEN)?;
        painter.rect(vec2(4.0, 0.0), vec2(0.0, 5.0), BLUE)
    });
    assert_eq!(letters(&picture), ".RR... .RR... ....GG");
    let sliver = paint(view(3.0, 1.0), |painter| painter.rect(vec2(1.0, 0.0), vec2(0.25, 1.0), RED));
    assert_eq!(at(&sliver, 1, 0), 0x400000);
}

#[test]
fn neighbouring_rectangles_neither_part_nor_overlap() {
    for scale in [0.77, 1.0, 1.5, 2.31] {
        let picture = paint(View { scale, ..view(70.0, 7.0) }, |painter| {
            (0..10).try_for_each(|i| {
                painter.rect(vec2(i as f32 * 7.0, 0.0), vec2(7.0, 7.0), RED.with_alpha(0.5))
            })
        });
        assert!(picture.pixels().all(|pixel| pixel.0 == [128, 0, 0]), "{scale}");
    }
}

#[test]
fn outlines_lie_inside_and_paint_each_pixel_once() {
    let outline = |color, thickness| {
        paint(view(5.0, 4.0), |painter| painter.rect_outline(Vec2::ZERO, vec2(4.0, 4.0), color, thickness))
    };
    assert_eq!(letters(&outline(RED, 1.0)), "RRRR. R..R. R..R. RRRR.");
    assert_eq!(letters(&outline(RED, 9.0)), "RRRR. RRRR. RRRR. RRRR.");
    assert_eq!(area(&outline(RED, -1.0)), 0.0);
    assert_within_share(area(&outline(RED.with_alpha(0.2), 1.0)), 12.0 * 0.2, 1e-9);
}

#[test]
fn circles_have_the_right_area_and_centre_at_every_size() {
    for radius in [1.5, 3.0, 8.0, 20.25, 48.0, 49.0, 140.0] {
        let picture = paint(view(300.0, 300.0), |painter| painter.circle(vec2(150.25, 149.5), radius, RED));
        assert_within_share(
            area(&picture),
            PI * f64::from(radius * radius),
            if radius < 4.0 { 0.05 } else { 0.005 },
        );
        let moment: f64 =
            picture.enumerate_pixels().map(|(x, _, p)| (f64::from(x) + 0.5) * f64::from(p[0]) / 255.0).sum();
        assert_within_share(moment / area(&picture), 150.25, 0.0004);
        assert!(picture.pixels().any(|pixel| (30..225).contains(&pixel[0])), "{radius} is not smoothed");
    }
    assert_eq!(area(&paint(view(9.0, 9.0), |painter| painter.circle(vec2(4.0, 4.0), -3.0, RED))), 0.0);
}

#[test]
fn rings_and_ellipses_have_the_right_area() {
    for (radius, thickness) in [(10.0, 1.0), (30.0, 6.0), (90.0, 1.0), (90.0, 0.5), (90.0, 12.0)] {
        let picture =
            paint(view(200.0, 200.0), |p| p.circle_outline(vec2(100.0, 100.0), radius, RED, thickness));
        assert_within_share(
            area(&picture),
            PI * f64::from(radius * radius - (radius - thickness) * (radius - thickness)),
            0.02,
        );
        assert_eq!(at(&picture, 100, 100), 0);
    }
    let ellipse = paint(view(200.0, 200.0), |painter| {
        painter.scale(vec2(4.0, -1.0));
        painter.circle(vec2(25.0, -100.0), 20.0, RED)
    });
    assert_within_share(area(&ellipse), PI * 80.0 * 20.0, 0.01);
}

#[test]
fn upright_lines_are_sharp_and_slanted_ones_keep_their_weight() {
    for pixel_art in [false, true] {
        let picture = paint(View { pixel_art, ..view(6.0, 4.0) }, |painter| {
            painter.line(vec2(3.0, 1.0), vec2(0.0, 1.0), RED, 1.0)?;
            painter.line(vec2(5.0, 0.0), vec2(5.0, 3.0), GREEN, 2.0)?;
            painter.line(vec2(1.0, 3.0), vec2(1.0, 3.0), BLUE, 2.0)
        });
        assert_eq!(letters(&picture), "....GG RRR.GG ....GG ......");
    }
    for thickness in [0.25, 1.0, 7.0] {
        let picture =
            paint(view(100.0, 100.0), |p| p.line(vec2(10.0, 20.0), vec2(90.0, 80.0), RED, thickness));
        assert_within_share(area(&picture), 100.0 * f64::from(thickness), 0.02);
    }
}

#[test]
fn rotated_rectangles_keep_their_area() {
    let turned = |angle, draw: fn(&mut Painter) -> Result<()>| {
        paint(view(100.0, 100.0), |painter| {
            painter.translate(vec2(50.0, 50.0));
            painter.rotate(angle);
            draw(painter)
        })
    };
    let solid = |painter: &mut Painter| painter.rect(Vec2::ZERO, vec2(40.0, 20.0), RED);
    assert_within_share(area(&turned(0.4, solid)), 800.0, 0.005);
    assert_eq!(ink(&turned(FRAC_PI_2, solid)), [30, 50, 50, 90]);
    assert_within_share(
        area(&turned(0.4, |p| p.rect_outline(Vec2::ZERO, vec2(40.0, 20.0), RED, 2.0))),
        224.0,
        0.01,
    );
}

#[test]
fn polygons_may_be_concave_or_cross_themselves() {
    let fill =
        |points: &[Vec2]| paint(view(100.0, 100.0), |painter| painter.polygon(points, RED.with_alpha(0.4)));
    let mut arrow =
        vec![vec2(10.0, 10.0), vec2(90.0, 50.0), vec2(10.0, 90.0), vec2(40.0, 50.0), vec2(10.0, 10.0)];
    for _ in 0..2 {
        let picture = fill(&arrow);
        assert_within_share(area(&picture), 2000.0 * 0.4, 0.01);
        assert_eq!((at(&picture, 60, 50), at(&picture, 25, 50)), (0x660000, 0));
        arrow.reverse();
    }
    let star: Vec<_> =
        (0..5).map(|i| vec2(50.0, 50.0) + vec2(0.0, -45.0).rotated(f64::from(i) * PI * 0.8)).collect();
    let picture = fill(&star);
    assert_eq!((at(&picture, 50, 50), at(&picture, 50, 20), at(&picture, 50, 80)), (0x660000, 0x660000, 0));
    assert_eq!(area(&fill(&arrow[..2])) + area(&fill(&[])), 0.0);
}

#[test]
fn translucent_shapes_show_no_inner_seams() {
    let picture =
        paint(view(200.0, 200.0), |painter| painter.circle(vec2(100.5, 100.5), 95.0, RED.with_alpha(0.4)));
    let inner = |x: u32, y: u32| pxfm::f_hypot(f64::from(x) - 100.0, f64::from(y) - 100.0) < 94.0;
    assert!(picture.enumerate_pixels().all(|(x, y, pixel)| if inner(x, y) {
        pixel[0] == 102
    } else {
        pixel[0] <= 102
    }));
}

#[test]
fn blend_modes_paint_over_brighten_and_darken() {
    let over_grey = |blend, color| {
        let view = View { background: Some(Color::from_number(0x808080)), ..view(1.0, 1.0) };
        let picture = paint(view, |painter| {
            painter.set_blend(blend);
            painter.rect(Vec2::ZERO, vec2(1.0, 1.0), color)
        });
        at(&picture, 0, 0)
    };
    assert_eq!(over_grey(Blend::Alpha, RED.with_alpha(0.5)), 0xC04040);
    assert_eq!(over_grey(Blend::Add, Color::from_number(0xFF1000)), 0xFF9080);
    assert_eq!(over_grey(Blend::Multiply, Color::from_number(0xFF8000)), 0x804000);
    assert_eq!(over_grey(Blend::Multiply, RED.with_alpha(0.5)), 0x804040);
}

#[test]
fn clips_nest_and_pop_restores_everything() {
    let picture = paint(view(6.0, 1.0), |painter| {
        painter.push()?;
        painter.translate(vec2(1.0, 0.0));
        painter.clip(Vec2::ZERO, vec2(3.0, 1.0));
        painter.clear(RED)?;
        painter.clip(vec2(2.0, 0.0), vec2(9.0, 1.0));
        painter.set_blend(Blend::Add);
        painter.circle(Vec2::ZERO, 500.0, Color::from_number(0x00FFFF))?;
        painter.pop()?;
        painter.rect(vec2(1.0, 0.0), vec2(1.0, 1.0), BLUE)?;
        painter.rect(vec2(5.0, 0.0), vec2(1.0, 1.0), GREEN)?;
        assert!(painter.pop().unwrap_err().message.contains("no `push`"));
        Ok(())
    });
    assert_eq!(letters(&picture), ".BRW.G");
}

#[test]
fn the_lens_moves_the_world_but_not_the_screen() {
    let lens = Some(Lens { companion: [None; 2], center: vec2(100.0, 50.0), zoom: 2.0 });
    let picture = paint(View { lens, ..view(8.0, 2.0) }, |painter| {
        let seen = painter.visible_area();
        assert_eq!((seen.x, seen.y, seen.w.floor()), (98.0, 49.5, 4.0));
        painter.screen();
        painter.rect(Vec2::ZERO, vec2(1.0, 1.0), GREEN)?;
        painter.pop()?;
        painter.rect(vec2(100.0, 50.0), vec2(1.0, 1.0), RED)
    });
    assert_eq!(letters(&picture), "G....... ....RR..");
}

#[test]
fn pixel_art_floors_positions_to_logical_pixels() {
    let view = View { pixel_art: true, scale: 2.0, ..view(3.0, 1.0) };
    assert_eq!(letters(&paint(view, |p| p.rect(vec2(1.9, 0.9), vec2(1.0, 1.0), RED))), "..RR.. ..RR..");
}

#[test]
fn the_palette_swaps_once_and_cover_ignores_it_and_the_state() {
    let view = View { palette: vec![(RED, GREEN), (GREEN, BLUE), (Color::BLACK, WHITE)], ..view(3.0, 1.0) };
    let picture = paint(view.clone(), |painter| {
        painter.rect(Vec2::ZERO, vec2(1.0, 1.0), RED)?;
        painter.rect(vec2(1.0, 0.0), vec2(1.0, 1.0), GREEN)
    });
    assert_eq!(letters(&picture), "GBW");
    let covered = paint(view, |painter| {
        painter.set_blend(Blend::Add);
        painter.clip(Vec2::ZERO, Vec2::ZERO);
        painter.cover(RED);
        Ok(())
    });
    assert_eq!(letters(&covered), "RRR");
}

#[test]
fn an_overlay_draws_over_the_target_and_stays_inside_it() {
    let mut painter = Painter::default();
    painter.begin(View::new(vec2(50.0, 50.0)));
    assert!(painter.frame().is_empty());
    painter.rect(vec2(1.0, 0.0), vec2(50.0, 50.0), RED.with_alpha(0.5)).unwrap();
    let mut pixels = [0x0000FF; 40];
    Rasterizer::default()
        .render(&painter.frame(), Target { pixels: &mut pixels, width: 3, height: 2, stride: 10 });
    for (place, pixel) in pixels.into_iter().enumerate() {
        assert_eq!(pixel & 0xFFFFFF, if [1, 2, 11, 12].contains(&place) { 0x80007F } else { 0x0000FF });
    }
}

#[test]
fn the_icon_is_a_ball_on_a_rounded_tile() {
    let icon = default_icon();
    assert_eq!((icon[(0, 0)][3], icon[(40, 25)].0), (0, [190, 33, 55, 255]));
}
