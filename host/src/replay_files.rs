//! Replays as files. Each names its game from its own folder, so that the two can move together.

use std::path::Path;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::REPLAY_BYTES;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::Location;
use gamehost_engine::timeline::replay::{Replay, how_to_record};

use crate::system::{System, folder_of};

pub fn read(system: &dyn System, path: &Path) -> Result<Replay, Fault> {
    let bytes = system
        .read(path, REPLAY_BYTES)
        .map_err(|problem| Fault::in_file(path, None, problem.hint(how_to_record())))?;
    let mut replay =
        Replay::parse(&bytes).map_err(|(line, problem)| Fault::in_file(path, Some(line), problem))?;
    replay.game = path_clean::clean(system.real_path(folder_of(path)).join(&replay.game));
    Ok(replay)
}

/// What to say before `replay`, which is from `file`, is played on the game at `location`.
pub fn warnings(replay: &Replay, file: &Path, location: &Location, has_seed: bool) -> Vec<String> {
    let changed = replay.changed_files(location).join(", ");
    let warnings = [
        (!changed.is_empty()).then(|| format!("these files have changed since it was recorded: {changed}")),
        replay
            .is_cut_short
            .then(|| format!("the recording was cut short, and plays up to tick {}", replay.end)),
        has_seed.then(|| "a replay has its own seed, so `--seed` does nothing".to_owned()),
    ];
    warnings.into_iter().flatten().map(|warning| format!("{}: warning: {warning}", file.display())).collect()
}

pub fn write(system: &dyn System, path: &Path, replay: &Replay) -> Result<()> {
    system.write(path, replay.text(name_of_game(system, &replay.game, path)).as_bytes())
}

/// `game` as seen from the folder of the file `replay`, with `/` on every system. On another drive it stays absolute.
pub fn name_of_game(system: &dyn System, game: &Path, replay: &Path) -> String {
    // With symlinks resolved, so that `..` means what it says.
    let [game_folder, folder] = [game, replay].map(|file| system.real_path(folder_of(file)));
    let file = game_folder.join(game.file_name().unwrap_or_default());
    let is_on_same_drive = file.components().next() == folder.components().next();
    match pathdiff::diff_paths(&file, folder).filter(|_| is_on_same_drive) {
        Some(path) => path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
        None => file.to_string_lossy().into_owned(),
    }
}
