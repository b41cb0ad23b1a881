//! Looks through a sprite's file before `asefile` does. That crate allocates what a header asks for, unpacks without a
//! bound, refuses parts that do not change the picture, and passes over some that do.

use std::collections::BTreeMap;
use std::io::Read;

use super::profile::Profile;
use crate::base::limits::{self, SPRITE_BYTES, SPRITE_LAYERS, SPRITE_PARTS, SPRITE_WORK};
use crate::base::problem::{Problem, Result};

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
const SPEED: std::ops::Range<usize> = 18..20;
const PIXEL_RATIO: std::ops::Range<usize> = 34..36;

const PALETTES: [u64; 3] = [0x0004, 0x0011, 0x2019];
const LAYER: u64 = 0x2004;
const CEL: u64 = 0x2005;
const PROFILE: u64 = 0x2007;
const TAGS: u64 = 0x2018;
const SLICE: u64 = 0x2022;
const TILESET: u64 = 0x2023;

pub fn damaged(reason: &str) -> Problem {
    Problem::new(format!("the sprite is damaged: {reason}")).hint("open it in Aseprite and save it again")
}

pub fn unsupported(what: &str) -> Problem {
    Problem::new(format!("the sprite uses {what}, which is not supported"))
        .hint("in Aseprite, use File > Export Sprite Sheet with JSON data, and draw the .json file")
}

pub fn is_sprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

fn part(bytes: &[u8], from: usize, length: u64) -> Result<&[u8]> {
    let rest = bytes.get(from..).and_then(|rest| rest.get(..usize::try_from(length).ok()?));
    rest.ok_or_else(|| damaged("it ends too early"))
}

fn number(bytes: &[u8], at: usize, length: u64) -> Result<u64> {
    Ok(part(bytes, at, length)?.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte)))
}

#[derive(Default)]
pub struct Checked {
    /// The file with only what the crate should see.
    pub bytes: Vec<u8>,
    /// Places among the tags. The crate is told that they are plain ping-pongs.
    pub reversed_pingpongs: Vec<u32>,
    pub profile: Option<Profile>,
    pixel_bytes: u64,
    /// Whether the frame being read is not the first.
    is_past_first: bool,
    has_met_profile: bool,
    layers_have_opacity: bool,
    groups_blend: bool,
    frames: u64,
    layers: u64,
    /// The id of each tilemap layer's tileset.
    tilesets: BTreeMap<u64, u64>,
    /// By a tileset's id: how many tiles it has, and how many the cels need.
    tile_counts: BTreeMap<u64, [u64; 2]>,
    unpacked: u64,
    work: u64,
    largest_cel: u64,
    largest_tile: u64,
}

pub fn check(file: &[u8]) -> Result<Checked> {
    if !is_sprite(file) {
        return Err(
            Problem::new("the file is not an Aseprite sprite").hint("in Aseprite, use File > Save As")
        );
    }
    let mut checked = Checked {
        bytes: part(file, 0, HEADER as u64)?.to_vec(),
        pixel_bytes: number(file, 12, 2)?.div_ceil(8),
        layers_have_opacity: number(file, 14, 4)? & 1 != 0,
        groups_blend: number(file, 14, 4)? & 2 != 0,
        frames: number(file, 6, 2)?,
        ..Checked::default()
    };
    checked.bytes[PIXEL_RATIO].fill(0);
    let (mut at, frames) = (HEADER, checked.frames);
    for _ in 0..frames {
        let frame = part(file, at, number(file, at, 4)?)?;
        checked.frame(frame)?;
        checked.is_past_first = true;
        at += frame.len();
        limits::check_count(
            "the number of frames times the number of layers",
            frames * checked.layers,
            SPRITE_PARTS,
        )?;
    }
    if checked.tile_counts.values().any(|[has, needs]| has < needs) {
        return Err(damaged("a tilemap has a tile that its tileset lacks"));
    }
    Ok(checked)
}

impl Checked {
    fn frame(&mut self, frame: &[u8]) -> Result<()> {
        let (start, mut at, mut kept) = (self.bytes.len(), FRAME_HEADER, 0u32);
        self.bytes.extend(part(frame, 0, FRAME_HEADER as u64)?);
        while at < frame.len() {
            let mut chunk = part(frame, at, number(frame, at, 4)?)?.to_vec();
            at += chunk.len();
            if self.chunk(number(&chunk, 4, 2)?, &mut chunk[CHUNK_HEADER..])? {
                self.bytes.extend(chunk);
                kept += 1;
            }
        }
        // The oldest files have one duration for all frames.
        if number(frame, 8, 2)? == 0 {
            self.bytes.copy_within(SPEED, start + 8);
        }
        let header = &mut self.bytes[start..];
        let length = header.len() as u32;
        header[..4].copy_from_slice(&length.to_le_bytes());
        header[6..8].fill(0);
        header[12..16].copy_from_slice(&kept.to_le_bytes());
        Ok(())
    }

    /// Says whether to keep it.
    fn chunk(&mut self, kind: u64, data: &mut [u8]) -> Result<bool> {
        match kind {
            LAYER => self.layer(data)?,
            CEL => self.cel(data)?,
            TAGS => self.tags(data)?,
            TILESET => self.tileset(data)?,
            PROFILE if !self.has_met_profile => return self.read_profile(data).map(|()| false),
            _ if self.is_past_first && PALETTES.contains(&kind) && self.pixel_bytes == 1 => {
                return Err(unsupported("a palette that changes from frame to frame"));
            }
            _ => return Ok(kind == SLICE || PALETTES.contains(&kind)),
        }
        Ok(true)
    }

    fn read_profile(&mut self, data: &[u8]) -> Result<()> {
        const ICC: u64 = 2;
        self.has_met_profile = true;
        if number(data, 0, 2)? == ICC {
            self.profile = Profile::from_icc(data.get(20..).unwrap_or_default())?;
        } else if number(data, 2, 2)? & 1 != 0 && number(data, 4, 4)? > 0 {
            self.profile = Profile::with_gamma(number(data, 4, 4)? as f64 / 65536.0);
        }
        Ok(())
    }

    fn layer(&mut self, data: &mut [u8]) -> Result<()> {
        const VISIBLE: u8 = 1;
        const REFERENCE: u8 = 64;
        const TILEMAP: u64 = 2;
        if self.layers == 0 && number(data, 4, 2)? > 0 {
            return Err(damaged("its first layer is inside a group"));
        }
        if number(data, 2, 2)? == TILEMAP {
            self.tilesets.insert(self.layers, number(data, 18 + number(data, 16, 2)? as usize, 4)?);
        }
        self.layers += 1;
        limits::check_count("the number of layers", self.layers, SPRITE_LAYERS)?;
        let (is_group, is_plain) =
            (number(data, 2, 2)? == 1, (number(data, 10, 2)?, number(data, 12, 1)?) == (0, 255));
        if is_group && self.groups_blend && !is_plain {
            return Err(unsupported("a group with its own opacity or blend mode"));
        }
        if !self.layers_have_opacity {
            data[12] = 255;
        }
        // Aseprite leaves these out of what it exports.
        if data[0] & REFERENCE != 0 {
            data[0] &= !VISIBLE;
        }
        Ok(())
    }

    fn cel(&mut self, data: &[u8]) -> Result<()> {
        if number(data, 0, 2)? >= self.layers {
            return Err(damaged("a cel has no layer"));
        }
        if number(data, 9, 2)? != 0 {
            return Err(unsupported("a cel with a Z-Index"));
        }
        let area = || Ok::<_, Problem>(number(data, 16, 2)? * number(data, 18, 2)?);
        let pixels = match number(data, 7, 2)? {
            0 => part(data, 20, area()? * self.pixel_bytes).and_then(|_| area())?,
            1 if number(data, 16, 2)? >= self.frames => return Err(damaged("a cel is linked to no frame")),
            1 => self.largest_cel,
            2 => self.unpack(data, 20, area()? * self.pixel_bytes).and_then(|_| area())?,
            3 => {
                let (tiles, id_mask) = (self.unpack(data, 48, area()? * 4)?, number(data, 22, 4)? as u32);
                let tiles = tiles.as_chunks().0.iter().map(|tile| u32::from_le_bytes(*tile));
                if tiles.clone().any(|tile| tile & !id_mask != 0) {
                    return Err(unsupported("flipped tiles in a tilemap layer"));
                }
                if let Some((tileset, highest)) = self.tilesets.get(&number(data, 0, 2)?).zip(tiles.max()) {
                    let [_, needs] = self.tile_counts.entry(*tileset).or_default();
                    *needs = (u64::from(highest) + 1).max(*needs);
                }
                area()?.saturating_mul(self.largest_tile)
            }
            _ => return Err(unsupported("a new kind of cel")),
        };
        (self.largest_cel, self.work) = (self.largest_cel.max(pixels), self.work.saturating_add(pixels));
        limits::check_count("the number of pixels in the layers", self.work, SPRITE_WORK)
    }

    fn tags(&mut self, data: &mut [u8]) -> Result<()> {
        let mut at = 10;
        for place in 0..number(data, 0, 2)? {
            if number(data, at + 4, 1)? == 3 {
                data[at + 4] = 2;
                self.reversed_pingpongs.push(place as u32);
            }
            at += 19 + number(data, at + 17, 2)? as usize;
        }
        Ok(())
    }

    fn tileset(&mut self, data: &[u8]) -> Result<()> {
        if number(data, 4, 4)? & 3 != 2 {
            return Err(unsupported("a tileset in another file"));
        }
        self.tile_counts.entry(number(data, 0, 4)?).or_default()[0] = number(data, 8, 4)?;
        let tile = number(data, 12, 2)? * number(data, 14, 2)?;
        self.largest_tile = self.largest_tile.max(tile);
        let size = (number(data, 8, 4)? * tile).saturating_mul(self.pixel_bytes);
        self.unpack(data, 34 + number(data, 32, 2)? as usize + 4, size).map(drop)
    }

    fn unpack(&mut self, data: &[u8], from: usize, size: u64) -> Result<Vec<u8>> {
        self.unpacked = self.unpacked.saturating_add(size);
        limits::check_bytes("the size of the sprite's pixels", self.unpacked, SPRITE_BYTES)?;
        let (mut bytes, packed) = (Vec::new(), data.get(from..).unwrap_or_default());
        match flate2::bufread::ZlibDecoder::new(packed).take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok(bytes),
            _ => Err(damaged("a cel does not hold its pixels")),
        }
    }
}
