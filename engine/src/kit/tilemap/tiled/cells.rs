//! A tile layer's data, in each of its encodings.

use std::io::Read;
use std::ops::Range;

use base64::Engine;

use super::node::{Node, damaged};
use crate::base::extras;
use crate::base::problem::{Problem, Result, quoted};

/// An infinite map's area is whole blocks of this many cells a side.
const BLOCK: i64 = 16;

pub type Area = [Range<i64>; 2];

pub fn size(area: &Area) -> u64 {
    let [columns, rows] = area.clone().map(|range| (range.end - range.start).max(1) as u64);
    columns.saturating_mul(rows)
}

/// Of a map, a layer or a chunk.
pub fn area_of(node: &Node) -> Result<Area> {
    let range = |start, size| -> Result<_> {
        let start = if node.name == "map" { 0 } else { node.parsed::<i32>(start)?.unwrap_or(0).into() };
        Ok(start..start + i64::from(node.count(size)?))
    };
    Ok([range("x", "width")?, range("y", "height")?])
}

/// The box around every chunk inside `node`.
pub fn around_chunks(node: &Node) -> Result<Option<Area>> {
    if node.name == "chunk" {
        let blocks = |cells: Range<i64>| {
            cells.start.div_euclid(BLOCK) * BLOCK..(cells.end + BLOCK - 1).div_euclid(BLOCK) * BLOCK
        };
        return Ok(Some(area_of(node)?.map(blocks)));
    }
    let areas: Vec<_> = node.children.iter().map(around_chunks).collect::<Result<_>>()?;
    let both =
        |a: Area, b: Area| [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end));
    Ok(areas.into_iter().flatten().reduce(both))
}

/// All of `area`, row by row. `allow` is asked before each part is unpacked.
pub fn read(layer: &Node, area: &Area, mut allow: impl FnMut(u64) -> Result<()>) -> Result<Vec<u32>> {
    allow(size(area))?;
    let ([columns, rows], mut cells) = (area, vec![0; size(area) as usize]);
    let Some(data) = layer.child("data") else { return Ok(cells) };
    let mut parts: Vec<_> = data.all("chunk").map(|chunk| (chunk, chunk)).collect();
    if parts.is_empty() && !data.text.trim().is_empty() {
        parts.push((layer, data));
    }
    let mut spare = size(area);
    for (owner, holder) in parts {
        let [own_columns, own_rows] = area_of(owner)?;
        let count = own_columns.clone().count() as u64 * own_rows.clone().count() as u64;
        // Chunks that overlap, or a layer larger than its map, count for more.
        allow(count.saturating_sub(spare))?;
        spare = spare.saturating_sub(count);
        let found = decode(data, &holder.text, count as usize).map_err(|problem| holder.blame(problem))?;
        let places = own_rows.flat_map(|y| own_columns.clone().map(move |x| (x, y)));
        for (cell, (x, y)) in found.into_iter().zip(places.take(count as usize)) {
            if columns.contains(&x) && rows.contains(&y) {
                cells[((y - rows.start) * (columns.end - columns.start) + x - columns.start) as usize] = cell;
            }
        }
    }
    Ok(cells)
}

fn decode(data: &Node, text: &str, count: usize) -> Result<Vec<u32>> {
    let unsupported = |name: &str| {
        Problem::new(format!("the tile layer format {} is not supported", quoted(name)))
            .hint("in Tiled's Map Properties, set Tile Layer Format to CSV or Base64")
    };
    let cells: Vec<u32> = match data.string("encoding") {
        "" | "csv" => {
            let number = |text: &str| {
                text.trim()
                    .parse()
                    .map_err(|_| damaged(format_args!("{} is not a tile", quoted(text.trim()))))
            };
            text.trim().split_terminator(',').take(count + 1).map(number).collect::<Result<_>>()?
        }
        "base64" => {
            let letters: String = text.split_ascii_whitespace().collect();
            let packed = base64::engine::general_purpose::STANDARD.decode(letters).map_err(damaged)?;
            let unpacked: Box<dyn Read> = match data.string("compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" if !extras::are_linked() => return Err(extras::missing()),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..]).map_err(damaged)?),
                other => return Err(unsupported(other)),
            };
            let mut bytes = Vec::new();
            unpacked.take((count as u64 + 1) * 4).read_to_end(&mut bytes).map_err(damaged)?;
            bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect()
        }
        other => return Err(unsupported(other)),
    };
    if cells.len() == count {
        Ok(cells)
    } else {
        Err(damaged(format_args!("a layer does not hold its {count} tiles")))
    }
}
