use gamehost_engine::assets::Font;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::{Align, Outline, Shadow, Text, TextStyle};

use super::*;

fn write(text: &str, x: f32, size: f32, style: &TextStyle) -> RgbImage {
    paint(view(300.0, 120.0), |painter| painter.text(text, vec2(x, 10.0), size, WHITE, style))
}

fn measure(text: &str, wrap: Option<f32>) -> Vec2 {
    TextStyle { wrap, ..TextStyle::default() }.measure(text, 20.0).unwrap()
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
        let [left, _, right, _] =
            ink(&write("HHH", 150.0, 20.0, &TextStyle { align, wrap, ..TextStyle::default() }));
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
    let style = TextStyle { fonts: vec![assets.load("whole.otf").unwrap()], ..TextStyle::default() };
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

#[test]
fn lines_break_where_unicode_says() {
    let lines = |text: &str, fitting: &str| measure(text, Some(measure(fitting, None).x));
    assert_eq!(lines("日本語game日本", "日本語ga"), measure("日本語\ngame日\n本", None));
    assert_eq!(lines("あいう。えお", "あいう"), measure("あい\nう。え\nお", None));
    assert_eq!(lines("あい「う」", "あい「"), measure("あい\n「う」", None));
    assert_eq!(lines("go now !", "go now"), measure("go\nnow !", None));
}

#[test]
fn the_built_in_font_joins_a_letter_and_its_accents() {
    let drawn = |text| write(text, 10.0, 40.0, &TextStyle::default());
    assert!(drawn("e\u{301}e\u{323}\u{302}") == drawn("éệ"));
}

#[test]
fn revealing_moves_nothing() {
    let style =
        |reveal| TextStyle { align: Align::Center, wrap: Some(100.0), reveal, ..TextStyle::default() };
    let [none, some, all, more] =
        [Some(0), Some(9), None, Some(99)].map(|count| write("éne two three", 10.0, 20.0, &style(count)));
    assert!(area(&none) == 0.0 && all == more && area(&some) < area(&all) && ink(&some)[3] > 40);
    assert!(some.pixels().zip(all.pixels()).all(|(some, all)| some[0] <= all[0]));
}

#[test]
fn spans_have_their_colours_and_spacing_lies_between() {
    let mut text = Text::default();
    text.push("■", Some(RED));
    text.push("■", None);
    let style = TextStyle { spacing: vec2(7.0, 5.0), ..TextStyle::default() };
    let picture = paint(view(100.0, 50.0), |painter| painter.text(text, Vec2::ZERO, 40.0, BLUE, &style));
    let [left, top, right, bottom] = ink(&picture);
    assert_eq!([left + 3, right - 3].map(|x| at(&picture, x, (top + bottom) / 2)), [0xFF0000, 0x0000FF]);
    let gained = style.measure("abc\nd", 20.0).unwrap() - measure("abc\nd", None);
    assert!((gained - vec2(14.0, 5.0)).length() < 1e-3);
}

#[test]
fn an_outline_goes_round_and_a_shadow_behind_and_they_fade_as_one() {
    let plain = TextStyle::default();
    let outlined = TextStyle { outline: Some(Outline { color: RED, thickness: 3.0 }), ..plain.clone() };
    let shadowed = TextStyle { shadow: Some(Shadow { color: RED, offset: vec2(4.0, 2.0) }), ..plain.clone() };
    let [left, top, right, bottom] = ink(&write("HH", 10.0, 40.0, &plain));
    assert_eq!(ink(&write("HH", 10.0, 40.0, &outlined)), [left - 3, top - 3, right + 3, bottom + 3]);
    assert_eq!(ink(&write("HH", 10.0, 40.0, &shadowed)), [left, top, right + 4, bottom + 2]);
    let faint =
        paint(view(99.0, 99.0), |p| p.text("HH", vec2(10.0, 10.0), 40.0, BLUE.with_alpha(0.4), &outlined));
    assert!(
        faint.pixels().all(|pixel| u32::from(pixel[0]) + u32::from(pixel[2]) <= 103) && area(&faint) > 100.0
    );
}

#[test]
fn text_that_is_not_smooth_has_two_colours() {
    let outline = Some(Outline { color: WHITE, thickness: 1.0 });
    for (scale, outline) in [(1.0, None), (3.0, None), (2.0, outline)] {
        let style = TextStyle { smooth: Some(false), outline, ..TextStyle::default() };
        let view = View { scale, pixel_art: true, ..view(100.0, 30.0) };
        let drawn =
            letters(&paint(view, |painter| painter.text("Off grid", vec2(2.3, 1.0), 11.5, WHITE, &style)));
        assert!(!drawn.contains('?') && drawn.matches('W').count() > 50);
    }
}
