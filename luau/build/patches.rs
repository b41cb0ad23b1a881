//! Applies the series in `patches/`, as `git apply` would: each hunk must match whole, though its lines may have moved.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};

use super::folders::entries;

/// A series' patches, in the order of their names.
pub fn in_series(series: &Path) -> Vec<PathBuf> {
    let is_patch = |file: &PathBuf| file.extension().is_some_and(|kind| kind == "patch");
    entries(series).into_iter().filter(is_patch).collect()
}

/// Changes the sources in the folder `luau`. An error names the patch.
pub fn apply(patch: &Path, luau: &Path) -> Result<(), String> {
    change_files(patch, luau).map_err(|error| format!("{} does not apply: {error}", patch.display()))
}

fn change_files(patch: &Path, luau: &Path) -> Result<(), Box<dyn Error>> {
    // Luau's lines end in LF, whatever a checkout or an editor has made of ours.
    let text = fs::read_to_string(patch)?.replace("\r\n", "\n");
    for file in PatchSet::parse(&text, ParseOptions::gitdiff()) {
        let file = file?;
        let (FileOperation::Modify { modified: name, .. }, Some(hunks)) =
            (file.operation().strip_prefix(1), file.patch().as_text())
        else {
            return Err("a patch may only change Luau's own text files, and new code goes in cpp/".into());
        };
        let path = luau.join(&*name);
        let old = fs::read_to_string(&path).map_err(|error| format!("{name}: {error}"))?;
        let new = diffy::apply(&old, hunks).map_err(|error| format!("{name}: {error}"))?;
        fs::write(path, new)?;
    }
    Ok(())
}
