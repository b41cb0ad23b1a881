//! A page's one game, from its files to its end.

use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

use gamehost_bindings::LANGUAGES;
use gamehost_engine::assets::Memory;
use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::extras;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::{LoadOptions, Location, Runtime, Script};
use gamehost_engine::online::Received;
use gamehost_engine::timeline::replay::Replay;
use gamehost_host::control::{Control, respond};
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::log::Log;
use gamehost_host::run::{Run, RunOptions};
use gamehost_host::screen::Screen;
use serde_json::Value as Json;

use crate::canvas::SharedCanvas;
use crate::clock::time_limit;
use crate::network::Sockets;
use crate::page::{Console, send};
use crate::protocol::{How, Notice, Request, Room, Saving, Start};
use crate::storage::{self, Browser};

/// `pack` looks for this, to tell which release a runtime is of.
pub const BUILD_MARK: &str = concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " web;");

pub type Load = fn(&Runtime) -> Result<Box<dyn Script>, Fault>;

pub struct Player {
    load: Load,
    pub files: Rc<Memory>,
    replay: Option<Rc<Replay>>,
    canvas: SharedCanvas,
    sockets: Rc<Sockets>,
    playing: Option<Playing>,
    has_ended: bool,
}

struct Playing {
    frames: FrameLoop<'static>,
    to_game: Sender<Json>,
    from_game: Receiver<Json>,
    /// Requests come by `Request::Call`, but `Control` would quit if its own line closed.
    _control_line: Sender<Vec<u8>>,
    saving: Option<Saving>,
    room: Option<Room>,
    /// The saves that were written for `Request::Suspend`.
    saved_early: Vec<String>,
}

impl Player {
    pub fn new(load: Load) -> Self {
        let (files, replay, canvas, sockets, playing, has_ended) = Default::default();
        Self { load, files, replay, canvas, sockets, playing, has_ended }
    }

    pub fn frames(&mut self) -> Option<&mut FrameLoop<'static>> {
        self.playing.as_mut().map(|playing| &mut playing.frames)
    }

    /// `report` may tell the page more of a game that has started.
    pub fn handle(&mut self, request: Request, bytes: &[u8], report: &mut dyn FnMut(&FrameLoop<'_>)) {
        if self.has_ended {
            return;
        }
        let outcome = self.perform(request, bytes);
        let status = match (outcome, &mut self.playing) {
            (Ok(true), _) => None,
            (Ok(false), playing) => {
                Some(playing.as_mut().map_or(0, |playing| playing.frames.run_mut().finish()))
            }
            (Err(fault), _) => {
                Console.say(&fault);
                Some(fault.exit_status())
            }
        };
        self.canvas.0.borrow_mut().speaker.flush();
        if let Some(playing) = &mut self.playing {
            playing.report_room(&self.sockets);
            playing.report();
            report(&playing.frames);
        }
        if let Some(status) = status {
            self.has_ended = true;
            send(Notice::Ended { status });
        }
    }

    /// Says whether the game goes on.
    fn perform(&mut self, request: Request, bytes: &[u8]) -> Result<bool, Fault> {
        match (request, &mut self.playing) {
            (Request::Stored { path }, _) => storage::restore(&path, bytes),
            (Request::File { path }, _) => self.files.write(&path, bytes).map_err(Fault::usage)?,
            (Request::Replay {}, _) => {
                let blame = |(line, problem)| Fault::in_file(Path::new("replay"), Some(line), problem);
                self.replay = Some(Replay::parse(bytes).map_err(blame)?.into());
            }
            (Request::Start(start), None) => self.playing = Some(self.start(start, bytes)?),
            (Request::Context { is_there }, _) => self.canvas.0.borrow_mut().set_context(is_there),
            (Request::Music { track }, _) => self.canvas.0.borrow_mut().speaker.send_more_music(track),
            (Request::Frame { size, density, events, is_fullscreen }, Some(playing)) => {
                self.canvas.0.borrow_mut().density = density;
                let is_due = self.canvas.0.borrow_mut().begin_frame(size, &events, is_fullscreen);
                return Ok(!is_due || (playing.frames.frame() && !playing.has_lost_its_game()));
            }
            (Request::Suspend {}, Some(playing)) => {
                self.canvas.0.borrow_mut().set_hidden(true);
                playing.saved_early.extend(playing.frames.run_mut().save_as_if_quitting());
            }
            (Request::Wake {}, Some(playing)) => {
                self.canvas.0.borrow_mut().set_hidden(false);
                playing.frames.run_mut().take_back_saves(std::mem::take(&mut playing.saved_early));
                playing.frames.forget_last_frame();
            }
            (Request::Call { line }, Some(playing)) => {
                let (response, should_quit) = respond(playing.frames.run_mut(), line.as_bytes());
                send(Notice::Response { line: &response.unwrap_or_default() });
                return Ok(!should_quit);
            }
            (Request::Message { json }, Some(playing)) => match serde_json::from_str(&json) {
                Ok(message) => drop(playing.to_game.send(message)),
                Err(error) => Console.say(&format_args!("gamehost: a message was refused: {error}")),
            },
            (Request::Opened { socket }, _) => self.sockets.hear(socket, Received::Opened),
            (Request::Received { socket }, _) => self.sockets.hear(socket, Received::Message(bytes.to_vec())),
            (Request::Closed { socket, reason }, _) => self.sockets.hear(socket, Received::Closed(reason)),
            (Request::Close { may_return }, playing) => {
                let is_guest = playing.as_ref().is_some_and(|playing| playing.frames.run().is_guest());
                if may_return && is_guest {
                    self.sockets.ask_to_keep_seat();
                }
                return Ok(false);
            }
            _ => {}
        }
        Ok(true)
    }

    fn location(&self, start: &Start, pack: &[u8]) -> Result<Location, Fault> {
        if let Some(main) = &start.main {
            return Location::new(self.files.clone(), main, &start.name, LANGUAGES);
        }
        if start.entry.as_ref().is_some_and(|entry| entry.how == How::Download) {
            // The room says what the game is.
            return Location::new(self.files.clone(), "main.lua", "gamehost", LANGUAGES);
        }
        let cut_short = || Problem::new("the packed game is damaged").hint("load the page again");
        let pack = Pack::from_bytes(pack.to_vec())
            .and_then(|pack| pack.ok_or_else(cut_short))
            .map_err(Fault::usage)?;
        let (main, name) = (pack.main().to_owned(), pack.name().to_owned());
        Location::new(Rc::new(pack), &main, &name, LANGUAGES)
    }

    fn start(&mut self, start: Start, pack: &[u8]) -> Result<Playing, Fault> {
        if start.entry.is_some() && !extras::are_linked() {
            return Err(Fault::usage(extras::missing()));
        }
        let load_options = LoadOptions::new(self.location(&start, pack)?, Rc::new(self.load), time_limit());
        let ((to_game, inbox), (outbox, from_game), (control_line, lines)) =
            (channel(), channel(), channel());
        let options = RunOptions {
            has_window: true,
            seed: start.seed.as_deref().map(seed).transpose()?,
            inbox: Some(inbox),
            outbox: Some(outbox),
            control: start.control,
            listens_while_paused: start.control,
            is_packed: start.main.is_none(),
            replay: self.replay.take(),
            online: extras::are_linked().then(|| self.sockets.options(start.entry)),
            ..RunOptions::default()
        };
        // A runtime plays one game, and the page drops the whole runtime after it.
        let run = Box::leak(Box::new(Run::new(&Browser, Rc::new(Console), load_options, options)));
        let screen = Box::leak(Box::new(self.canvas.clone()));
        if run.config().fullscreen {
            screen.apply(Effect::SetFullscreen(true));
        }
        let control = start.control.then(|| Control::open(run, lines));
        send(Notice::Started { build: BUILD_MARK });
        let frames = FrameLoop::new(run, screen, control);
        let (saving, room, saved_early) = Default::default();
        Ok(Playing { frames, to_game, from_game, _control_line: control_line, saving, room, saved_early })
    }
}

/// A negative seed is the same stream as in `rand.seed`.
fn seed(text: &str) -> Result<u64, Fault> {
    text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)).map_err(|_| {
        Fault::usage(
            Problem::new(format!("expected a whole number as the seed, got {}", quoted(text)))
                .hint("write it as in `?seed=7`"),
        )
    })
}

impl Playing {
    /// A joining page's room has ended, or never let it in. The page then says why, and offers to try again.
    fn has_lost_its_game(&self) -> bool {
        let run = self.frames.run();
        run.options.online.as_ref().is_some_and(|online| online.only_visits()) && run.visit().is_none()
    }

    fn report_room(&mut self, sockets: &Sockets) {
        let room = sockets.room_of(self.frames.run());
        if room != self.room {
            send(Notice::Room { room: room.as_ref() });
            self.room = room;
        }
    }

    fn report(&mut self) {
        self.frames.run_mut().pass_on_messages();
        for message in self.from_game.try_iter() {
            send(Notice::Message { message: &message });
        }
        let run = self.frames.run();
        // With no session too, since a save may be what stops `init`, and the player must be able to load another.
        let saving = run.save_folder().map(|folder| Saving {
            folder: folder.to_string_lossy().into_owned(),
            has_id: run.config().has_id,
            has_on_quit: run.session.as_ref().is_some_and(|session| session.newest().defines("on_quit")),
        });
        if let Some(saving) = saving.filter(|saving| self.saving.as_ref() != Some(saving)) {
            send(Notice::Saving(&saving));
            self.saving = Some(saving);
        }
    }
}
