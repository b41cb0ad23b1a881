use gamehost_engine::assets::Font;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::{Align, TextStyle};

use super::*;

fn write(text: &str, x: f32, size: f32, style: &TextStyle) -> RgbImage {
    paint(view(300.0, 120.0), |painter| painter.text(text, vec2(x, 10.0), size, WHITE, style))
}

fn measure(text: &str, wrap: Option<f32>) -> Vec2 {
    Painter::default().text_size(text, 20.0, &TextStyle { wrap, ..TextStyle::default() }).unwrap()
}

#[test]
fn text_fills_the_box_that_was_measured() {
    let size = measure("Héllo, gj\nworld", None);
    assert_within_share(size.y.into(), 48.0, 0.001);
    let [left, top, right, bottom] = ink(&write("Héllo, gj\nworld", 10.0, 20.0, &TextStyle::default()));
    assert!((10..14).contains(&left) && (10..16).contains(&top) && (50..=58).contains(&bottom));
    assert!((right as f32 - 10.0 - size.x).abs() < 3.0);
    assert_eq!(measure("", None).x, 0.0);
    assert_eq!(measure("111", None), measure("808", None));
    assert_eq!(measure("a\r\nb", None), measure("a\nb", None));
    assert!(measure("AV", None).x < measure("A", None).x + measure("V", None).x - 0.5);
}

#[test]
fn the_built_in_font_has_more_than_ascii() {
    let missing = write("\u{10FFFF}", 10.0, 20.0, &TextStyle::default());
    assert!(area(&missing) > 0.0);
    for letter in "éßłőșệΩλЖїҐ←↑→↓↔★♥✓×°…—€▶■".chars() {
        assert!(write(&letter.to_string(), 10.0, 20.0, &TextStyle::default()) != missing, "{letter}");
    }
}

#[test]
fn x_anchors_aligned_text_unless_it_wraps() {
    let span = |align, wrap| {
        let [left, _, right, _] = ink(&write("HHH", 150.0, 20.0, &TextStyle { align, wrap, font: None }));
        (f64::from(left), f64::from(left + right) / 2.0, f64::from(right))
    };
    assert_within_share(span(Align::Left, None).0, 151.0, 0.01);
    assert_within_share(span(Align::Center, None).1, 150.0, 0.01);
    assert_within_share(span(Align::Right, None).2, 149.0, 0.01);
    assert_within_share(span(Align::Center, Some(100.0)).1, 200.0, 0.01);
    assert_within_share(span(Align::Right, Some(100.0)).2, 249.0, 0.01);
}

#[test]
fn wrapping_breaks_between_words_and_only_then_inside_them() {
    let room = measure("one two", None).x;
    assert_eq!(measure("one two   three four", Some(room)), measure("one two\nthree\nfour", None));
    assert_eq!(measure("well-known", Some(room)), measure("well-\nknown", None));
    assert_eq!(measure("mmmmm", Some(measure("mm", None).x)), measure("mm\nmm\nm", None));
    assert_eq!(measure("abc", Some(0.0)), measure("a\nb\nc", None));
}

#[test]
fn scaled_text_is_as_sharp_as_large_text() {
    let style = TextStyle::default();
    let scaled = paint(View { scale: 4.0, ..view(75.0, 30.0) }, |p| {
        p.text("Sharp", vec2(2.5, 2.5), 20.0, WHITE, &style)
    });
    assert!(scaled == write("Sharp", 10.0, 80.0, &style));
}

#[test]
fn turned_and_giant_glyphs_keep_their_area() {
    let ink_at = |size: f32, angle| {
        let picture = paint(view(1200.0, 1200.0), |painter| {
            painter.translate(vec2(400.0, 0.0));
            painter.rotate(angle);
            painter.text("g", Vec2::ZERO, size, WHITE, &TextStyle::default())
        });
        area(&picture) / f64::from(size * size)
    };
    assert_within_share(ink_at(40.0, 0.5), ink_at(40.0, 0.0), 0.01);
    assert_within_share(ink_at(900.0, 0.0), ink_at(40.0, 0.0), 0.01);
    assert_eq!(area(&write("g", 10.0, -20.0, &TextStyle::default())), 0.0);
}

#[test]
fn a_font_file_draws_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = include_bytes!("../../../engine/src/assets/font/GamehostSans.otf");
    for (name, bytes) in
        [("whole.otf", &bytes[..]), ("half.otf", &bytes[..bytes.len() / 2]), ("text.ttf", b"hello")]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let assets = assets_in(folder.path());
    let style = TextStyle { font: Some(assets.load("whole.otf").unwrap()), ..TextStyle::default() };
    assert!(write("Type", 10.0, 30.0, &style) == write("Type", 10.0, 30.0, &TextStyle::default()));
    for name in ["half.otf", "text.ttf"] {
        let message = assets.load::<Font>(name).err().unwrap().message;
        assert!(message.contains(name) && message.contains("not a TrueType"), "{message}");
    }
}

#[test]
fn a_long_lived_painter_draws_what_a_new_one_does() {
    let draw = |painter: &mut Painter, step: u8| {
        painter.rotate(f64::from(step) / 500.0);
        painter.circle(vec2(50.0, 50.0), f32::from(step) / 4.0, RED)?;
        painter.text("Spinning", Vec2::ZERO, 100.0 + f32::from(step), WHITE, &TextStyle::default())
    };
    let mut painter = Painter::default();
    for step in 0..120 {
        painter.begin(view(600.0, 300.0));
        draw(&mut painter, step).unwrap();
        if step % 10 == 0 {
            assert!(
                Rasterizer::default().picture(&painter.frame())
                    == paint(view(600.0, 300.0), |p| draw(p, step))
            );
        }
    }
}
