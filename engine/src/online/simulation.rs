//! A whole room in one process, on simulated time, for tests, playtests and the benchmark.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::difference::{Side, difference};
use super::peer::{Dial, ListFiles, News, Peer, PeerOptions};
use super::protocol::{Hello, Hold};
use super::room::{ConnectionId, Outgoing, Room};
use super::socket::{Conditions, Received, Socket};
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::outbox::Outbox;
use crate::game::{GameCode, Languages, LoadOptions};
use crate::sim::Saves;
use crate::timeline::Session;

/// The longest that it waits for machines to catch up with each other.
const PATIENCE_SECONDS: f64 = 120.0;
/// Messages are moved this many times in a frame.
const TURNS_A_FRAME: u32 = 4;

/// The relay, and what is waiting for each connection.
struct Relay {
    room: Room,
    inboxes: BTreeMap<ConnectionId, VecDeque<Received>>,
    connections: ConnectionId,
}

impl Relay {
    fn deliver(&mut self) {
        for (connection, outgoing) in self.room.take_outgoing() {
            let received = match outgoing {
                Outgoing::Message(bytes) => Received::Message(bytes),
                Outgoing::Close => Received::Closed("the relay closed it".to_owned()),
            };
            self.inboxes.entry(connection).and_modify(|inbox| inbox.push_back(received));
        }
    }
}

struct Wire {
    relay: Rc<RefCell<Relay>>,
    connection: ConnectionId,
    has_greeted: bool,
    now: Rc<Cell<f64>>,
    is_cut: Rc<Cell<bool>>,
}

impl Socket for Wire {
    fn send(&mut self, message: Vec<u8>, _: f64) {
        let (relay, now) = (&mut *self.relay.borrow_mut(), self.now.get());
        if self.is_cut.get() {
            return;
        }
        match std::mem::replace(&mut self.has_greeted, true) {
            true => relay.room.receive(self.connection, &message, now),
            false => Hello::read(&message)
                .into_iter()
                .for_each(|hello| relay.room.admit(self.connection, hello, now)),
        }
        relay.deliver();
    }

    fn receive(&mut self, _: f64) -> Option<Received> {
        if self.is_cut.get() {
            return Some(Received::Closed("the network is down".to_owned()));
        }
        self.relay.borrow_mut().inboxes.get_mut(&self.connection)?.pop_front()
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let relay = &mut *self.relay.borrow_mut();
        relay.inboxes.remove(&self.connection);
        relay.room.disconnect(self.connection, self.now.get());
        relay.deliver();
    }
}

/// How a simulated machine takes part.
#[derive(Clone, Default)]
pub struct Member {
    pub conditions: Conditions,
    pub name: Option<Arc<str>>,
    pub watches: bool,
    /// A guest's own.
    pub saves: Saves,
    /// A guest gets the game's files from the room, where it would otherwise read those of the host.
    pub downloads: bool,
    /// It runs no tick after this.
    pub last_tick: Option<u64>,
}

pub struct Machine {
    pub peer: Peer,
    /// A guest has none until it has the room's world.
    pub session: Option<Session>,
    /// All that has been this machine's to do, for the caller to take.
    pub outbox: Outbox,
    /// While it is not, it is like a hidden tab.
    pub is_awake: bool,
    is_cut: Rc<Cell<bool>>,
}

impl Machine {
    /// The last that is confirmed here.
    pub fn tick(&self) -> u64 {
        self.session.as_ref().map_or(0, Session::tick)
    }

    /// While it is down, its connection ends, and no new one opens.
    pub fn set_network(&self, is_up: bool) {
        self.is_cut.set(!is_up);
    }
}

/// Is told of each piece of news, with the place of the machine whose it is.
pub type Observer<'a> = dyn FnMut(usize, &Machine, &News) + 'a;

pub struct Simulation {
    /// The host is the first.
    pub machines: Vec<Machine>,
    /// Of every machine's display.
    pub frames_a_second: f64,
    relay: Rc<RefCell<Relay>>,
    now: Rc<Cell<f64>>,
    load: LoadOptions,
    languages: Languages,
    seed: u64,
}

impl Simulation {
    /// Opens a room on `session`, whose step 1 waits for `awaited` players. The seed is the network's. The host shares
    /// the files that its game has read so far.
    pub fn host(session: Session, languages: Languages, awaited: u8, host: Member, seed: u64) -> Self {
        let read_so_far = |game: &GameCode| {
            Ok(game.assets().hashes().into_iter().map(|(path, _)| path).collect::<BTreeSet<_>>())
        };
        Self::host_sharing(session, languages, awaited, host, seed, Box::new(read_so_far))
    }

    pub fn host_sharing(
        session: Session,
        languages: Languages,
        awaited: u8,
        host: Member,
        seed: u64,
        files: ListFiles,
    ) -> Self {
        let relay = Relay { room: Room::new(0.0), inboxes: BTreeMap::new(), connections: 0 };
        let mut simulation = Self {
            machines: Vec::new(),
            frames_a_second: session.now().sim.clock.rate(),
            relay: Rc::new(RefCell::new(relay)),
            now: Rc::default(),
            load: session.game().options.clone(),
            languages,
            seed,
        };
        simulation.add(host, Some((session, files)), awaited);
        // A link works only once its room is open, whichever machine's network is quicker.
        while simulation.relay.borrow().room.machines() == 0 && simulation.now() < PATIENCE_SECONDS {
            simulation.pass_time(1.0 / simulation.frames_a_second);
        }
        simulation
    }

    /// Gives the new machine's place in `machines`.
    pub fn join(&mut self, guest: Member) -> usize {
        self.add(guest, None, 0)
    }

    fn add(&mut self, member: Member, hosted: Option<(Session, ListFiles)>, awaited: u8) -> usize {
        let (place, is_cut) = (self.machines.len(), Rc::<Cell<bool>>::default());
        let (session, files) = hosted.unzip();
        let options = PeerOptions {
            token: place as u128,
            name: member.name,
            watches: member.watches,
            load: self.load.clone(),
            languages: self.languages,
            has_own_copy: !member.downloads,
            files,
            awaited,
            last_tick: member.last_tick,
        };
        let mut peer = Peer::new(self.dial(member.conditions, is_cut.clone()), options);
        if session.is_none() {
            let _ = peer.set_saves(member.saves);
        }
        self.machines.push(Machine { peer, session, outbox: Outbox::new(), is_awake: true, is_cut });
        place
    }

    fn dial(&self, conditions: Conditions, is_cut: Rc<Cell<bool>>) -> Dial {
        let (relay, now, seed) = (self.relay.clone(), self.now.clone(), self.seed);
        Box::new(move || {
            let connection = relay.borrow().connections;
            relay.borrow_mut().connections += 1;
            relay.borrow_mut().inboxes.insert(connection, [Received::Opened].into());
            let wire = Wire {
                relay: relay.clone(),
                connection,
                has_greeted: false,
                now: now.clone(),
                is_cut: is_cut.clone(),
            };
            conditions.worsen(Box::new(wire), seed.wrapping_mul(1000).wrapping_add(connection))
        })
    }

    /// In seconds.
    pub fn now(&self) -> f64 {
        self.now.get()
    }

    /// Sends `bytes` to the room on a connection of its own, and gives what comes back by the time they are all read.
    pub fn send_raw(&mut self, messages: impl IntoIterator<Item = Vec<u8>>) -> Vec<Received> {
        let mut socket = self.dial(Conditions::default(), Rc::default())();
        messages.into_iter().for_each(|message| socket.send(message, self.now()));
        std::iter::from_fn(|| socket.receive(self.now())).collect()
    }

    fn pass_time(&mut self, seconds: f64) {
        for _ in 0..TURNS_A_FRAME {
            self.now.set(self.now() + seconds / f64::from(TURNS_A_FRAME));
            self.relay.borrow_mut().room.advance(self.now());
            self.relay.borrow_mut().deliver();
            self.machines
                .iter_mut()
                .filter(|machine| machine.is_awake)
                .for_each(|it| it.peer.poll(self.now.get()));
        }
    }

    /// One frame on every machine. It fails with the first error, or difference between machines, that any meets.
    pub fn frame(&mut self) -> Result<(), Fault> {
        let mut first = None;
        self.observe_frame(&mut |_, _, news| {
            if let News::Failed(fault) | News::Difference(fault) | News::Ended(fault) = news {
                first.get_or_insert_with(|| fault.clone());
            }
        });
        first.map_or(Ok(()), Err)
    }

    pub fn observe_frame(&mut self, observer: &mut Observer<'_>) {
        self.pass_time(1.0 / self.frames_a_second);
        let now = self.now();
        for (place, machine) in self.machines.iter_mut().enumerate().filter(|(_, machine)| machine.is_awake) {
            while let Some(news) = machine.peer.next(&mut machine.session, now) {
                observer(place, machine, &news);
                match news {
                    News::Stepped(outbox) | News::World { outbox, .. } => machine.outbox.extend(outbox),
                    // As a host's window does, until its author has mended the error.
                    News::Failed(_) => machine.peer.hold(Some(Hold::Failed)),
                    _ => {}
                }
            }
            if let Some(session) = &machine.session {
                let steps = (session.now().sim.clock.rate() / self.frames_a_second) as u64;
                machine.outbox.extend(machine.peer.predict(session, steps, now));
            }
        }
    }

    /// Runs frames until `is_done`. It fails as `frame` does, or if that takes minutes.
    pub fn run_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) -> Result<(), Fault> {
        let (mut since, mut tick) = (self.now(), self.machines[0].tick());
        while !is_done(self) {
            self.load.time_limit.cancel.check()?;
            self.frame()?;
            if std::mem::replace(&mut tick, self.machines[0].tick()) != tick {
                since = self.now();
            } else if self.now() - since > PATIENCE_SECONDS {
                return Err(Fault::failure(Problem::new(format!(
                    "the simulated room has stalled at tick {tick}"
                ))));
            }
        }
        Ok(())
    }

    /// Holds the room until every machine that is still in it has the host's tick, and then lets it go on. A room
    /// compares checksums only now and then, so this fails if their worlds differ there.
    pub fn compare(&mut self) -> Result<(), Fault> {
        self.machines[0].peer.hold(Some(Hold::Paused));
        self.run_until(|simulation| {
            let (host, tick) = (&simulation.machines[0], simulation.machines[0].tick());
            let has_stopped = host.session.as_ref().is_some_and(|session| session.now().sim.run.stopped);
            let has_arrived =
                |it: &Machine| it.peer.has_ended() || (it.peer.is_playing() && it.tick() == tick);
            (host.peer.is_settled() || host.peer.is_done(tick) || has_stopped)
                && simulation.machines.iter().all(has_arrived)
        })?;
        self.machines[0].peer.hold(None);
        let mut sessions =
            self.machines.iter().filter(|it| !it.peer.has_ended()).filter_map(|it| it.session.as_ref());
        let Some(host) = sessions.next() else { return Ok(()) };
        let (world, state) = (host.world()?, host.now().sim.hashes());
        for guest in sessions {
            let sides = [
                Side { place: "at the host", world: &world, state: &state },
                Side { place: "at a guest", world: &guest.world()?, state: &guest.now().sim.hashes() },
            ];
            if let Some(difference) = difference(sides, host.game().language().first_index) {
                let message = format!("two machines parted by tick {}: {difference}", host.tick());
                return Err(host
                    .game()
                    .blame("", Problem::new(message).hint("look for state outside the world")));
            }
        }
        Ok(())
    }
}
