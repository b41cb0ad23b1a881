//! BMFont's `.fnt` files, as text, XML or binary.

use std::rc::Rc;

use bmfont_rs::{Char, Chnl, Kerning, LoadSettings};
use quick_xml::events::attributes::Attributes;
use rustc_hash::FxHashMap;

use super::{Face, Glyph, Picture};
use crate::assets::{Assets, Image};
use crate::base::geometry::{Pixels, point};
use crate::base::problem::{Problem, Result};

const EXPORT_AGAIN: &str = "export it again as a BMFont, in the text, XML or binary form";

/// A glyph's number is its character's.
pub(super) struct Bitmap {
    heights: (f64, f64),
    /// The advance and the picture.
    glyphs: FxHashMap<u32, (f64, Picture)>,
    kernings: FxHashMap<(u32, u32), f64>,
}

impl Bitmap {
    pub fn new(path: &str, assets: &Assets) -> Result<Self> {
        let bytes = assets.bytes(path)?;
        let file = if bytes.starts_with(b"BMF") {
            bmfont_rs::binary::from_bytes_ext(&bytes, &LoadSettings::default().ignore_counts())
                .map_err(|error| Problem::new(format!("the font is damaged: {error}")).hint(EXPORT_AGAIN))?
        } else {
            read_tags(&assets.text(path)?)?
        };
        if file.chars.is_empty() || file.common.line_height == 0 {
            return Err(Problem::new(
                "the file is not a BMFont: it has no `common` line, or no `char` lines",
            )
            .hint(EXPORT_AGAIN));
        }
        let size = if file.info.size == 0 { file.common.line_height } else { file.info.size.unsigned_abs() };
        let (unit, base) = (1.0 / f64::from(size), f64::from(file.common.base));
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let (mut pages, mut glyphs) = (FxHashMap::<_, Rc<Image>>::default(), FxHashMap::default());
        for letter in &file.chars {
            let key = (letter.page, u8::from(letter.chnl));
            let image = match (pages.get(&key), file.pages.get(usize::from(letter.page))) {
                (Some(image), _) => image.clone(),
                (None, Some(name)) => {
                    ink_of(assets.load(&format!("{folder}{}", name.replace('\\', "/")))?, letter.chnl)
                }
                (None, None) => {
                    let message = format!(
                        "character {} is on page {}, which the font does not have",
                        letter.id, letter.page
                    );
                    return Err(Problem::new(message).hint(EXPORT_AGAIN));
                }
            };
            pages.insert(key, image.clone());
            let source =
                Pixels::sized(letter.x.into(), letter.y.into(), letter.width.into(), letter.height.into())
                    .within(Pixels::sized(0, 0, image.width() as i32, image.height() as i32));
            let from = point(letter.xoffset.into(), f64::from(letter.yoffset) - base);
            let to = from + point(source.width() as f64, source.height() as f64);
            let picture = Picture { image, source, from: from * unit, to: to * unit, takes_color: true };
            glyphs.insert(letter.id, (f64::from(letter.xadvance) * unit, picture));
        }
        let kernings = file
            .kernings
            .iter()
            .map(|pair| ((pair.first, pair.second), f64::from(pair.amount) * unit))
            .collect();
        Ok(Self { heights: (base * unit, f64::from(file.common.line_height) * unit), glyphs, kernings })
    }
}

/// A page with letters packed into one channel, or white on black with no alpha, as white with that for its alpha.
fn ink_of(page: Rc<Image>, channel: Chnl) -> Rc<Image> {
    let pixels = &page.pixels()[..(page.width() * page.height()) as usize];
    let is_gray = |pixel: &u32| *pixel == 0xFF00_0000 | ((pixel & 255) * 0x0001_0101);
    let channel = match channel {
        Chnl::GREEN => 1,
        Chnl::BLUE => 2,
        Chnl::ALPHA => 3,
        _ if channel == Chnl::RED || pixels.iter().all(is_gray) => 0,
        _ => return page,
    };
    let ink = page.to_rgba().pixels().map(|pixel| u32::from(pixel[channel]) * 0x0101_0101).collect();
    Rc::new(Image::from_pixels(page.width(), page.height(), ink))
}

/// The text and XML forms have the same tags. `bmfont_rs` refuses what Hiero and others write in them, such as a
/// negative `spacing` or a `letter`, so this reads only what is needed.
fn read_tags(text: &str) -> Result<bmfont_rs::Font> {
    let is_xml = text.trim_start().starts_with('<');
    let (mut font, mut next_line) = (bmfont_rs::Font::default(), 1);
    for tag in text.split_inclusive(if is_xml { '<' } else { '\n' }) {
        let line = next_line;
        next_line += tag.matches('\n').count();
        let (name, rest) = tag.trim().split_once(char::is_whitespace).unwrap_or_default();
        let attributes: Vec<_> = Attributes::html(rest, 0).with_checks(false).map_while(Result::ok).collect();
        let find = |key: &str| attributes.iter().find(|attribute| attribute.key.0 == key.as_bytes());
        let number = |key: &str| {
            let Some(attribute) = find(key) else { return Ok(0) };
            let number = String::from_utf8_lossy(&attribute.value).parse::<f64>();
            number
                .map(|number| number.round() as i32)
                .map_err(|_| Problem::new(format!("line {line}: `{key}` is not a number")).hint(EXPORT_AGAIN))
        };
        match name {
            "info" => font.info.size = number("size")? as i16,
            "common" => {
                (font.common.line_height, font.common.base) =
                    (number("lineHeight")? as u16, number("base")? as u16)
            }
            "page" => {
                let page = usize::from(number("id")? as u8);
                font.pages.resize(font.pages.len().max(page + 1), String::new());
                let Some(file) = find("file") else { continue };
                let unescaped = file.unescape_value().ok().filter(|_| is_xml);
                font.pages[page] = unescaped.unwrap_or(String::from_utf8_lossy(&file.value)).into_owned();
            }
            "char" => font.chars.push(Char {
                id: number("id")? as u32,
                x: number("x")? as u16,
                y: number("y")? as u16,
                width: number("width")? as u16,
                height: number("height")? as u16,
                xoffset: number("xoffset")? as i16,
                yoffset: number("yoffset")? as i16,
                xadvance: number("xadvance")? as i16,
                page: number("page")? as u8,
                chnl: Chnl::try_from(number("chnl")? as u8).unwrap_or(Chnl::ALL),
            }),
            "kerning" => font.kernings.push(Kerning {
                first: number("first")? as u32,
                second: number("second")? as u32,
                amount: number("amount")? as i16,
            }),
            _ => {}
        }
    }
    Ok(font)
}

impl Face for Bitmap {
    fn heights(&self) -> (f64, f64) {
        self.heights
    }

    fn number(&self, letter: char) -> Option<u32> {
        Some(letter.into()).filter(|number| self.glyphs.contains_key(number))
    }

    fn glyph(&self, number: u32) -> Glyph {
        Glyph {
            advance: self.glyphs.get(&number).map_or(0.0, |glyph| glyph.0),
            is_picture: true,
            ..Glyph::default()
        }
    }

    fn kerning(&self, first: u32, second: u32) -> f64 {
        self.kernings.get(&(first, second)).copied().unwrap_or(0.0)
    }

    fn picture(&self, number: u32, _em: f64) -> Option<Picture> {
        self.glyphs.get(&number).map(|glyph| glyph.1.clone()).filter(|picture| !picture.source.is_empty())
    }
}
