//! Shaping, fallbacks, colour glyphs and bitmap fonts.

use gamehost_engine::assets::Font;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::TextStyle;

use super::*;

const INTER: &str = "opentype/inter/Inter-Regular.otf";
const DEJAVU: &str = "truetype/dejavu/DejaVuSans.ttf";
const EMOJI: &str = "truetype/noto/NotoColorEmoji.ttf";

fn installed(paths: &[&str]) -> TextStyle {
    let assets = assets_in("/usr/share/fonts");
    TextStyle { fonts: paths.iter().map(|path| assets.load(path).unwrap()).collect(), ..TextStyle::default() }
}

fn write(text: &str, size: f32, style: &TextStyle) -> RgbImage {
    paint(view(300.0, 120.0), |painter| painter.text(text, vec2(10.0, 10.0), size, WHITE, style))
}

fn width(text: &str, style: &TextStyle) -> f64 {
    style.measure(text, 100.0).unwrap().x.into()
}

#[test]
#[ignore = "needs Debian's fonts"]
fn kerning_is_harfbuzz_s() {
    let inter = installed(&[INTER]);
    assert_within_share(width("AVAVATo", &inter), 419.3, 0.0002);
}

#[test]
#[ignore = "needs Debian's fonts"]
fn arabic_joins_and_reads_from_the_right() {
    let style = installed(&[INTER, DEJAVU]);
    // Seen, lam with alef, and meem, in the forms that Unicode once had a character for.
    assert!(write("سلام", 40.0, &style) == write("\u{FEB3}\u{FEFC}\u{FEE1}", 40.0, &style));
    assert!(write("سلام", 40.0, &style) != write("س\u{200C}ل\u{200C}ا\u{200C}م", 40.0, &style));
    assert!(write("a אב 12", 40.0, &style) == write("a \u{202D}12 בא", 40.0, &style));
    let (typed, whole) = (TextStyle { reveal: Some(1), ..style.clone() }, ink(&write("אבג", 40.0, &style)));
    let first = ink(&write("אבג", 40.0, &typed));
    assert!(first[2] == whole[2] && first[0] > whole[0] + 20);
}

#[test]
#[ignore = "needs Debian's fonts"]
fn accents_sit_on_their_letters() {
    let style = installed(&[DEJAVU]);
    assert!(write("e\u{301}", 40.0, &style) == write("é", 40.0, &style));
    let (bare, marked) = (ink(&write("x", 40.0, &style)), ink(&write("x\u{301}", 40.0, &style)));
    assert!(marked[1] < bare[1] && (marked[0], marked[2]) == (bare[0], bare[2]));
}

#[test]
#[ignore = "needs Debian's fonts"]
fn emoji_keep_their_colours_and_join() {
    let style = installed(&[INTER, EMOJI]);
    let picture = write("🟢", 40.0, &style);
    let [red, green, blue] = picture[(35, 35)].0;
    assert!(green > 150 && red < 140 && blue < 100, "{red} {green} {blue}");
    assert_within_share(f64::from(ink(&picture)[3] - ink(&picture)[1]), 44.0, 0.1);
    for joined in ["👩\u{200D}🚀", "🇳🇴", "👍🏽", "❤\u{FE0F}", "1\u{FE0F}\u{20E3}"] {
        assert_eq!(width(joined, &style), width("🟢", &style), "{joined}");
    }
    assert_eq!(width("1 a", &style), width("1 a", &installed(&[INTER])));
}

#[test]
fn a_layered_glyph_has_its_fills_and_gradients() {
    let assets = in_memory(&[("a.ttf", include_bytes!("../fixtures/layered.ttf"))]);
    let style = TextStyle { fonts: vec![assets.load("a.ttf").unwrap()], ..TextStyle::default() };
    let picture = write("ABC", 64.0, &style);
    // A is red with blue over its right half. B goes from red to blue across, and C from its middle.
    assert_eq!([at(&picture, 20, 40), at(&picture, 60, 40)], [0xFF0000, 0x0000FF]);
    for (x, wanted) in [(74, 255), (106, 128), (137, 0), (170, 255), (186, 128)] {
        assert!(picture[(x, 42)][0].abs_diff(wanted) < 8, "{x}: {:?}", picture[(x, 42)]);
    }
    // D has more paints than could ever be gone through.
    assert_eq!(area(&write("D", 16.0, &style)), 0.0);
}

const BMFONT: &str = r#"info face="A B" size=-2 charset="" padding=1,1,1,1 spacing=-2,-2
common lineHeight=3 base=2 pages=1
page id=0 file="a & b.png"
chars count=9
char id=97   x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=0 letter="a"
char id=34   x=2 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=0 chnl=15 letter="""
kerning first=97 second=34 amount=-1
"#;

fn bitmap_font(description: &[u8], page: RgbaImage) -> Result<TextStyle> {
    let mut png = std::io::Cursor::new(Vec::new());
    page.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let font = in_memory(&[("fonts/a.fnt", description), ("fonts/a & b.png", png.get_ref())])
        .load::<Font>("fonts/a.fnt")?;
    Ok(TextStyle { fonts: vec![font], ..TextStyle::default() })
}

fn in_green(style: &TextStyle) -> String {
    let blue = View { background: Some(BLUE), ..view(7.0, 3.0) };
    letters(&paint(blue, |painter| painter.text("a\"a", Vec2::ZERO, 2.0, GREEN, style)))
}

#[test]
fn a_bmfont_is_the_same_in_each_of_its_forms() {
    let as_tag = |line: &str| {
        let quote = |word: &str| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}=\"{value}\""),
            _ => word.replace('&', "&amp;").replace("\"\"\"", "\"&quot;\""),
        };
        format!("<{}/>\n", line.split_whitespace().map(quote).collect::<Vec<_>>().join(" "))
    };
    let xml =
        format!("<?xml version=\"1.0\"?>\n<font>\n{}</font>", BMFONT.lines().map(as_tag).collect::<String>());
    let block = |kind: u8, parts: &[&[u8]]| {
        [&[kind, parts.concat().len() as u8, 0, 0, 0][..], &parts.concat()].concat()
    };
    let binary = [
        b"BMF\x03".to_vec(),
        block(1, &[&[0xFE, 0xFF, 0x40, 0, 100, 0, 1, 0, 0, 0, 0, 0, 0, 0], b"A\0"]),
        block(2, &[&[3, 0, 2, 0, 3, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0]]),
        block(3, &[b"a & b.png\0"]),
        block(
            4,
            &[
                &[97, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 15],
                &[34, 0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 0, 1, 0, 1, 0, 2, 0, 0, 15],
            ],
        ),
        block(5, &[&[97, 0, 0, 0, 34, 0, 0, 0, 0xFF, 0xFF]]),
    ];
    let windows = format!("\u{FEFF}{}", BMFONT.replace('\n', "\r\n"));
    for form in [BMFONT.as_bytes(), windows.as_bytes(), xml.as_bytes(), &binary.concat()] {
        assert_eq!(in_green(&bitmap_font(form, rgba("W.W WWW")).unwrap()), "GBBBGBB GGBGGGB BBBGBBB");
    }
    let mut opaque = rgba("W.W WWW");
    opaque[(1, 0)][3] = 255;
    assert_eq!(in_green(&bitmap_font(BMFONT.as_bytes(), opaque).unwrap()), "GBBBGBB GGBGGGB BBBGBBB");
}

#[test]
fn a_wrong_bmfont_says_what_is_wrong() {
    for (description, wanted) in [
        (BMFONT.replace("x=2", "x=two"), "line 6: `x` is not a number"),
        (BMFONT.replace("a & b", "c"), "\"fonts/c.png\": there is no such file"),
        (BMFONT.replace("page=0", "page=4"), "on page 4"),
        ("hello".to_owned(), "not a BMFont"),
        ("BMF\x03\x01".to_owned(), "damaged"),
    ] {
        let message = bitmap_font(description.as_bytes(), rgba("W")).err().unwrap().message;
        assert!(message.starts_with("\"fonts/a.fnt\"") && message.contains(wanted), "{message}");
    }
}
