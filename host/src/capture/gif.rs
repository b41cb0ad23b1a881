//! An animated GIF, written as the game runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{GameCode, Moment};
use image::RgbImage;

use super::palette;
use crate::system::{Replacement, System, write_failed};

/// GIF delays are in hundredths of a second, and viewers slow down any shorter than two.
const SHORTEST_DELAY: f64 = 0.02;
const UNCHANGED: u8 = palette::COLORS as u8;

pub struct GifWriter {
    path: PathBuf,
    encoder: gif::Encoder<Vec<u8>>,
    file: Box<dyn Replacement>,
    /// Real seconds played so far, and when the last picture was taken.
    now: f64,
    pictured_at: f64,
    shown: RgbImage,
    /// The last frame and its start in hundredths. Its delay is known only when the next one comes.
    held: Option<(gif::Frame<'static>, u64)>,
}

impl GifWriter {
    /// Starts with a picture of `at`.
    pub fn begin(system: &dyn System, path: &Path, game: &GameCode, at: &Moment) -> Result<Self, Fault> {
        let failed = |error| Fault::usage(write_failed(path, &error));
        let (width, height) = (game.config.width as u16, game.config.height as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other).map_err(failed)?;
        let file = system.replace(path).map_err(failed)?;
        let shown = RgbImage::new(width.into(), height.into());
        let mut writer =
            Self { path: path.to_owned(), encoder, file, now: 0.0, pictured_at: 0.0, shown, held: None };
        writer.add(game.picture(at)?).map_err(failed)?;
        Ok(writer)
    }

    /// Call after each step.
    pub fn follow(&mut self, game: &GameCode, at: &Moment) -> Result<(), Fault> {
        self.now += at.sim.clock.dt() / at.sim.clock.scale;
        if self.now - self.pictured_at < SHORTEST_DELAY - 1e-9 {
            return Ok(());
        }
        self.add(game.picture(at)?).map_err(|error| Fault::usage(write_failed(&self.path, &error)))
    }

    fn add(&mut self, mut picture: RgbImage) -> io::Result<()> {
        self.pictured_at = self.now;
        if picture.dimensions() != self.shown.dimensions() {
            picture = image::imageops::resize(
                &picture,
                self.shown.width(),
                self.shown.height(),
                image::imageops::Triangle,
            );
        }
        if let Some(frame) = changes(&picture, self.held.is_some().then_some(&self.shown)) {
            self.write_held()?;
            self.held = Some((frame, self.hundredths()));
            self.shown = picture;
        }
        Ok(())
    }

    /// Rounding the time, not each delay, keeps the speed right over a whole run.
    fn hundredths(&self) -> u64 {
        (self.now * 100.0).round() as u64
    }

    fn write_held(&mut self) -> io::Result<()> {
        if let Some((frame, start)) = self.held.take() {
            let delay = (self.hundredths() - start).clamp(2, u16::MAX.into()) as u16;
            self.encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(io::Error::other)?;
        }
        self.file.write_all(&std::mem::take(self.encoder.get_mut()))
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        let written = self.write_held().and_then(|()| {
            self.file.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)?;
            self.file.commit()
        });
        written.map_err(|error| Fault::usage(write_failed(&self.path, &error)))
    }
}

/// A frame of the pixels that differ from `shown`, or nothing if none do.
fn changes(picture: &RgbImage, shown: Option<&RgbImage>) -> Option<gif::Frame<'static>> {
    let changed = |x, y| {
        Some(picture.get_pixel(x, y).0)
            .filter(|pixel| shown.is_none_or(|shown| shown.get_pixel(x, y).0 != *pixel))
    };
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for (x, y, _) in picture.enumerate_pixels().filter(|(x, y, _)| changed(*x, *y).is_some()) {
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    let (width, height) = (right.checked_sub(left)? + 1, bottom - top + 1);
    let area = || (top..=bottom).flat_map(|y| (left..=right).map(move |x| changed(x, y)));
    let (mut colors, places) = palette::choose(area().flatten());
    colors.resize(256, [0; 3]);
    Some(gif::Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(colors.into_flattened()),
        buffer: area().map(|pixel| pixel.map_or(UNCHANGED, |pixel| places[&pixel])).collect(),
        ..gif::Frame::default()
    })
}
