use gamehost_engine::base::limits::*;
use gamehost_engine::base::math::{Rect, Vec2};
use gamehost_engine::draw::{SpriteOptions, TextStyle};
use proptest::prelude::*;

use super::*;

/// Repeats `call` in one frame, and gives how many times it worked and why it stopped.
fn repeat(mut call: impl FnMut(&mut Painter, usize) -> Result<()>) -> (usize, String) {
    let mut painter = Painter::default();
    painter.begin(view(640.0, 480.0));
    (0..=DRAW_CALLS).find_map(|count| Some((count, call(&mut painter, count).err()?.message.into()))).unwrap()
}

#[test]
fn each_limit_is_named() {
    let style = TextStyle::default();
    let long = "i\r".repeat(TEXT_BYTES / 2);
    for ((count, message), wanted, name) in [
        (repeat(|p, _| p.push()), Some(PUSH_DEPTH), "depth of `push`"),
        (repeat(|p, _| p.rect(vec2(-9.0, 0.0), vec2(1.0, 1.0), RED)), Some(DRAW_CALLS), "draw calls"),
        (repeat(|p, _| p.clear(RED.with_alpha(0.5))), Some(OVERDRAW as usize), "area painted"),
        (
            repeat(|p, _| p.text(&long[..2000], Vec2::ZERO, 1.0, RED, &style)),
            Some(PRIMITIVES / 1000),
            "glyphs",
        ),
        (repeat(|p, n| p.polygon(&vec![Vec2::ZERO; POLYGON_POINTS + n], RED)), Some(1), "number of points"),
        (repeat(|_, n| style.measure(&(long.clone() + &"i".repeat(n)), 9.0).map(drop)), Some(1), "length"),
        (repeat(|p, n| p.text("a", Vec2::ZERO, TEXT_SIZE + n as f32, RED, &style)), Some(1), "text's size"),
        (repeat(|p, n| p.text("M", Vec2::ZERO, 400.0 + n as f32 / 64.0, RED, &style)), None, "lettering"),
    ] {
        assert!(message.contains(name) && message.contains("over the limit of"), "{message}");
        assert_eq!(wanted.unwrap_or(count), count, "{message}");
    }
}

#[test]
fn a_huge_view_is_painted_fewer_times_over_at_any_scale() {
    for scale in [0.5, 1.0, 2.0] {
        let mut painter = Painter::default();
        painter.begin(View { scale, ..view(8192.0, 8192.0) });
        let (count, problem) =
            (0..).find_map(|count| Some((count, painter.clear(RED.with_alpha(0.5)).err()?))).unwrap();
        assert_eq!(
            (count, &*problem.message),
            (61, "the area painted in one frame is over the limit of 61 screens")
        );
    }
}

#[test]
fn enormous_shapes_still_fill_the_view() {
    let far = 1e30;
    let options = SpriteOptions { scale: vec2(far, far), origin: vec2(0.5, 0.5), ..SpriteOptions::default() };
    type Draw<'a> = &'a dyn Fn(&mut Painter) -> Result<()>;
    let draws: [Draw<'_>; 5] = [
        &|p| p.rect(vec2(-far, -far), vec2(f32::MAX, f32::MAX), RED),
        &|p| p.circle(Vec2::ZERO, far, RED),
        &|p| p.line(vec2(-1e9, -1e9), vec2(1e9, 1e9), RED, 100.0),
        &|p| p.polygon(&[vec2(-far, -far), vec2(far, -far), vec2(0.0, far)], RED),
        &|p| p.sprite(&sheet("R"), Vec2::ZERO, &options),
    ];
    for (place, draw) in draws.into_iter().enumerate() {
        assert_eq!(letters(&paint(view(3.0, 2.0), draw)), "RRR RRR", "{place}");
    }
}

fn awkward() -> impl Strategy<Value = f32> {
    let extremes =
        vec![0.0, 1.0, -1.0, 1e-30, 3e9, -3e9, 65536.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    prop_oneof![3 => -10.0..50.0f32, 1 => (0..8).prop_map(|n| n as f32), 2 => prop::sample::select(extremes)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_numbers_panic_or_paint_outside_the_clip(
        calls in prop::collection::vec((0..13, prop::array::uniform10(awkward())), 1..10),
        pixel_art: bool,
    ) {
        let picture = paint(View { pixel_art, ..view(40.0, 40.0) }, |painter| {
            painter.clip(Vec2::ZERO, vec2(30.0, 30.0));
            for (call, n) in calls {
                let points = [0, 2, 4, 6, 8].map(|i| vec2(n[i], n[i + 1]));
                let ([a, b, c, d, _], [x, y, w, h]) = (points, [6, 7, 8, 9].map(|i| f64::from(n[i])));
                let options = SpriteOptions { scale: b, origin: c, ..SpriteOptions::default() };
                let _ = painter.visible_area();
                let _ = match call {
                    0 => painter.rect(a, b, RED),
                    1 => painter.rect_outline(a, b, RED, c.x),
                    2 => painter.circle(a, b.x, RED),
                    3 => painter.circle_outline(a, b.x, RED, b.y),
                    4 => painter.line(a, b, RED, c.x),
                    5 => painter.polygon(&points, RED),
                    6 => painter.text("a\tb c", a, b.x, RED, &TextStyle { wrap: Some(b.y), ..TextStyle::default() }),
                    7 => painter.sprite(&sheet("RG BW"), a, &SpriteOptions { rotation: d.x.into(), ..options }),
                    8 => painter.sprite(&sheet("RG BW"), a, &SpriteOptions { source: Some(Rect { x, y, w, h }), ..options }),
                    _ => {
                        match call {
                            9 => painter.translate(a),
                            10 => painter.rotate(a.x.into()),
                            11 => painter.scale(a),
                            _ => painter.clip(a, b),
                        }
                        Ok(())
                    }
                };
            }
            Ok(())
        });
        let [.., right, bottom] = ink(&picture);
        prop_assert!(right <= 30 && bottom <= 30);
    }
}
