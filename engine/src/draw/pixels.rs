//! A grid as an image.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Painter, Sheet, SpriteOptions};
use crate::assets::Image;
use crate::base::color::Color;
use crate::base::math::Vec2;
use crate::base::pixel::{OPAQUE, faded};
use crate::base::problem::{Problem, Result};
use crate::base::vectors::with_widest;
use crate::kit::grid::Size;
use crate::value::Arg;

/// Pixels by what a cell holds. Rhai's maps have only strings as keys, so "1" and "true" count as 1 and true too.
struct Keys {
    /// For the numbers and the one-byte strings below 256, which are most cells.
    small: [[u32; 256]; 2],
    numbers: FxHashMap<i64, u32>,
    texts: FxHashMap<Box<str>, u32>,
}

impl Keys {
    fn read(palette: Arg<'_>, ink: impl Fn(Color) -> u32) -> Result<Self> {
        let Arg::Table(table) = palette else { return Err(palette.mismatch("a map of colours")) };
        let mut keys =
            Self { small: [[0; 256]; 2], numbers: FxHashMap::default(), texts: FxHashMap::default() };
        table.visit(&mut |key, color| {
            let name = key.text().map_or_else(|_| key.describe(), str::to_owned);
            let pixel = ink(color.color().map_err(|problem| problem.within(format_args!("`{name}`")))?);
            if let Ok(number) = name.parse::<u8>() {
                keys.small[0][usize::from(number)] = pixel;
            }
            if let [byte] = name.as_bytes() {
                keys.small[1][usize::from(*byte)] = pixel;
            }
            keys.numbers.extend(name.parse().ok().map(|number: i64| (number, pixel)));
            keys.texts.insert(name.into(), pixel);
            Ok(())
        })?;
        Ok(keys)
    }

    #[inline(always)]
    fn of_number(&self, number: i64) -> u32 {
        match u8::try_from(number) {
            Ok(small) => self.small[0][usize::from(small)],
            Err(_) => self.numbers.get(&number).copied().unwrap_or(0),
        }
    }

    fn of(&self, cell: Arg<'_>) -> Result<u32> {
        let text = match cell {
            Arg::Text(text) if text.len() == 1 => return Ok(self.small[1][usize::from(text.as_bytes()[0])]),
            Arg::Text(text) => text,
            Arg::Bool(true) => "true",
            Arg::Bool(false) => "false",
            _ => {
                return cell
                    .integer()
                    .map(|number| self.of_number(number))
                    .map_err(|_| cell.mismatch("a string, a whole number or a boolean"));
            }
        };
        Ok(self.texts.get(text).copied().unwrap_or(0))
    }
}

impl Painter {
    /// A cell is a colour, or if there is a `palette`, one of its keys. It is transparent if it is false, or no key.
    pub fn pixels(&mut self, grid: Arg<'_>, at: Vec2, palette: Arg<'_>) -> Result<()> {
        let size = Size::read(grid)?;
        let keys = (!palette.is_nil()).then(|| Keys::read(palette, |color| self.ink(color))).transpose();
        let keys = keys.map_err(|problem| problem.within("the palette"))?;
        self.layers.count_made(size.count() as u64)?;
        let mut pixels = Vec::with_capacity(size.count() + 8);
        grid.each_field(|name, cells| match name {
            "cells" => self
                .read_cells(cells, keys.as_ref(), &mut pixels)
                .map_err(|problem| problem.within("`cells`")),
            _ => Ok(()),
        })?;
        if pixels.len() != size.count() {
            return Err(Problem::new(format!(
                "the grid has {} cells, and its size needs {}",
                pixels.len(),
                size.count()
            ))
            .hint("make a grid with `grid.make` or `grid.parse`"));
        }
        let [width, height] = size.sides();
        let sheet = Sheet::of(Rc::new(Image::from_pixels(width, height, pixels)));
        let smooth = std::mem::replace(&mut self.state.style.smooth, false);
        let drawn = self.sheet_sprite(&sheet, at, &SpriteOptions::default());
        self.state.style.smooth = smooth;
        drawn
    }

    fn read_cells(&self, cells: Arg<'_>, keys: Option<&Keys>, pixels: &mut Vec<u32>) -> Result<()> {
        if !matches!(cells, Arg::Table(table) if table.read_as_words(pixels)) {
            pixels.clear();
            return cells.each_item(|cell| {
                pixels.push(match (keys, cell) {
                    (Some(keys), _) => keys.of(cell)?,
                    (None, Arg::Bool(false)) => 0,
                    (None, _) => {
                        self.ink(cell.color().map_err(|problem| {
                            problem.hint("fill the grid with colours, or give a palette")
                        })?)
                    }
                });
                Ok(())
            });
        }
        match keys {
            Some(keys) => pixels.iter_mut().for_each(|cell| *cell = keys.of_number((*cell).into())),
            None if self.palette.is_empty() => with_widest(
                #[inline(always)]
                || {
                    for cell in pixels {
                        *cell = faded(*cell | OPAQUE, !*cell >> 24);
                    }
                },
            ),
            None => pixels.iter_mut().for_each(|cell| *cell = self.ink(Color::from_number(*cell))),
        }
        Ok(())
    }
}
