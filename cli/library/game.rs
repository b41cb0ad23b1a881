//! A running game: its input, time and data.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use gamehost_engine::assets::Memory;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::draw::Rasterizer;
use gamehost_engine::game::outbox::{Effect, Outbox};
use gamehost_engine::sim::input::{Event, Message};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::{self, Playback};
use gamehost_engine::value::{Value, exact};
use gamehost_host::accumulator::Accumulator;
use gamehost_host::capture::write_png;
use gamehost_host::desktop::Desktop;
use gamehost_host::log::Log;
use gamehost_host::online::{OnlineOptions, OwnRelay, Partings, Tries, Visit};
use gamehost_host::run::{Outputs, StepError};
use gamehost_host::save_folder::SaveFolder;
use gamehost_host::seats::Seats;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Error;
use super::on_deep_stack;
use super::replay::Replay;
use super::speaker::Speaker;

/// A running game. It opens no window and no sound device, and writes saves only if its builder named a folder. It
/// cannot move between threads, but each thread may have any number of its own.
pub struct Game {
    pub(super) session: Session,
    pub(super) printed: Rc<Printed>,
    pub(super) outputs: Outputs,
    memory: Option<Rc<Memory>>,
    pub(super) playback: Option<Playback>,
    pub(super) rooms: Rooms,
    pub(super) speaker: Speaker,
    pub(super) seats: Seats,
    /// A seek or a replay may have left the game with other players and keys than the seats have.
    pub(super) is_behind_devices: bool,
    /// The newest of each kind of request to the window.
    pub(super) requests: Outbox,
    pub(super) accumulator: Accumulator,
    pub(super) rasterizer: Rasterizer,
}

#[derive(Default)]
pub(super) struct Rooms {
    pub options: Option<OnlineOptions>,
    pub visit: Option<Visit>,
    pub error: Option<String>,
    /// The world is one that a host made, and so are the saves in it.
    pub was_guest: bool,
    pub partings: Partings,
    pub tries: Tries,
    /// Guests may still be using them.
    pub own_relays: Vec<Box<dyn OwnRelay>>,
}

#[derive(Default)]
pub(super) struct Printed(RefCell<Vec<String>>);

impl Log for Printed {
    fn print(&self, line: &dyn Display) -> Result<(), Fault> {
        self.say(line);
        Ok(())
    }

    fn say(&self, line: &dyn Display) {
        self.0.borrow_mut().push(line.to_string());
    }
}

impl Game {
    pub(super) fn new(
        session: Session,
        printed: Rc<Printed>,
        saves: Option<SaveFolder>,
        memory: Option<Rc<Memory>>,
        replay: Option<Rc<replay::Replay>>,
    ) -> Self {
        let mut outputs = Outputs::new(printed.clone());
        (outputs.saves, outputs.messages, outputs.for_window) =
            (saves, Some(Vec::new()), Some(Outbox::new()));
        let (speaker, requests, accumulator, rasterizer) = Default::default();
        Self {
            seats: Seats::new(&session.game().config),
            is_behind_devices: replay.is_some(),
            session,
            printed,
            outputs,
            memory,
            playback: replay.map(Playback::from),
            rooms: Rooms::default(),
            speaker,
            requests,
            accumulator,
            rasterizer,
        }
    }

    /// Fails, when all is delivered, if one of the program's effects did.
    pub(super) fn deliver(&mut self, outbox: Outbox) -> Result<(), Fault> {
        self.outputs.deliver_from(self.session.game(), outbox)?;
        self.follow_up()
    }

    fn follow_up(&mut self) -> Result<(), Fault> {
        for effect in self.outputs.for_window.iter_mut().flat_map(std::mem::take) {
            match effect {
                Effect::Sound(command) => self.speaker.apply(command),
                Effect::Restarted => self.speaker.stop_effects(),
                request => {
                    self.requests.retain(|earlier| match (earlier, &request) {
                        (Effect::Rumble { player, .. }, Effect::Rumble { player: new, .. }) => player != new,
                        _ => std::mem::discriminant(earlier) != std::mem::discriminant(&request),
                    });
                    self.requests.push(request);
                }
            }
        }
        let first = self.outputs.failed_calls.drain(..).next();
        first.map_or(Ok(()), |problem| Err(self.session.game().blame("", problem)))
    }

    pub(super) fn check_replay(&mut self) -> Result<(), Fault> {
        self.outputs.check_playback(&self.session, self.playback.as_ref())
    }

    pub(super) fn step_once(&mut self) -> Result<(), Fault> {
        self.session.game().cancel().check()?;
        if self.visit().is_some() {
            let problem = Problem::new("a game in a room takes its steps at the room's pace");
            return Err(Fault::usage(problem.hint("call `advance` in each frame")));
        }
        match self.outputs.step(&mut self.session, self.playback.as_ref()) {
            Ok(()) => self.follow_up().map(|()| self.act_on_room_requests()),
            Err(StepError::After(fault)) => self.follow_up().and(Err(fault)),
            Err(StepError::Failed(fault)) => {
                self.outputs.print_before(&fault);
                Err(fault)
            }
        }
    }

    /// As `give`, for events that a room may refuse.
    fn try_to_give(&mut self, events: Vec<Event>) -> Result<(), Error> {
        if let Some(visit) = self.visit() {
            return events.into_iter().try_for_each(|event| visit.peer.give(event)).map_err(Error::usage);
        }
        self.give(events);
        Ok(())
    }

    pub(super) fn give(&mut self, events: impl IntoIterator<Item = Event>) {
        if let Some(visit) = self.visit() {
            return events.into_iter().for_each(|event| visit.peer.give_from_device(event));
        }
        if self.playback.take().is_some() {
            self.session.drop_scheduled_input();
        }
        for event in events {
            self.session.input(event);
        }
    }

    fn read<T: DeserializeOwned>(&self, value: &Value, root: &str) -> Result<T, Fault> {
        value.to_rust(root, self.session.game().language().first_index).map_err(Fault::usage)
    }

    /// Gives the next step an event, such as `"down right"`, `"join 2"` or `"player 2 press space"`. After a seek into
    /// the past, or in a replay, this drops the input that came later.
    ///
    /// # Errors
    /// If the event is malformed, or names an unknown input.
    pub fn input(&mut self, event: &str) -> Result<(), Error> {
        let events = self.session.read_event(event).map_err(Error::usage)?;
        self.try_to_give(events)
    }

    /// Gives the next step a message for `on_message`. It is input, as in [`Game::input`], and travels as JSON.
    ///
    /// # Errors
    /// If JSON cannot hold it, or it is too large or too deep. Then nothing changes.
    pub fn send(&mut self, message: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        let json = serde_json::to_string(message)
            .map_err(|error| Problem::new(format!("the message is not JSON: {error}")));
        let message = json.and_then(|json| Message::parse(&json)).map_err(Error::usage)?;
        self.try_to_give(vec![Event::Message(message)])
    }

    /// Forgets the input and messages of every step after this one. A step that failed keeps its input for the next
    /// try, which suits a fix and a [`Game::reload`]; this lets the game go on without it.
    pub fn drop_input(&mut self) {
        (self.playback, self.is_behind_devices) = (None, true);
        self.session.drop_scheduled_input();
    }

    /// Runs `ticks` steps, or fewer if the game stops.
    ///
    /// # Errors
    /// On a script error, or once cancelled. The game stays at the last step that succeeded. Also after a step in which
    /// one of your effects failed, or which differs from the replay that is playing.
    pub fn step(&mut self, ticks: u64) -> Result<(), Error> {
        self.accumulator = Accumulator::default();
        on_deep_stack(|| {
            for _ in 0..ticks {
                if self.has_stopped() {
                    break;
                }
                self.step_once()?;
            }
            Ok(())
        })
    }

    /// Goes back or forward to `tick`, on the input given so far. Nothing is printed, sent or played on the way.
    ///
    /// # Errors
    /// On a script error, or if `tick` is no longer in the history, which leave the game where it was. Also once
    /// cancelled, and if the world there differs from the replay that is playing.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        on_deep_stack(|| {
            self.check_not_guest()?;
            self.session.seek(tick)?;
            self.accumulator = Accumulator::default();
            self.is_behind_devices = true;
            self.speaker.stop_effects();
            self.session.game().cancel().check().and(self.check_replay())
        })
    }

    /// Steps since the game was loaded.
    pub fn tick(&self) -> u64 {
        self.session.tick()
    }

    /// Whether `stop_when` or `app.quit` has ended the game.
    pub fn has_stopped(&self) -> bool {
        self.session.now().sim.run.stopped
    }

    /// The world, as `--print-world` gives it.
    ///
    /// # Errors
    /// If the world is too large to write out.
    pub fn world(&self) -> Result<serde_json::Value, Error> {
        on_deep_stack(|| {
            let json = self.session.world_json()?;
            exact::parse(json.as_bytes()).map_err(|error| Fault::usage(Problem::new(error.to_string())))
        })
    }

    /// The world, as your own type. An empty Lua table reads as either a map or a list.
    ///
    /// # Errors
    /// If it does not fit the type, with the path to what does not, or is too large to write out.
    pub fn world_as<T: DeserializeOwned>(&self) -> Result<T, Error> {
        on_deep_stack(|| self.read(&self.session.game().exact(&self.session.now().world)?, "world"))
    }

    /// What the game has saved as `name`, if anything.
    ///
    /// # Errors
    /// As [`Game::world_as`].
    pub fn saved<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        on_deep_stack(|| {
            self.session.now().sim.saves.get(name).map(|value| self.read(value, name)).transpose()
        })
    }

    /// The value of an expression in the game's language, with `world` in scope. It can change nothing.
    ///
    /// # Errors
    /// If the expression fails, or its value does not fit the type.
    pub fn eval<T: DeserializeOwned>(&mut self, code: &str) -> Result<T, Error> {
        on_deep_stack(|| {
            let (value, outbox) =
                self.session.game().eval(self.session.now(), code).map_err(Fault::failure)?;
            self.deliver(outbox)?;
            self.read(&value, "result")
        })
    }

    /// The lines that the game has printed since the last call, with any warnings.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.printed.0.take()
    }

    /// What the game has sent with `app.send` since the last call.
    ///
    /// # Errors
    /// If one does not fit the type. Then none is taken, and `serde_json::Value` fits them all.
    pub fn take_messages<T: DeserializeOwned>(&mut self) -> Result<Vec<T>, Error> {
        let waiting = self.outputs.messages.iter().flatten();
        let messages = on_deep_stack(|| waiting.map(|message| self.read(message, "message")).collect())?;
        self.outputs.messages = Some(Vec::new());
        Ok(messages)
    }

    /// Swaps in the game's files as they are now, and keeps the world. It ends a replay's checks.
    ///
    /// # Errors
    /// If the new code does not load, or fails in `init` or `on_reload`. Then the old code goes on.
    pub fn reload(&mut self) -> Result<(), Error> {
        on_deep_stack(|| {
            self.check_not_guest().and_then(|()| self.settle_room())?;
            let (assets, stale) = self.session.newest().assets().refreshed();
            let outbox = self.session.reload(Rc::new(assets))?;
            for problem in stale {
                self.printed.say(&format_args!("{}\nThe old version is still in use.", problem.message));
            }
            self.playback = None;
            self.follow_seating();
            self.outputs.note_code(self.session.newest());
            self.speaker.refresh_music(self.session.game().assets());
            self.deliver(outbox)
        })
    }

    /// Adds or replaces a file of a game that was loaded from memory, for the next [`Game::reload`].
    ///
    /// # Errors
    /// If the game is not from memory, the path leaves it, or the file is too large.
    pub fn write_file(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let refusal = || Problem::new("this game was not loaded from memory").hint("change its file on disk");
        self.memory
            .as_ref()
            .ok_or_else(refusal)
            .and_then(|memory| memory.write(path, bytes.as_ref()))
            .map_err(Error::usage)
    }

    /// A replay from the start, or from the last reload, to the present tick.
    ///
    /// # Errors
    /// If the world is too large to write out.
    pub fn recording(&self) -> Result<Replay, Error> {
        on_deep_stack(|| Ok(Replay { contents: self.session.replay(self.tick())?.into(), file: None }))
    }

    /// Runs `on_quit`, which dropping a game does not. What that prints or sends can still be taken.
    ///
    /// # Errors
    /// On a script error, or if a save could not be written.
    pub fn quit(&mut self) -> Result<(), Error> {
        on_deep_stack(|| {
            let mut outbox = self.session.game().quit(self.session.now())?;
            if let Some(visit) = self.visit() {
                outbox = visit.peer.own_effects(outbox);
            }
            self.deliver(outbox)?;
            self.leave();
            self.outputs.retry_saves().map_or(Ok(()), |problem| Err(Fault::usage(problem)))
        })
    }

    /// Draws the present tick at the game's logical size, and saves it as a PNG.
    ///
    /// # Errors
    /// On a script error in `draw`, or if the file cannot be written.
    pub fn screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        on_deep_stack(|| {
            write_png(&Desktop, path.as_ref(), &self.session.game().picture(self.session.now())?)
                .map_err(Fault::usage)
        })
    }
}
