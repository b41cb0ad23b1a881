//! What can be seen from a point, and the light that it draws.

mod support;

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::draw::{Painter, Rasterizer, View};
use gamehost_engine::kit::collide::{Obstacles, Sight, raycast};
use gamehost_engine::kit::shapes::{Obstacle, Point, distance};
use gamehost_engine::value::{Stamped, Value, Watch};
use image::RgbImage;
use proptest::prelude::*;

fn solid(boxes: &[[f64; 4]]) -> Obstacles {
    let obstacle = |&[x, y, w, h]: &[f64; 4]| Obstacle::new(Rect { x, y, w, h }, false);
    Obstacles::new(boxes.iter().map(obstacle).collect(), Vec::new())
}

fn outline(eye: Point, radius: f64, obstacles: &Obstacles) -> Vec<Vec2> {
    Sight::new(eye, radius, obstacles, None).unwrap().outline()
}

fn edges(outline: &[Vec2]) -> impl Iterator<Item = [Point; 2]> {
    let points = outline.iter().map(|at| [f64::from(at.x), f64::from(at.y)]);
    points.clone().zip(points.cycle().skip(1)).map(Into::into)
}

fn area(outline: &[Vec2]) -> f64 {
    edges(outline).map(|[[x, y], [u, v]]| x * v - y * u).sum::<f64>() / 2.0
}

fn contains(outline: &[Vec2], [x, y]: Point) -> bool {
    let crosses = |[a, b]: &[Point; 2]| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

fn picture(draw: impl FnOnce(&mut Painter)) -> RgbImage {
    let mut painter = Painter::default();
    painter.begin(View { background: Some(Color::BLACK), ..View::new(vec2(200.0, 200.0)) });
    draw(&mut painter);
    Rasterizer::default().picture(&painter.frame())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(1000) })]

    /// On a coarse grid, so that boxes share edges and corners with each other and with the eye.
    #[test]
    fn a_point_is_seen_if_a_ray_reaches_it(
        boxes in prop::collection::vec((-8..8, -8..8, 1..4, 1..4, prop::bool::weighted(0.2)), 0..16),
        eye in prop::array::uniform2(-4..4),
    ) {
        let obstacle = |(x, y, w, h, one_way): (i32, i32, i32, i32, bool)| {
            Obstacle::new(Rect { x: x.into(), y: y.into(), w: w.into(), h: h.into() }, one_way)
        };
        let obstacles = Obstacles::new(boxes.into_iter().map(obstacle).collect(), Vec::new());
        let eye = eye.map(|halves| f64::from(halves) / 2.0);
        let seen = outline(eye, 9.0, &obstacles);
        for place in 0..400 {
            let point = [f64::from(place % 20) - 9.6831, f64::from(place / 20) - 9.2873];
            let away = distance(eye, point);
            if !(8.97..9.0).contains(&away) {
                let is_clear = away < 9.0 && raycast(eye, point, &obstacles).is_none();
                prop_assert_eq!(contains(&seen, point), is_clear, "{:?} in {:?}", point, seen);
            }
        }
    }
}

#[test]
fn a_closed_room_is_its_four_corners() {
    let walls = [[0., -5., 40., 5.], [0., 30., 40., 5.], [-5., 0., 5., 30.], [40., 0., 5., 30.]];
    for radius in [100.0, 1e300] {
        let corners = [vec2(40.0, 0.0), vec2(40.0, 30.0), vec2(0.0, 30.0), vec2(0.0, 0.0)];
        let seen = outline([11.3, 17.9], radius, &solid(&walls));
        assert!(seen.len() == 4 && corners.iter().all(|corner| seen.contains(corner)), "{seen:?}");
        assert_eq!(area(&seen), 1200.0);
    }
}

#[test]
fn an_edge_sees_half_a_corner_three_quarters_and_the_inside_nothing() {
    let pair = solid(&[[0.1, 0.1, 50.0, 100.0], [0.1 + 50.0, 0.1, 50.0, 100.0]]);
    let share =
        |eye| (area(&outline(eye, 10.0, &pair)) / area(&outline(eye, 10.0, &solid(&[]))) * 100.0).round();
    // The second is on the edge as nearly as a `vec2` can be.
    let eyes = [[0.1, 50.0], [0.1f32.into(), 50.0], [50.1, 0.1], [0.1, 0.1]];
    assert_eq!(eyes.map(share), [50.0, 50.0, 50.0, 75.0]);
    assert_eq!([[20.0, 20.0], [50.1, 20.0]].map(|eye| outline(eye, 10.0, &pair).len()), [0, 0]);
    assert!(outline([-5.0, -5.0], 0.0, &pair).is_empty());
}

#[test]
fn tiles_hide_what_their_boxes_would() {
    let map = r#"<map width="4" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0"/>
         <tile id="1"><properties><property name="solid" type="bool" value="false"/></properties></tile></tileset>
        <layer name="a" offsetx="3" width="4" height="3"><data encoding="csv">1,1,0,1, 2,0,1,0, 1,1,1,1</data></layer></map>"#;
    let assets = support::in_memory(&[("a.tmx", map.as_bytes())]);
    let layer = Value::map([
        ("map", "a.tmx".into()),
        ("name", "a".into()),
        ("changes", Value::map([("3,2", 0u32.into())])),
    ]);
    let tiles = Obstacles::read(layer.as_arg(), &assets, &Stamped::new(Watch::Obstacles)).unwrap();
    let boxes = solid(&[[3., 0., 20., 10.], [33., 0., 10., 10.], [23., 10., 10., 10.], [3., 20., 30., 10.]]);
    for eye in [[18.0, 15.0], [23.0, 12.0], [38.0, 15.0], [-9.0, 40.0]] {
        assert_eq!(outline(eye, 60.0, &tiles), outline(eye, 60.0, &boxes));
    }
}

#[test]
fn too_many_obstacles_in_reach_are_refused() {
    let crowd = solid(&vec![[5.0, 5.0, 1.0, 1.0]; 100_001]);
    assert!(
        Sight::new([0.0; 2], 9.0, &crowd, None).err().unwrap().message.contains("over the limit of 100000")
    );
    assert_eq!(outline([0.0; 2], 2.0, &crowd).len(), 48);
}

/// So no pixel is lit twice, or missed, where triangles meet.
#[test]
fn each_pixel_has_the_light_for_its_distance_or_none() {
    let boxes: Vec<_> =
        (0..60).map(|n| [f64::from(n * 37 % 190), f64::from(n * n * 13 % 190), 5.0, 4.0]).collect();
    let obstacles = solid(&boxes);
    // The last is out of view, as are some of the obstacles that shade it.
    for (eye, shift, scale) in
        [([101.3, 97.7], 0.0, 1.0), ([70.0, 60.0], 20.0, 1.5), ([31.7, 40.2], -120.0, 2.0)]
    {
        let lit = picture(|painter| {
            painter.translate(vec2(shift, shift));
            painter.scale(vec2(scale, scale));
            painter.light(eye, 150.0, Color::WHITE, &obstacles).unwrap();
        });
        assert!(lit.pixels().filter(|pixel| pixel[0] > 9).count() > 2000);
        for (x, y, pixel) in lit.enumerate_pixels() {
            let wanted = |[dx, dy]: Point| {
                let point = [f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy]
                    .map(|part| (part - f64::from(shift)) / f64::from(scale));
                let light = 255.0 * (1.0 - distance(eye, point) / 150.0).max(0.0);
                if raycast(eye, point, &obstacles).is_some() { 0.0 } else { light }
            };
            let nudges = [[0.0, 0.0], [0.01, 0.0], [-0.01, 0.0], [0.0, 0.01], [0.0, -0.01]];
            let is_right = nudges.into_iter().any(|nudge| (wanted(nudge) - f64::from(pixel[0])).abs() < 2.0);
            assert!(is_right, "from {eye:?}, {x}, {y} has {} and not {}", pixel[0], wanted([0.0; 2]));
        }
    }
}

#[test]
fn lights_add_up_turn_with_the_transform_and_leave_the_mode_alone() {
    let (wall, red, blue) =
        (solid(&[[20.0, -10.0, 5.0, 20.0]]), Color::from_number(0xFF0000), Color::from_number(0xFF));
    let lit = picture(|painter| {
        painter.translate(vec2(100.0, 100.0));
        painter.rotate(std::f64::consts::FRAC_PI_2);
        painter.light([0.0; 2], 100.0, red, &wall).unwrap();
        painter.light([0.0; 2], 100.0, blue, &solid(&[])).unwrap();
        painter.rect(vec2(-2.0, -2.0), vec2(4.0, 4.0), Color::BLACK).unwrap();
    });
    assert_eq!(
        [(149, 100), (100, 149), (100, 100)].map(|at| lit[at].0.map(|part| part / 16)),
        [[8, 0, 8], [0, 0, 8], [0; 3]]
    );
}
