//! `pack --target web` for a game in memory, as the playground has it.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::{GameCode, LoadOptions};

use super::bundle::{self, PACK_FILE};
use super::check::{check, refusals};
use super::choose::Choice;
use super::contents::Contents;
use super::files::Listed;
use super::listing::listing;
use super::page::{Page, itch_warning};
use crate::system::{System, write_failed};

pub enum Export {
    /// These files of the web runtime's folder, which it was not given.
    Needs(Vec<String>),
    Refused(Vec<Fault>),
    Packed {
        zip: Vec<u8>,
        listing: String,
        warnings: Vec<String>,
    },
}

/// `runtime` has files of the web runtime's folder, by name.
pub fn export(
    system: &'static dyn System,
    options: &LoadOptions,
    runtime: &BTreeMap<String, Vec<u8>>,
) -> Result<Export, Fault> {
    let (game, _) = GameCode::load(options, options.assets())?;
    let folder = Listed(&*options.location.source);
    let choice = Choice::of(&game, &folder).map_err(Fault::usage)?;
    let refusals = refusals(system, &game, &choice);
    if !refusals.is_empty() {
        return Ok(Export::Refused(refusals));
    }
    let contents = Contents::new(&game, &folder, &choice);
    let page = contents.check_size().and_then(|()| Page::of(&game, &contents)).map_err(Fault::usage)?;
    let lacking: Vec<_> =
        page.runtime_files().filter(|name| !runtime.contains_key(*name)).map(str::to_owned).collect();
    if !lacking.is_empty() {
        return Ok(Export::Needs(lacking));
    }

    let (mut pack, mut zip) = (Cursor::new(Vec::new()), Cursor::new(Vec::new()));
    contents.write(&[], &mut pack, Path::new(PACK_FILE), game.cancel()).map_err(Fault::usage)?;
    let pack = pack.into_inner();
    let opened = Pack::from_bytes(pack.clone()).map_err(Fault::usage)?;
    let opened = opened.ok_or_else(|| Fault::usage(Problem::new("the pack was not written whole")))?;
    check(system, opened, &game, &folder, &choice)?;

    let (bytes, read) = (pack.len() as u64, |name: &str| Ok(runtime[name].clone()));
    let entries = page.entries(Cursor::new(pack), bytes, read).map_err(Fault::usage)?;
    bundle::zip(&mut zip, entries)
        .map_err(|error| Fault::usage(write_failed(Path::new("the zip"), &error)))?;
    let warnings = choice.missing.warnings.iter().cloned().chain(itch_warning(bytes).map(Fault::usage));
    let warnings = warnings.map(|warning| warning.to_string()).collect();
    Ok(Export::Packed { zip: zip.into_inner(), listing: listing(&choice), warnings })
}
