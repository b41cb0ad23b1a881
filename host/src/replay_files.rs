//! Replays as files. Each names its game from its own folder, so that the two can move together.

use std::path::{Component, Path, PathBuf};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::REPLAY_BYTES;
use gamehost_engine::base::problem::Result;
use gamehost_engine::timeline::replay::Replay;

use crate::system::{System, folder_of};

pub fn read(system: &dyn System, path: &Path) -> Result<Replay, Fault> {
    let bytes = system.read(path, REPLAY_BYTES).map_err(|problem| {
        Fault::in_file(path, None, problem.hint("give a file made by `gamehost run --record`"))
    })?;
    let mut replay =
        Replay::parse(&bytes).map_err(|(line, problem)| Fault::in_file(path, Some(line), problem))?;
    replay.game = tidied(&system.real_path(folder_of(path)).join(&replay.game));
    Ok(replay)
}

pub fn write(system: &dyn System, path: &Path, replay: &Replay) -> Result<()> {
    system.write(path, replay.text(name_of_game(system, &replay.game, path)).as_bytes())
}

pub fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
        tidy
    })
}

/// `game` as seen from the folder of the file `replay`, with `/` on every system. On another drive it stays absolute.
pub fn name_of_game(system: &dyn System, game: &Path, replay: &Path) -> String {
    // With symlinks resolved, so that `..` means what it says.
    let [game_folder, folder] = [game, replay].map(|file| system.real_path(folder_of(file)));
    let file = game_folder.join(game.file_name().unwrap_or_default());
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let ups = folder.components().skip(shared).map(|_| "..".into());
    ups.chain(file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
