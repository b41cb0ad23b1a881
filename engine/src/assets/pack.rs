//! A game inside an executable: the runtime, then a zip of the game's files, whose comment ends in a trailer.
//! `docs/formats.md` describes it.

use std::cell::RefCell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use serde::{Deserialize, Serialize};
use zip::ZipArchive;
use zip::read::{ArchiveOffset, Config};

use super::{Source, normalized};
use crate::base::limits::{self, FILE_BYTES, PACK_BYTES, PACK_FILES};
use crate::base::problem::{Problem, Result, quoted};

const MAGIC: &[u8; 16] = b"\0gamehost-pack\0\x1a";
const VERSION: u32 = 1;
const TRAILER_BYTES: usize = 32;
/// With the trailer, it must fit in a zip's comment.
const MANIFEST_BYTES: usize = 16_384;

#[derive(Serialize, Deserialize)]
struct Manifest {
    main: String,
    name: String,
}

/// The last bytes of a pack. Every later version must keep `version` and the magic where they are.
struct Trailer {
    /// Where it was found to end. This is not stored.
    end: u64,
    runtime_bytes: u64,
    manifest_bytes: u32,
    version: u32,
}

impl Trailer {
    /// At the file's end, or else before a Windows signature and the up to seven bytes that align that.
    fn read(file: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let length = file.seek(SeekFrom::End(0))?;
        let signature = signature_start(file).ok().flatten().filter(|start| *start <= length);
        for end in [length]
            .into_iter()
            .chain(signature.into_iter().flat_map(|start| start.saturating_sub(7)..=start))
        {
            if let Some(trailer) = Self::ending_at(file, end)? {
                return Ok(Some(trailer));
            }
        }
        Ok(None)
    }

    fn ending_at(file: &mut (impl Read + Seek), end: u64) -> io::Result<Option<Self>> {
        let Some(start) = end.checked_sub(TRAILER_BYTES as u64) else { return Ok(None) };
        file.seek(SeekFrom::Start(start))?;
        let trailer = Self {
            end,
            runtime_bytes: u64::from_le_bytes(next_bytes(file)?),
            manifest_bytes: u32::from_le_bytes(next_bytes(file)?),
            version: u32::from_le_bytes(next_bytes(file)?),
        };
        Ok((next_bytes(file)? == *MAGIC).then_some(trailer))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let Self { runtime_bytes, manifest_bytes, version, .. } = self;
        [&runtime_bytes.to_le_bytes()[..], &manifest_bytes.to_le_bytes(), &version.to_le_bytes(), MAGIC]
            .concat()
    }
}

/// Where the certificate table of a 64-bit Windows program starts. Signing appends that to the file.
fn signature_start(file: &mut (impl Read + Seek)) -> io::Result<Option<u64>> {
    const HEADER_POINTER: u64 = 60;
    const CERTIFICATE_ENTRY: u64 = 168;
    let mut number_at =
        |place| file.seek(SeekFrom::Start(place)).and_then(|_| next_bytes(file)).map(u32::from_le_bytes);
    let header = u64::from(number_at(HEADER_POINTER)?);
    if number_at(0)? as u16 != u16::from_le_bytes(*b"MZ")
        || number_at(header)? != u32::from_le_bytes(*b"PE\0\0")
    {
        return Ok(None);
    }
    Ok(Some(number_at(header + CERTIFICATE_ENTRY)?.into()))
}

/// The length of the runtime before a packed game, or nothing if `file` holds no game.
pub fn runtime_bytes(file: &mut (impl Read + Seek)) -> io::Result<Option<u64>> {
    Ok(Trailer::read(file)?.map(|trailer| trailer.runtime_bytes))
}

/// The comment that ends a pack's zip.
pub fn comment(main: &str, name: &str, runtime_bytes: u64) -> Result<Vec<u8>> {
    let manifest =
        serde_json::to_vec(&Manifest { main: main.to_owned(), name: name.to_owned() }).unwrap_or_default();
    if manifest.len() > MANIFEST_BYTES {
        return Err(Problem::new(format!("the name {} is too long", quoted(name))));
    }
    let trailer = Trailer { end: 0, runtime_bytes, manifest_bytes: manifest.len() as u32, version: VERSION };
    Ok([manifest, trailer.to_bytes()].concat())
}

fn next_bytes<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

trait Bytes: Read + Seek {}
impl<T: Read + Seek> Bytes for T {}

pub struct Pack {
    manifest: Manifest,
    archive: RefCell<ZipArchive<Box<dyn Bytes>>>,
}

fn damaged(reason: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the packed game is damaged: {reason}")).hint("download or pack it again")
}

impl Pack {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Option<Self>> {
        Self::from_reader(Cursor::new(bytes))
    }

    /// The game in an executable. For a plain one this reads only a few bytes, and gives `None`.
    pub fn from_reader(file: impl Read + Seek + 'static) -> Result<Option<Self>> {
        let mut file: Box<dyn Bytes> = Box::new(file);
        let Some(trailer) = Trailer::read(&mut file).map_err(damaged)? else { return Ok(None) };
        if trailer.version != VERSION {
            let version = trailer.version;
            return Err(Problem::new(format!(
                "the pack has version {version}, and this gamehost reads {VERSION}"
            ))
            .hint("pack the game with a runtime of the same release"));
        }
        file.rewind().map_err(damaged)?;
        file = Box::new(file.take(trailer.end));
        let mut manifest = vec![0; (trailer.manifest_bytes as usize).min(MANIFEST_BYTES)];
        file.seek(SeekFrom::End(-((TRAILER_BYTES + manifest.len()) as i64))).map_err(damaged)?;
        file.read_exact(&mut manifest).map_err(damaged)?;
        let manifest: Manifest = serde_json::from_slice(&manifest).map_err(damaged)?;

        let config = Config { archive_offset: ArchiveOffset::Known(0) };
        let mut archive = ZipArchive::with_config(config, file).map_err(damaged)?;
        if archive.len() > PACK_FILES {
            return Err(limits::exceeded("the number of packed files", PACK_FILES));
        }
        let mut total = 0u64;
        for place in 0..archive.len() {
            let entry = archive.by_index_raw(place).map_err(damaged)?;
            if !is_plain(entry.name()) {
                return Err(damaged(format_args!("it holds the path {}", quoted(entry.name()))));
            }
            total = total.saturating_add(entry.size());
        }
        limits::check_bytes("the size of the packed files", total, PACK_BYTES)?;
        if archive.index_for_name(&manifest.main).is_none() {
            return Err(damaged("its main file is missing"));
        }
        Ok(Some(Self { manifest, archive: RefCell::new(archive) }))
    }

    /// The path of the game's main file.
    pub fn main(&self) -> &str {
        &self.manifest.main
    }

    /// The game's name, which is the default for its title and its save folder.
    pub fn name(&self) -> &str {
        &self.manifest.name
    }
}

/// Whether a script could name `path`, just as it is written.
pub fn is_plain(path: &str) -> bool {
    normalized(path).is_ok_and(|plain| plain == path)
}

impl Source for Pack {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let mut archive = self.archive.borrow_mut();
        let Some(place) = archive.index_for_name(path) else { return Ok(None) };
        let entry = archive.by_index(place).map_err(damaged)?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        limits::check_bytes("the file's size", size, FILE_BYTES)?;
        // One more byte reaches the end, where the checksum is tested, or shows that the size was a lie.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 == size { Ok(Some(bytes)) } else { Err(damaged("a file has the wrong size")) }
    }

    fn list(&self) -> Vec<String> {
        self.archive.borrow().file_names().map(str::to_owned).collect()
    }

    fn display(&self, path: &str) -> String {
        path.to_owned()
    }
}
