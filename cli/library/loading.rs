//! From a builder to a game.

use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{GameCode, Given};
use gamehost_engine::online::News;
use gamehost_engine::sim::Saves;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::Desktop;
use gamehost_host::log::Log;
use gamehost_host::online::Start;
use gamehost_host::save_folder::{SaveFolder, read_at_start};

use super::builder::{Builder, Files};
use super::error::Error;
use super::game::{Game, Printed};
use super::{on_deep_stack, room};

impl Builder {
    /// Loads the game and runs `init`. Each call gives a game of its own. One that starts in a room waits until
    /// that is open.
    ///
    /// # Errors
    /// If a file cannot be read, the game does not load, `init` fails, a replay does not match at its start, or
    /// its room cannot be opened or joined.
    pub fn load(&self) -> Result<Game, Error> {
        on_deep_stack(|| {
            let printed = Rc::new(Printed::default());
            for warning in self.replay_warnings() {
                printed.say(&warning);
            }
            let mut options = self.load_options();
            let mut memory = None;
            if let Files::Memory(files) = &self.files {
                options.location.source = memory.insert(Rc::new(files.as_ref().clone())).clone();
            }
            let replay = self.replay.as_ref().map(|replay| replay.contents.clone());
            let folder = self
                .save_folder
                .clone()
                .filter(|_| replay.is_none())
                .map(|path| SaveFolder::new(&Desktop, path));
            let start = self.online.as_ref().and_then(|online| Some((online, online.start.as_ref()?)));
            if let Some((online, Start::Download(link))) = start {
                let (visit, session, outbox) = room::download(online, link, &options)?;
                let mut game = Game::new(session, printed, folder, None, None);
                (game.rooms.options, game.rooms.visit) = (self.online.clone(), Some(visit));
                return game.hear(News::World { outbox, is_new_code: true }).and(Ok(game));
            }
            let (session, outbox) = match &replay {
                Some(replay) => replay.begin(&options)?,
                None => {
                    let (code, loaded) = GameCode::load(&options, options.assets())?;
                    let mut saves = read_at_start(folder.as_ref(), &code, &*printed);
                    saves.extend(Saves::clone(&self.saves));
                    let origin = Origin::Init { seed: self.seed.unwrap_or(0), saves: saves.into() };
                    let (session, started) = Session::start_with(
                        code,
                        &origin,
                        Given { world: self.world.as_ref(), scene: None },
                    )?;
                    (session, [loaded, started].concat())
                }
            };
            let mut game = Game::new(session, printed, folder, memory, replay);
            game.check_replay()?;
            game.deliver(outbox)?;
            game.rooms.options.clone_from(&self.online);
            let request = start.map(|(_, start)| start.request());
            request.iter().try_for_each(|request| game.enter_room(request)).map_err(Fault::usage)?;
            game.wait_until_in_room().and(Ok(game))
        })
    }
}

impl Game {
    /// Loads a `.lua`, `.luau` or `.rhai` file, or a folder with a `main` one, and runs `init` with seed 0.
    ///
    /// # Errors
    /// If the game cannot be read, does not load, or fails in `init`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with_seed(path, 0)
    }

    /// As [`Game::load`], with a seed for the game's random numbers.
    ///
    /// # Errors
    /// As [`Game::load`].
    pub fn load_with_seed(path: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        Builder::from_path(path)?.seed(seed).load()
    }
}
