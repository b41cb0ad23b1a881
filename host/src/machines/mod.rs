//! Several players for a check, a playtest or a test, each at a simulated machine.
//!
//! The caller keeps an ordinary session, and steps it on the events that the room has confirmed. So it has worlds,
//! effects and a replay as it would offline, and every machine must agree with it.

mod agreement;

use std::collections::BTreeMap;
use std::rc::Rc;

use agreement::Agreement;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::PLAYERS;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::Languages;
use gamehost_engine::game::config::Config;
use gamehost_engine::online::simulation::{Machine, Member, Simulation};
use gamehost_engine::online::{Conditions, News};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;

/// In simulated seconds, for a tick to be confirmed.
const PATIENCE: f64 = 120.0;
const HOST: usize = 0;

#[derive(Clone, Copy)]
pub struct Network {
    /// By default, as many as the game takes, or two if it has no `config.players`.
    pub players: Option<u8>,
    /// The round trip, in seconds.
    pub lag: f64,
    pub languages: Languages,
}

impl Network {
    pub fn count(&self, config: &Config) -> Result<u8> {
        let count = self.players.or(config.players).unwrap_or(2);
        check_players(count, config).and(Ok(count))
    }
}

pub fn check_players(count: u8, config: &Config) -> Result<()> {
    match config.players.unwrap_or(PLAYERS) {
        most if (1..=most).contains(&count) => Ok(()),
        most => Err(Problem::new(format!("the game takes from 1 to {most} players, not {count}"))
            .hint("ask for another number, or change `config.players`")),
    }
}

/// Why the machines cannot go past a tick.
struct Failure {
    tick: u64,
    fault: Fault,
}

pub struct Machines {
    room: Simulation,
    /// Each guest's machine, by the player that the caller knows them as. Any other player is at the host's.
    guests: BTreeMap<u8, usize>,
    /// Those who are to be there from the start, until the room has opened.
    awaited: Option<Vec<u8>>,
    /// What has been given since the last step.
    given: Vec<Event>,
    conditions: Conditions,
    /// The events of the ticks that the host has run, and the caller has not.
    confirmed: BTreeMap<u64, Vec<Event>>,
    agreement: Agreement,
    failure: Option<Failure>,
}

impl Machines {
    /// `host` is another session of the caller's game, at the same moment. Players 1 to `players` are there from the start.
    pub fn new(host: Session, players: u8, network: Network) -> Self {
        let conditions = Conditions { lag: network.lag, ..Conditions::default() };
        let awaited = (2..=players).filter(|player| !host.now().sim.players.is_present(*player)).collect();
        Self {
            room: Simulation::host(
                host,
                network.languages,
                players,
                Member { conditions, ..Member::default() },
                0,
            ),
            guests: BTreeMap::new(),
            awaited: Some(awaited),
            given: Vec::new(),
            conditions,
            confirmed: BTreeMap::new(),
            agreement: Agreement::default(),
            failure: None,
        }
    }

    /// Its player's machine sends it now, so it counts as much later as the lag makes it. `join` and `leave` start and
    /// close a machine.
    pub fn give(&mut self, event: Event) -> Result<()> {
        self.room.machines[HOST].peer.check(&event)?;
        self.given.push(event);
        Ok(())
    }

    /// Runs the room until it has confirmed the next step of `session`, and gives that step its events. If the step fails
    /// at the host, it is left to fail in `session`, which can explain it.
    pub fn prepare_step(&mut self, session: &mut Session) -> Result<(), Fault> {
        self.open()?;
        for event in std::mem::take(&mut self.given) {
            self.send(event).map_err(Fault::failure)?;
        }
        let tick = session.tick() + 1;
        self.run_until(|machines| {
            let mut guests = machines.guests.values().map(|place| &machines.room.machines[*place]);
            let has_arrived = guests.all(|guest| !guest.peer.is_playing() || guest.tick() >= tick);
            machines.confirmed.contains_key(&tick) && (has_arrived || machines.failure.is_some())
        })?;
        self.confirmed.remove(&tick).into_iter().flatten().for_each(|event| session.input(event));
        Ok(())
    }

    /// After that step. It fails if any machine has failed by then, or has had another world.
    pub fn check_step(&mut self, session: &Session) -> Result<(), Fault> {
        if let Some(failure) = self.failure.as_ref().filter(|failure| failure.tick <= session.tick()) {
            return Err(failure.fault.clone());
        }
        self.agreement.add(session, "offline")?;
        self.agreement.forget_through(session.tick());
        Ok(())
    }

    /// One at a time, so that each gets the number that it is known by.
    fn open(&mut self) -> Result<(), Fault> {
        let Some(awaited) = self.awaited.take() else { return Ok(()) };
        for player in [1].into_iter().chain(awaited) {
            let join =
                self.given.iter().find(|event| matches!(event, Event::Join(own, Some(_)) if *own == player));
            self.send(join.cloned().unwrap_or(Event::Join(player, None))).map_err(Fault::failure)?;
            let place = self.guests.get(&player).copied().unwrap_or(HOST);
            self.run_until(|machines| machines.room.machines[place].peer.is_playing())?;
        }
        let has_seat = |machine: &Machine| !machine.peer.seats().0.is_empty();
        self.run_until(|machines| machines.room.machines.iter().all(has_seat))
    }

    fn send(&mut self, event: Event) -> Result<()> {
        let (player, inner) = event.split();
        let host = &self.room.machines[HOST];
        let is_the_hosts = player == 1 || host.peer.seats().0.contains_key(&player);
        match (inner, self.guests.get(&player).copied()) {
            (Event::Join(_, name), None) if !is_the_hosts => {
                let guest = Member { conditions: self.conditions, name: name.clone(), ..Member::default() };
                self.guests.insert(player, self.room.join(guest));
            }
            (Event::Leave(_), Some(place)) => {
                let now = self.room.now();
                self.room.machines[place].peer.leave(now);
                self.room.machines[place].session = None;
                self.guests.remove(&player);
            }
            (_, Some(place)) => self.room.machines[place].peer.give(Event::of(1, event))?,
            (_, None) => self.room.machines[HOST].peer.give(event)?,
        }
        Ok(())
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<(), Fault> {
        let started = self.room.now();
        while !is_done(self) {
            let host = &self.room.machines[HOST];
            host.session.iter().try_for_each(|session| session.game().cancel().check())?;
            let waited = self.room.now() - started;
            if waited > PATIENCE + 2.0 / self.room.frames_a_second || host.peer.has_ended() {
                let stalled = || {
                    Fault::failure(Problem::new(format!(
                        "the simulated room has stalled at tick {}",
                        host.tick()
                    )))
                };
                return Err(self.failure.as_ref().map_or_else(stalled, |failure| failure.fault.clone()));
            }
            self.frame();
        }
        Ok(())
    }

    fn frame(&mut self) {
        let Self { room, guests, confirmed, agreement, failure, .. } = self;
        let name = |place: usize| match guests.iter().find(|(_, own)| **own == place) {
            Some((player, _)) => format!("at player {player}'s machine"),
            None => "at the host".to_owned(),
        };
        let mut fail = |tick: u64, fault: Fault| {
            if failure.as_ref().is_none_or(|first| tick < first.tick) {
                *failure = Some(Failure { tick, fault });
            }
        };
        room.observe_frame(&mut |place, machine, news| {
            let next = machine.tick() + 1;
            match (news, &machine.session) {
                (News::Stepped(_), Some(session)) => {
                    if place == HOST {
                        confirmed.insert(session.tick(), session.input_at(session.tick()).to_vec());
                    }
                    agreement.add(session, &name(place)).unwrap_or_else(|fault| fail(session.tick(), fault));
                }
                (News::Failed(fault), Some(session)) if place == HOST => {
                    confirmed.entry(next).or_insert_with(|| session.next_input().to_vec());
                    fail(next, fault.clone());
                }
                (News::Failed(fault) | News::Difference(fault) | News::Ended(fault), _) => {
                    fail(next, fault.clone())
                }
                _ => {}
            }
        });
        // Each draws what it predicts, for its own players.
        for (place, machine) in room.machines.iter_mut().enumerate() {
            machine.outbox.clear();
            let Some(session) = machine.session.as_ref().filter(|_| machine.peer.is_playing()) else {
                continue;
            };
            session.game().set_here(&Rc::new(machine.peer.here()));
            if let Err(fault) = session.game().draw(machine.peer.shown(session), 0.0, 1.0) {
                fail(session.tick(), fault.within(format_args!("drawing {}", name(place))));
            }
        }
    }
}
