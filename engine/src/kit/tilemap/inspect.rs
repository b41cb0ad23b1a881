//! Looks through each of a map's files before the `tiled` crate does. That crate trusts its input: it allocates
//! what a header asks for, unpacks without a bound, recurses without one, and indexes past short data.

use std::io::Read;

use base64::Engine;
use quick_xml::events::{BytesStart, Event};

use crate::base::limits::{
    self, MAP_BYTES, MAP_CELLS, MAP_DEPTH, MAP_LAYERS, MAP_PARTS, MAP_TILES, MAP_TILESETS,
};
use crate::base::problem::{Problem, Result, quoted};

/// Totals over the files seen so far, the first of which is the map.
#[derive(Default)]
pub struct Inspector {
    /// The number of each tileset's first tile, which the crate does not tell.
    pub first_numbers: Vec<u32>,
    files: usize,
    bytes: u64,
    cells: u64,
    tiles: u64,
    layers: u64,
    parts: u64,
    template_uses: u64,
    largest_template: u64,
    infinite: bool,
    /// The cells that the latest layer or chunk declared.
    declared: u64,
    encoding: String,
    compression: String,
}

fn damaged(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the file is damaged: {reason}")).hint("open it in Tiled and save it again")
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
    let mut found = None;
    for (place, attribute) in tag.attributes().with_checks(false).enumerate() {
        let attribute = attribute.map_err(damaged)?;
        if place > 64 || (attribute.key.local_name().as_ref() == name.as_bytes() && found.is_some()) {
            return Err(damaged("a tag has too many attributes"));
        } else if attribute.key.local_name().as_ref() == name.as_bytes() {
            found = Some(attribute.unescape_value().map_err(damaged)?.into_owned());
        }
    }
    Ok(found)
}

/// A whole number, 0 if it is missing, small enough that sums of a few cannot overflow 32 bits.
fn number(tag: &BytesStart<'_>, name: &str) -> Result<i64> {
    let Some(text) = attribute(tag, name)? else { return Ok(0) };
    let number = text.parse::<i64>().ok().filter(|number| number.unsigned_abs() < 1 << 28);
    number.ok_or_else(|| damaged(format_args!("`{name}` is {}", quoted(&text))))
}

fn count(tag: &BytesStart<'_>, name: &str) -> Result<u64> {
    number(tag, name)?.try_into().map_err(|_| damaged(format_args!("`{name}` is negative")))
}

impl Inspector {
    pub fn inspect(&mut self, text: &str) -> Result<()> {
        self.files += 1;
        self.bytes += text.len() as u64;
        limits::check_bytes("the size of the map's files", self.bytes, MAP_BYTES)?;
        if !text.trim_start().starts_with('<') {
            return Err(Problem::new("only Tiled's XML formats are supported")
                .hint("in Tiled, save the map as .tmx and its tilesets as .tsx"));
        }
        if !text.trim_end().ends_with('>') {
            return Err(damaged("it ends too early"));
        }
        let mut reader = quick_xml::Reader::from_str(text);
        reader.trim_text(true).expand_empty_elements(true);
        self.walk(&mut reader, text.len() as u64).map_err(|problem| {
            let before = text.bytes().take(reader.buffer_position());
            problem.within(format_args!("line {}", before.filter(|byte| *byte == b'\n').count() + 1))
        })
    }

    fn walk(&mut self, reader: &mut quick_xml::Reader<&[u8]>, size: u64) -> Result<()> {
        let (mut depth, mut layer_depth) = (0, None);
        loop {
            let tag = match reader.read_event().map_err(damaged)? {
                Event::Start(tag) => tag,
                Event::End(_) => {
                    layer_depth.take_if(|layer_depth| *layer_depth == depth);
                    depth -= 1;
                    continue;
                }
                Event::Eof if depth == 0 => return Ok(()),
                Event::Eof => return Err(damaged("it ends too early")),
                _ => continue,
            };
            depth += 1;
            limits::check_count("the depth of groups and properties", depth, MAP_DEPTH)?;
            // Out of place, these could make the crate read other data than was checked.
            let is_in_place = match tag.local_name().as_ref() {
                b"layer" => layer_depth.replace(depth).is_none(),
                b"data" => layer_depth == Some(depth - 1),
                b"chunk" => self.infinite && layer_depth.is_some_and(|layer| layer + 2 == depth),
                _ => true,
            };
            if !is_in_place {
                return Err(damaged("a layer or its data is out of place"));
            }
            self.note(&tag, depth, size)?;
            let tiles_tag: &[u8] = if self.infinite { b"chunk" } else { b"data" };
            if tag.local_name().as_ref() == tiles_tag {
                self.check_cells(&reader.read_text(tag.name()).map_err(damaged)?)?;
                depth -= 1;
            }
        }
    }

    fn note(&mut self, tag: &BytesStart<'_>, depth: u64, file_size: u64) -> Result<()> {
        let is_map_file = self.files == 1;
        self.parts += 1;
        match tag.local_name().as_ref() {
            b"map" if is_map_file && depth == 1 => {
                self.infinite = attribute(tag, "infinite")?.as_deref() == Some("1")
            }
            _ if is_map_file && depth == 1 => {
                return Err(Problem::new("it is not a Tiled map").hint("give the path of the .tmx file"));
            }
            b"template" => self.largest_template = self.largest_template.max(file_size),
            b"tileset" => {
                self.tiles += count(tag, "tilecount")?;
                if is_map_file && depth == 2 {
                    self.first_numbers.push(count(tag, "firstgid")? as u32);
                }
            }
            b"layer" => {
                self.layers += 1;
                self.declared = count(tag, "width")? * count(tag, "height")?;
                self.cells += if self.infinite { 0 } else { self.declared };
            }
            b"group" | b"imagelayer" => self.layers += 1,
            b"chunk" => {
                self.declared = count(tag, "width")? * count(tag, "height")?;
                // The crate keeps whole blocks of 16 by 16.
                let padded = |start, size| {
                    Ok((number(tag, start)?.rem_euclid(16) as u64 + count(tag, size)?).next_multiple_of(16))
                };
                self.cells += padded("x", "width")?.max(16) * padded("y", "height")?.max(16);
            }
            b"data" => {
                self.encoding = attribute(tag, "encoding")?.unwrap_or_default();
                self.compression = attribute(tag, "compression")?.unwrap_or_default();
            }
            b"object" if attribute(tag, "template")?.is_some() => {
                // Such a file could refer to itself.
                if !is_map_file {
                    return Err(Problem::new("a template inside a template or a tileset is not supported")
                        .hint("in Tiled, detach the object from its template"));
                }
                self.template_uses += 1;
            }
            _ => {}
        }
        limits::check_count("the number of cells in the map's layers", self.cells, MAP_CELLS)?;
        limits::check_count("the number of tiles in the map's tilesets", self.tiles, MAP_TILES)?;
        limits::check_count("the number of tilesets", self.first_numbers.len() as u64, MAP_TILESETS)?;
        limits::check_count("the number of layers", self.layers, MAP_LAYERS)?;
        limits::check_count("the number of objects and properties", self.parts, MAP_PARTS)?;
        let copied = self.template_uses * self.largest_template;
        limits::check_bytes("the size of the copies of templates", copied, MAP_BYTES)
    }

    /// A layer's or a chunk's data must hold exactly the cells that it declared.
    fn check_cells(&mut self, text: &str) -> Result<()> {
        let declared = std::mem::take(&mut self.declared);
        let found = match self.encoding.as_str() {
            "csv" => text.split(',').count() as u64,
            "base64" => {
                let packed =
                    base64::engine::general_purpose::STANDARD.decode(text.trim()).map_err(damaged)?;
                let bytes: Box<dyn Read> = match self.compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..]).map_err(damaged)?),
                    other => return Err(unsupported_format(other)),
                };
                std::io::copy(&mut bytes.take((declared + 1) * 4), &mut std::io::sink()).map_err(damaged)? / 4
            }
            "" => return Err(unsupported_format("XML")),
            other => return Err(unsupported_format(other)),
        };
        if found == declared {
            Ok(())
        } else {
            Err(damaged(format_args!("a layer does not hold its {declared} tiles")))
        }
    }
}

fn unsupported_format(name: &str) -> Problem {
    Problem::new(format!("the tile layer format {} is not supported", quoted(name)))
        .hint("in Tiled's Map Properties, set Tile Layer Format to CSV or Base64")
}
