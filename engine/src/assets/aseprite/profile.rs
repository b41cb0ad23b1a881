//! Colour profiles. Aseprite shows a sprite through its own, and a game's screen is sRGB.
//!
//! `moxcms` could do this, but it would be in every web page, and its results differ between processors.

use image::RgbaImage;

use crate::base::math::{lerp, pow};
use crate::base::problem::{Problem, Result};

/// From XYZ under D50, which ICC profiles use, to linear sRGB.
const TO_SRGB: [[f64; 3]; 3] = [
    [3.134_112, -1.617_392, -0.490_633],
    [-0.978_787, 1.916_280, 0.033_455],
    [0.071_983, -0.228_986, 1.405_385],
];
const IDENTITY: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// The light that each level of a channel stands for.
type Curve = [f64; 256];

/// One that is not sRGB.
pub struct Profile {
    curves: [Curve; 3],
    /// Its red, green and blue, in linear sRGB.
    primaries: [[f64; 3]; 3],
    /// The light at which each level of sRGB gives way to the next.
    thresholds: [f64; 255],
}

fn curve(light: impl Fn(f64) -> f64) -> Curve {
    std::array::from_fn(|level| light(level as f64 / 255.0))
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn fixed(bytes: &[u8], at: usize) -> Option<f64> {
    Some(f64::from(number(bytes, at)? as i32) / 65536.0)
}

fn tag<'a>(icc: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let mut entries = icc.get(132..)?.chunks_exact(12).take(number(icc, 128)? as usize);
    icc.get(number(entries.find(|entry| entry.starts_with(name))?, 4)? as usize..)
}

fn read_curve(tag: &[u8]) -> Option<Curve> {
    if tag.starts_with(b"para") {
        let part = |place: usize| fixed(tag, 12 + 4 * place);
        let [a, b, c, d, e, f] = match tag.get(9)? {
            0 => [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            1 => [part(1)?, part(2)?, 0.0, 0.0, 0.0, 0.0],
            2 => [part(1)?, part(2)?, 0.0, 0.0, part(3)?, 0.0],
            3 => [part(1)?, part(2)?, part(3)?, part(4)?, 0.0, 0.0],
            _ => [part(1)?, part(2)?, part(3)?, part(4)?, part(5)?, part(6)?],
        };
        let gamma = part(0)?;
        return Some(curve(|x| if x >= d { pow((a * x + b).max(0.0), gamma) + e } else { c * x + f }));
    }
    let table = tag.strip_prefix(b"curv")?.get(8..)?.as_chunks::<2>().0.get(..number(tag, 8)? as usize)?;
    let entry = |place: usize| f64::from(u16::from_be_bytes(table[place.min(table.len() - 1)]));
    Some(curve(|x| match table.len() {
        0 => x,
        1 => pow(x, entry(0) / 256.0),
        length => {
            let place = x * (length - 1) as f64;
            lerp(entry(place as usize), entry(place as usize + 1), place.fract()) / 65535.0
        }
    }))
}

fn read_rgb(icc: &[u8]) -> Option<([Curve; 3], [[f64; 3]; 3])> {
    let primary = |name| {
        let tag = tag(icc, name)?;
        let [x, y, z] = [fixed(tag, 8)?, fixed(tag, 12)?, fixed(tag, 16)?];
        Some(TO_SRGB.map(|row| row[0] * x + row[1] * y + row[2] * z))
    };
    let curve = |name| read_curve(tag(icc, name)?);
    Some((
        [curve(b"rTRC")?, curve(b"gTRC")?, curve(b"bTRC")?],
        [primary(b"rXYZ")?, primary(b"gXYZ")?, primary(b"bXYZ")?],
    ))
}

impl Profile {
    /// sRGB's colours on a plain curve.
    pub fn with_gamma(gamma: f64) -> Option<Self> {
        Self::new([curve(|x| pow(x, gamma)); 3], IDENTITY)
    }

    /// Nothing for sRGB, or for bytes that are no profile, which Aseprite takes for sRGB too.
    pub fn from_icc(icc: &[u8]) -> Result<Option<Self>> {
        if icc.get(36..40) != Some(b"acsp") {
            return Ok(None);
        }
        let grey = || Some(([read_curve(tag(icc, b"kTRC")?)?; 3], IDENTITY));
        match read_rgb(icc).or_else(grey) {
            Some((curves, primaries)) => Ok(Self::new(curves, primaries)),
            // The ICC's own sRGB profile of version 4 has only tables.
            None if icc.windows(8).any(|text| text == b"\0s\0R\0G\0B") => Ok(None),
            None => Err(Problem::new("the sprite's colour profile is of a kind that is not supported")
                .hint("in Aseprite's Sprite > Properties, choose the profile sRGB and click Convert")),
        }
    }

    fn new(curves: [Curve; 3], primaries: [[f64; 3]; 3]) -> Option<Self> {
        let light = |x: f64| if x <= 0.04045 { x / 12.92 } else { pow((x + 0.055) / 1.055, 2.4) };
        let thresholds = std::array::from_fn(|level| light((level as f64 + 0.5) / 255.0));
        let profile = Self { curves, primaries, thresholds };
        // The many copies of sRGB differ in their rounding, which must not change an artist's exact colours.
        let mut samples =
            (0..=255).flat_map(|level| [[level, 0, 0], [0, level, 0], [0, 0, level], [level; 3]]);
        let is_srgb = samples
            .all(|color| profile.converted(color).iter().zip(color).all(|(new, old)| new.abs_diff(old) <= 3));
        (!is_srgb).then_some(profile)
    }

    fn converted(&self, color: [u8; 3]) -> [u8; 3] {
        [0, 1, 2].map(|to| {
            let light: f64 = (0..3)
                .map(|from| self.curves[from][usize::from(color[from])] * self.primaries[from][to])
                .sum();
            self.thresholds.partition_point(|threshold| *threshold < light) as u8
        })
    }

    /// To sRGB.
    pub fn convert(&self, picture: &mut RgbaImage) {
        for pixel in picture.pixels_mut().filter(|pixel| pixel[3] > 0) {
            let color = self.converted([pixel[0], pixel[1], pixel[2]]);
            pixel.0[..3].copy_from_slice(&color);
        }
    }
}
