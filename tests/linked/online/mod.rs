//! Rooms on simulated time.

mod coming_and_going;
mod effects;
mod guards;
mod hosting;
mod seeded;
mod sounds;

use std::rc::Rc;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::assets::Memory;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::{GameCode, LoadOptions, Location};
use gamehost_engine::online::simulation::{Machine, Member, Simulation};
use gamehost_engine::online::{Conditions, Hold};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::watchdog::time_limit;
use serde_json::Value as Json;

const BAD: Conditions = Conditions { lag: 0.15, jitter: 0.03, loss: 0.02 };
const SLOW: Conditions = Conditions { lag: 0.3, jitter: 0.0, loss: 0.0 };

fn party(language: &str) -> &'static str {
    if language == "lua" {
        include_str!("../../online/party.lua")
    } else {
        include_str!("../../online/party.rhai")
    }
}

fn load_options(language: &str, source: &str) -> (LoadOptions, Rc<Memory>) {
    let main = format!("game.{language}");
    let files = Rc::new(Memory::with([(main.as_str(), source.as_bytes())]).unwrap());
    let location = Location::new(files.clone(), &main, "game", LANGUAGES).unwrap();
    (LoadOptions::new(location, Rc::new(gamehost_bindings::load), time_limit(0)), files)
}

fn start(options: &LoadOptions) -> Session {
    let (game, _) = GameCode::load(options, options.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    Session::start(game, &Origin::Init { seed: 1, saves: CopyOnWrite::default() }).unwrap().0
}

fn member(conditions: Conditions) -> Member {
    Member { conditions, downloads: true, ..Member::default() }
}

struct Room {
    simulation: Simulation,
    files: Rc<Memory>,
    language: &'static str,
}

impl Room {
    /// With a machine for each of `networks`, the host's first, who all join in step 1.
    fn open(language: &'static str, source: &str, networks: &[Conditions]) -> Self {
        Self::of(language, source, networks.iter().map(|network| member(*network)).collect(), 1)
    }

    fn of(language: &'static str, source: &str, mut members: Vec<Member>, seed: u64) -> Self {
        let (options, files) = load_options(language, source);
        let seated = members.iter().filter(|member| !member.watches).count() as u8;
        let simulation = Simulation::host(start(&options), LANGUAGES, seated, members.remove(0), seed);
        let mut room = Self { simulation, files, language };
        // One at a time, so that each machine's place is its player's number less one.
        for member in members {
            let (round_trip, place) = (member.conditions.lag, room.simulation.join(member));
            room.until(|it| it.machines[place].peer.is_playing());
            room.pass(round_trip + 0.1);
        }
        room
    }

    #[track_caller]
    fn until(&mut self, is_done: impl FnMut(&Simulation) -> bool) {
        self.simulation.run_until(is_done).unwrap_or_else(|fault| panic!("{fault}"));
    }

    #[track_caller]
    fn pass(&mut self, seconds: f64) {
        let end = self.simulation.now() + seconds;
        while self.simulation.now() < end {
            self.simulation.frame().unwrap_or_else(|fault| panic!("{fault}"));
        }
    }

    #[track_caller]
    fn agree(&mut self) {
        self.simulation.compare().unwrap_or_else(|fault| panic!("{fault}"));
    }

    fn machine(&mut self, place: usize) -> &mut Machine {
        &mut self.simulation.machines[place]
    }

    fn give(&mut self, place: usize, line: &str) {
        for event in Event::parse(line, &Actions::new()).unwrap() {
            self.machine(place).peer.give(event).unwrap();
        }
    }

    fn session(&mut self, place: usize) -> &mut Session {
        self.machine(place).session.as_mut().unwrap()
    }

    /// The last that is confirmed there.
    fn world(&mut self, place: usize) -> Json {
        serde_json::from_str(&self.session(place).world_json().unwrap()).unwrap()
    }

    /// The one that is drawn there.
    fn shown(&mut self, place: usize) -> Json {
        let Machine { peer, session: Some(session), .. } = self.machine(place) else { panic!("no session") };
        serde_json::from_str(&session.game().json(&peer.shown(session).world).unwrap()).unwrap()
    }

    /// What `describe` makes of each effect that a machine has had since the last call.
    fn effects(&mut self, place: usize, describe: impl Fn(Effect) -> Option<String>) -> Vec<String> {
        std::mem::take(&mut self.machine(place).outbox).into_iter().filter_map(describe).collect()
    }

    fn settle(&mut self, hold: Hold) {
        self.machine(0).peer.hold(Some(hold));
        self.until(|it| it.machines[0].peer.is_settled());
    }

    /// As saving a file does.
    fn reload(&mut self, source: &str) {
        self.settle(Hold::Loading);
        self.files.write(&format!("game.{}", self.language), source.as_bytes()).unwrap();
        let session = self.session(0);
        session.reload(Rc::new(session.newest().assets().refreshed().0)).unwrap();
        self.machine(0).peer.hold(None);
    }
}
