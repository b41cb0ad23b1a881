//! Rounded and joined shapes, gradients, and what dresses a sprite.

use std::f64::consts::PI;

use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::{Direction, Outline, SpriteOptions};

use super::*;

const MIDDLE: Vec2 = vec2(100.0, 100.0);
const CORNER: Vec2 = vec2(20.0, 20.0);
const SIZE: Vec2 = vec2(100.0, 60.0);
const SQUARE: [Vec2; 4] = [CORNER, vec2(120.0, 20.0), vec2(120.0, 120.0), vec2(20.0, 120.0)];

type Shape = fn(&mut Painter, Color) -> Result<()>;

#[test]
fn each_shape_has_its_area_and_no_pixel_is_painted_twice() {
    let rounded = |w: f64, h: f64, radius: f64| w * h - (4.0 - PI) * radius * radius;
    let shapes: [(Shape, f64); 9] = [
        (|p, color| p.rounded_rect(CORNER, SIZE, color, 20.0, None), rounded(100.0, 60.0, 20.0)),
        (|p, color| p.rounded_rect(CORNER, SIZE, color, 999.0, None), rounded(100.0, 60.0, 30.0)),
        (
            |p, color| p.rounded_rect(CORNER, SIZE, color, 20.0, Some(5.0)),
            rounded(100.0, 60.0, 20.0) - rounded(90.0, 50.0, 15.0),
        ),
        (|p, color| p.ellipse(MIDDLE, vec2(80.0, 30.0), color, None), PI * 2400.0),
        (|p, color| p.ellipse(MIDDLE, vec2(60.0, 50.0), color, Some(10.0)), PI * (3000.0 - 2000.0)),
        (|p, color| p.sector(MIDDLE, 60.0, [1.0, 5.0], color, None), 2.0 * 3600.0),
        (|p, color| p.sector(MIDDLE, 60.0, [1.0, 3.0], color, Some(10.0)), 3600.0 - 2500.0),
        (|p, color| p.polygon_outline(&SQUARE, color, 10.0), 100.0 * 100.0 - 80.0 * 80.0),
        (|p, color| p.polyline(&SQUARE, color, 10.0), 3000.0),
    ];
    for (number, (shape, wanted)) in shapes.into_iter().enumerate() {
        for angle in [0.0, 0.1] {
            println!("shape {number}, turned by {angle}");
            let picture = paint(view(200.0, 200.0), |painter| {
                painter.rotate(angle);
                shape(painter, RED.with_alpha(0.4))
            });
            assert_within_share(area(&picture) / 0.4, wanted, 0.01);
            assert_eq!(picture.pixels().map(|pixel| pixel[0]).max(), Some(102));
        }
    }
}

#[test]
fn a_line_that_crosses_itself_is_no_darker_there() {
    let points = [CORNER, MIDDLE, vec2(100.0, 20.0), vec2(20.0, 100.0), vec2(99.0, 22.0)];
    let picture = paint(view(200.0, 200.0), |painter| painter.polyline(&points, RED.with_alpha(0.4), 9.0));
    assert_eq!((at(&picture, 60, 60) >> 16, picture.pixels().map(|pixel| pixel[0]).max()), (102, Some(102)));
}

#[test]
fn gradients_go_evenly_and_a_fade_to_blank_keeps_its_colour() {
    let drawn = |direction| {
        let white = View { background: Some(WHITE), ..view(100.0, 100.0) };
        paint(white, |painter| {
            painter.gradient(Vec2::ZERO, MIDDLE, [RED, Color::from_number(0xFF00_0000)], direction)
        })
    };
    for (direction, places) in [
        (Direction::Down, [(9, 0), (9, 50), (9, 99)]),
        (Direction::Right, [(0, 9), (50, 9), (99, 9)]),
        (Direction::Radial, [(50, 50), (75, 50), (0, 0)]),
    ] {
        let picture = drawn(direction);
        for (place, wanted) in places.into_iter().zip([0, 128, 255]) {
            assert!(
                picture[place][0] == 255 && picture[place][1].abs_diff(wanted) < 5,
                "{direction:?} {place:?}"
            );
        }
    }
}

fn dressed(image: &str, size: [f32; 2], at: f32, options: SpriteOptions) -> String {
    let view = View { pixel_art: true, ..view(size[0], size[1]) };
    letters(&paint(view, |painter| painter.sprite(&sheet(image), vec2(at, at), &options)))
}

#[test]
fn a_sprite_flashes_is_outlined_and_is_sliced() {
    let plain = SpriteOptions::default();
    assert_eq!(dressed("R.B", [3.0, 1.0], 0.0, SpriteOptions { flash: Some(WHITE), ..plain }), "W.W");
    let outline = Some(Outline { color: GREEN, thickness: 1.0 });
    assert_eq!(dressed("R.", [4.0, 3.0], 1.0, SpriteOptions { outline, ..plain }), "GGG. GRG. GGG.");
    let panel = SpriteOptions { size: Some(vec2(5.0, 4.0)), border: [1.0; 4], ..plain };
    assert_eq!(dressed("RGR BWB RGR", [5.0, 4.0], 0.0, panel), "RGGGR BWWWB BWWWB RGGGR");
    assert_eq!(dressed("RG", [4.0, 1.0], 0.0, SpriteOptions { size: Some(vec2(4.0, 1.0)), ..plain }), "RRGG");
}
