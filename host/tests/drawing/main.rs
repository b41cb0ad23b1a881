//! Drawing, checked on the pixels that come out.

mod art;
mod aseprite;
mod curves;
mod fonts;
mod gpu;
mod images;
mod limits;
mod passes;
mod sampler;
mod shaders;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
mod text;

use std::rc::Rc;

use gamehost_engine::assets::Image;
use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::{Painter, Rasterizer, Sheet, View};
use image::{RgbImage, Rgba, RgbaImage};
use support::{assets_in, in_memory, test_data};

const WHITE: Color = Color::WHITE;
const RED: Color = Color::from_number(0xFF0000);
const GREEN: Color = Color::from_number(0x00FF00);
const BLUE: Color = Color::from_number(0x0000FF);

/// A black view.
fn view(width: f32, height: f32) -> View {
    View { background: Some(Color::BLACK), ..View::new(vec2(width, height)) }
}

fn paint(view: View, draw: impl FnOnce(&mut Painter) -> Result<()>) -> RgbImage {
    let mut painter = Painter::default();
    painter.begin(view);
    draw(&mut painter).and_then(|()| painter.end_handler()).unwrap();
    painter.finish();
    Rasterizer::default().picture(&painter.frame())
}

fn layer(painter: &mut Painter, path: &str) -> Result<Sheet> {
    painter.sheet(&in_memory(&[]), path)
}

fn at(picture: &RgbImage, x: u32, y: u32) -> u32 {
    let [r, g, b] = picture[(x, y)].0;
    u32::from_be_bytes([0, r, g, b])
}

/// How many pixels' worth of red there is.
fn area(picture: &RgbImage) -> f64 {
    picture.pixels().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
}

/// The left, top, right and bottom of what is not black.
fn ink(picture: &RgbImage) -> [u32; 4] {
    let inked = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
    inked.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| {
        [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
    })
}

const LETTERS: [(char, Color); 5] =
    [('R', RED), ('G', GREEN), ('B', BLUE), ('W', WHITE), ('.', Color::BLACK)];

/// A letter a pixel, and a space between rows.
fn letters(picture: &RgbImage) -> String {
    let letter = |pixel: &image::Rgb<u8>| {
        LETTERS
            .iter()
            .find(|(_, color)| [color.r, color.g, color.b] == pixel.0)
            .map_or('?', |(letter, _)| *letter)
    };
    picture.rows().map(|row| row.map(letter).collect::<String>()).collect::<Vec<_>>().join(" ")
}

/// The reverse of `letters`, with `.` transparent.
fn rgba(letters: &str) -> RgbaImage {
    let rows: Vec<_> = letters.split(' ').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = char::from(rows[y as usize][x as usize]);
        let Color { r, g, b, .. } = LETTERS.iter().find(|known| known.0 == letter).unwrap().1;
        Rgba([r, g, b, if letter == '.' { 0 } else { 255 }])
    })
}

fn sheet(letters: &str) -> Rc<Image> {
    Rc::new(Image::from_rgba(rgba(letters)))
}

#[track_caller]
fn assert_within_share(got: f64, wanted: f64, share: f64) {
    assert!((got - wanted).abs() <= wanted * share, "got {got}, wanted {wanted}");
}
