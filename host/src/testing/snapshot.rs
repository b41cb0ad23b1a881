//! `expect.frame`: a picture against the one on disk.

use std::path::{Path, PathBuf};

use gamehost_engine::base::limits::FILE_BYTES;
use gamehost_engine::base::playground::worded;
use gamehost_engine::base::problem::{Problem, Result, quoted};
use image::{Rgb, RgbImage};

use crate::capture::write_png;
use crate::system::{System, beside};

/// How far a channel may be off anywhere: rounding, and no more.
const ROUNDING: u8 = 2;
/// At an edge, a pixel may also change by this share of the contrast around it. Moving a shape by a whole pixel
/// changes some pixel of its edge by at least half.
const EDGE_SHARE: f32 = 0.4;

pub fn path(test_file: &Path, name: &str) -> Result<PathBuf> {
    let is_plain = |c: char| c.is_alphanumeric() || " _-.".contains(c);
    if name.is_empty() || name.len() > 100 || name.starts_with('.') || !name.chars().all(is_plain) {
        return Err(Problem::new(format!("{} cannot name a snapshot", quoted(name)))
            .hint("use up to 100 letters, digits, spaces, `_` and `-`"));
    }
    let folder = Path::new("snapshots").join(test_file.file_stem().unwrap_or_default());
    Ok(beside(test_file, folder.join(format!("{name}.png"))))
}

/// Says whether it wrote the snapshot, which it does only on `update`.
pub fn expect(system: &dyn System, path: &Path, actual: &RgbImage, update: bool) -> Result<bool> {
    let (actual_path, diff_path) = (path.with_extension("actual.png"), path.with_extension("diff.png"));
    let verdict = read(system, path).and_then(|expected| {
        if expected.dimensions() != actual.dimensions() {
            let [(width, height), (actual_width, actual_height)] =
                [expected.dimensions(), actual.dimensions()];
            return Err(Problem::new(format!(
                "it is {width}x{height}, and the frame is {actual_width}x{actual_height}"
            )));
        }
        let wrong = wrong_pixels(&expected, actual);
        let Some((x, y)) = wrong.first() else { return Ok(()) };
        if !update {
            write_png(system, &diff_path, &marked(&expected, &wrong))?;
        }
        Err(Problem::new(format!(
            "{} pixels differ, the first at {x}, {y}, as {} shows",
            wrong.len(),
            diff_path.display()
        )))
    });
    match &verdict {
        Err(problem) if !update => {
            write_png(system, &actual_path, actual)?;
            let to_update = worded("run `gamehost test --update`", "press \"Update snapshots\"");
            let hint = format!("look at {}. If it is right, {to_update}", actual_path.display());
            return Err(problem.clone().within(format_args!("the snapshot {}", path.display())).hint(hint));
        }
        Err(_) => write_png(system, path, actual)?,
        Ok(()) => {}
    }
    for stale in [actual_path, diff_path] {
        let _ = system.remove(&stale);
    }
    Ok(verdict.is_err())
}

fn read(system: &dyn System, path: &Path) -> Result<RgbImage> {
    if system.kind(path).is_none() {
        return Err(Problem::new("it does not exist yet"));
    }
    let decoded = image::load_from_memory(&system.read(path, FILE_BYTES)?);
    Ok(decoded.map_err(|error| Problem::new(format!("it is damaged: {error}")))?.into_rgb8())
}

fn distance(a: &Rgb<u8>, b: &Rgb<u8>) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

fn around(picture: &RgbImage, x: u32, y: u32) -> impl Iterator<Item = &Rgb<u8>> {
    (y.saturating_sub(1)..=y + 1)
        .flat_map(move |y| (x.saturating_sub(1)..=x + 1).filter_map(move |x| picture.get_pixel_checked(x, y)))
}

/// Whether `color` is close to a mix of the colours around a pixel, as a differently smoothed edge would be.
fn is_edge_blend(picture: &RgbImage, x: u32, y: u32, color: &Rgb<u8>) -> bool {
    let own = picture.get_pixel(x, y);
    let mut contrast = 0;
    let is_between = (0..3).all(|channel| {
        let (low, high) = around(picture, x, y)
            .fold((255, 0), |(low, high), near| (near[channel].min(low), near[channel].max(high)));
        contrast = contrast.max(high - low);
        (low.saturating_sub(ROUNDING)..=high.saturating_add(ROUNDING)).contains(&color[channel])
    });
    is_between && f32::from(distance(own, color)) <= f32::from(contrast) * EDGE_SHARE
}

fn wrong_pixels(expected: &RgbImage, actual: &RgbImage) -> Vec<(u32, u32)> {
    let pixels = expected.enumerate_pixels().zip(actual.pixels());
    let wrong = pixels.filter(|((x, y, wanted), found)| {
        distance(wanted, found) > ROUNDING
            && !(is_edge_blend(expected, *x, *y, found) && is_edge_blend(actual, *x, *y, wanted))
    });
    wrong.map(|((x, y, _), _)| (x, y)).collect()
}

/// The snapshot, faded, with the wrong pixels in red.
fn marked(expected: &RgbImage, wrong: &[(u32, u32)]) -> RgbImage {
    let mut picture = expected.clone();
    for pixel in picture.pixels_mut() {
        *pixel = Rgb([191 + pixel[1] / 4; 3]);
    }
    for (x, y) in wrong.iter() {
        picture.put_pixel(*x, *y, Rgb([255, 0, 0]));
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A disc whose edge fades over `softness` pixels.
    fn disc(center_x: f32, softness: f32, color: [u8; 3]) -> RgbImage {
        RgbImage::from_fn(40, 40, |x, y| {
            let cover = ((10.0 - pxfm::f_hypotf(x as f32 - center_x, y as f32 - 20.0)) / softness + 0.5)
                .clamp(0.0, 1.0);
            Rgb(color.map(|channel| (245.0 + (f32::from(channel) - 245.0) * cover).round() as u8))
        })
    }

    #[test]
    fn forgives_other_smoothing_but_not_a_move_or_a_colour() {
        let expected = disc(20.0, 1.0, [190, 33, 55]);
        assert_eq!(wrong_pixels(&expected, &disc(20.0, 1.5, [190, 33, 55])), []);
        assert_eq!(wrong_pixels(&expected, &disc(20.0, 0.6, [190, 33, 55])), []);
        assert_ne!(wrong_pixels(&expected, &disc(21.0, 1.0, [190, 33, 55])), []);
        assert_ne!(wrong_pixels(&expected, &disc(20.0, 1.0, [190, 33, 60])), []);
    }

    #[test]
    fn a_single_pixel_may_not_change_colour() {
        let dot = |shade| RgbImage::from_fn(5, 5, |x, y| Rgb([if (x, y) == (2, 2) { shade } else { 0 }; 3]));
        assert_eq!(wrong_pixels(&dot(255), &dot(230)), [(2, 2)]);
    }
}
