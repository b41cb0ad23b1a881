//! What a peer does with each message from its room.

use super::connection::Arrival;
use super::effects::is_ours;
use super::{News, Peer, Slot, Stage, pace_of};
use crate::base::fault::Fault;
use crate::base::limits::{ROOM_BACKLOG_SECONDS, ROOM_MESSAGES_A_SECOND, ROOM_PREDICTION_SECONDS};
use crate::base::problem::Problem;
use crate::game::outbox::{Effect, Outbox};
use crate::online::packed::unpack;
use crate::online::protocol::{Generation, ToMachine, ToRelay};
use crate::online::snapshot::Snapshot;
use crate::sim::input::Event;
use crate::timeline::Session;

/// How long a guest whose step has failed waits for the host's to fail too, before it asks for the room's world.
const STUCK_SECONDS: f64 = 3.0;
/// No room sends more before a machine asks for a new world.
const INBOX_MESSAGES: usize = 200 * ROOM_MESSAGES_A_SECOND;

impl Peer {
    /// Takes in what has arrived. Then call `next` until it gives nothing, or time is short, and then `predict`.
    pub fn poll(&mut self, now: f64) {
        for _ in 0..INBOX_MESSAGES.saturating_sub(self.inbox.len()) {
            match self.connection.poll(now) {
                None => break,
                Some(Arrival::Message(message)) => self.receive(message, now),
                Some(end) => self.inbox.push_back(end),
            }
        }
        if self.stage != Stage::Connecting
            && let Some(ping) = self.timing.ping(now)
        {
            self.connection.send(&ping, now);
        }
    }

    /// Those that need not wait for the ticks before them are dealt with at once.
    fn receive(&mut self, message: ToMachine, now: f64) {
        match message {
            ToMachine::Pong { sent, at, round_trips } => {
                self.timing.pong(sent, at, now);
                self.round_trips = round_trips;
            }
            ToMachine::Fetch(spans) if self.is_host() => {
                self.connection.send(&ToRelay::Pieces(self.files.store.pieces(&spans)), now)
            }
            ToMachine::Pieces(pieces) => {
                self.files.is_fetching = false;
                if let Some(Arrival::Message(ToMachine::World { manifest, .. })) = self.inbox.front()
                    && self.files.store.add(manifest, pieces).is_err()
                {
                    self.inbox.push_front(Arrival::Ended(Problem::new("a file from the room is damaged")));
                }
            }
            other => {
                if let ToMachine::Ticks { quiet, .. } = other {
                    self.backlog += u64::from(quiet) + 1;
                }
                self.inbox.push_back(Arrival::Message(other));
            }
        }
    }

    /// Does the next thing that the room has said, such as one confirmed step.
    pub fn next(&mut self, slot: &mut dyn Slot, now: f64) -> Option<News> {
        if self.stage == Stage::Ended {
            return None;
        }
        let news =
            self.look_around(slot, now).transpose().or_else(|| self.read_inbox(slot, now).transpose())?;
        Some(news.unwrap_or_else(|fault| {
            self.leave(now);
            News::Ended(fault)
        }))
    }

    fn look_around(&mut self, slot: &mut dyn Slot, now: f64) -> Result<Option<News>, Fault> {
        if let Some(fault) = self.witness.conclude(now) {
            return Ok(Some(News::Difference(fault)));
        }
        let Some(session) = slot.get() else { return Ok(None) };
        let is_far_behind = self.backlog as f64 > ROOM_BACKLOG_SECONDS * pace_of(session).max(60.0)
            && self.options.last_tick.is_none_or(|last| last > session.tick() + 2 * self.backlog);
        match self.stage {
            Stage::Playing if is_far_behind && !self.has_moved(session) => self.ask(true, now),
            Stage::Stuck(since) if now - since > STUCK_SECONDS && self.timing.hold().is_none() => {
                self.ask(true, now)
            }
            _ => {}
        }
        self.lead(session, now)
    }

    fn ask(&mut self, has_world: bool, now: f64) {
        self.stage = Stage::Awaiting;
        self.connection.send(&ToRelay::Ask { has: self.files.digest().filter(|_| has_world) }, now);
    }

    fn read_inbox(&mut self, slot: &mut dyn Slot, now: f64) -> Result<Option<News>, Fault> {
        while let Some(arrival) = self.take_arrival(slot.get().as_deref(), now)? {
            let news = match arrival {
                Arrival::Message(message) => self.handle(message, slot, now)?,
                Arrival::Lost(why) => self.reconnect(&why, now),
                Arrival::Ended(problem) => return Err(Fault::failure(problem)),
            };
            if news.is_some() {
                return Ok(news);
            }
        }
        slot.get().map_or(Ok(None), |session| self.lead(session, now))
    }

    /// The next, unless it must wait. Ticks come one at a time.
    fn take_arrival(&mut self, session: Option<&Session>, now: f64) -> Result<Option<Arrival>, Fault> {
        let is_following =
            self.stage == Stage::Playing && session.is_some_and(|session| !self.has_moved(session));
        let is_done = session.is_some_and(|session| self.is_done(session.tick()));
        match self.inbox.pop_front() {
            Some(ticks @ Arrival::Message(ToMachine::Ticks { .. })) if is_following && is_done => {
                self.inbox.push_front(ticks);
                Ok(None)
            }
            Some(Arrival::Message(ToMachine::Ticks { quiet: quiet @ 1.., events, received }))
                if is_following =>
            {
                self.inbox.push_front(Arrival::Message(ToMachine::Ticks {
                    quiet: quiet - 1,
                    events,
                    received,
                }));
                Ok(Some(Arrival::Message(ToMachine::Ticks { quiet: 0, events: Vec::new(), received: 0 })))
            }
            Some(Arrival::Message(ToMachine::World { generation, manifest, snapshot })) => {
                let is_ready = self.gather(&manifest, now).map_err(Fault::failure)?;
                let world = Arrival::Message(ToMachine::World { generation, manifest, snapshot });
                if is_ready {
                    return Ok(Some(world));
                }
                self.stage = Stage::Awaiting;
                // Its files will never come, as the relay keeps only the newest.
                if !self.connection.is_open()
                    || self.inbox.iter().any(|it| matches!(it, Arrival::Message(ToMachine::World { .. })))
                {
                    return self.take_arrival(session, now);
                }
                self.inbox.push_front(world);
                Ok(None)
            }
            other => Ok(other),
        }
    }

    fn reconnect(&mut self, why: &str, now: f64) -> Option<News> {
        let stage = std::mem::replace(&mut self.stage, Stage::Connecting);
        self.mark = self.mark.filter(|_| stage != Stage::Starting);
        (self.timing, self.told_hold, self.files.is_fetching) = Default::default();
        self.input.lose_connection();
        self.connection.retry(now);
        (stage != Stage::Connecting)
            .then(|| News::Notice(format!("The connection is lost ({why}). Trying again")))
    }

    fn handle(&mut self, message: ToMachine, slot: &mut dyn Slot, now: f64) -> Result<Option<News>, Fault> {
        let has_moved = slot.get().is_some_and(|session| self.has_moved(session));
        let is_following = self.stage == Stage::Playing && !has_moved;
        match (message, slot.get()) {
            (ToMachine::Welcome, _) if has_moved => self.stage = Stage::Welcomed,
            (ToMachine::Welcome, _) => self.ask(self.is_open(), now),
            // The host's own is on its way to the room, and comes after.
            (ToMachine::World { .. }, _)
                if has_moved || (self.is_host() && self.stage == Stage::Starting) => {}
            (ToMachine::World { generation, manifest, snapshot }, _) => {
                let news = self.take_world(slot, generation, manifest, &snapshot);
                return Ok(Some(news.unwrap_or_else(|fault| self.stick(fault, now))));
            }
            (ToMachine::Started { generation }, Some(session)) if self.stage == Stage::Starting => {
                let mark = self.mark;
                let outbox = self.begin_playing(session, generation);
                self.mark = mark;
                return Ok(Some(News::World { outbox, is_new_code: false }));
            }
            (ToMachine::Ticks { quiet, events, received }, session) => {
                self.backlog -= u64::from(quiet) + 1;
                if let Some(session) = session.filter(|_| is_following) {
                    return Ok(self.confirm(session, unpack(events), received, now));
                }
            }
            (ToMachine::Clock(clock), _) => self.timing.set_clock(clock),
            (ToMachine::Seats(seats), _) => self.former_seats = std::mem::replace(&mut self.seats, seats),
            (ToMachine::Share { request }, Some(session)) if is_following => {
                self.connection
                    .send(&ToRelay::Snapshot { request, snapshot: Snapshot::write(session).ok() }, now);
            }
            // So that another machine is asked.
            (ToMachine::Share { .. }, _) if matches!(self.stage, Stage::Stuck(_)) => self.ask(true, now),
            // One that has parted plays on while it waits for a world.
            (ToMachine::Lead, Some(session))
                if matches!(self.stage, Stage::Awaiting | Stage::Playing) && self.is_open() =>
            {
                self.start_room(session, now)?
            }
            (ToMachine::Parted { tick, is_witness }, Some(_)) => {
                let testimony = self.witness.begin(tick, is_witness, now);
                testimony.into_iter().for_each(|it| self.connection.send(&ToRelay::Testimony(it), now));
                return Ok(Some(News::Parted));
            }
            (ToMachine::Testimony { is_leaders, testimony }, _) => {
                let answer = self.witness.hear(is_leaders, &testimony);
                answer.into_iter().for_each(|it| self.connection.send(&ToRelay::Testimony(it), now));
                return Ok(self.witness.conclude(now).map(News::Difference));
            }
            (ToMachine::NoSeat, _) => {
                let text =
                    "The room is full, so you are watching. Press a key to take a seat that comes free";
                return Ok(Some(News::Notice(text.to_owned())));
            }
            (ToMachine::HostLeft, _) => {
                return Ok(Some(News::Notice("The host has left. The game goes on".to_owned())));
            }
            _ => {}
        }
        Ok(None)
    }

    /// The session is at the tick that the room goes on from. Gives the sounds to stop.
    pub(super) fn begin_playing(&mut self, session: &Session, generation: Generation) -> Outbox {
        let mut stops = Outbox::new();
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.input.change_generation();
            stops = self.sounds.forget_early();
        }
        self.prediction.clear();
        self.witness.start(session.game(), session.now());
        (self.stage, self.mark, self.told_pace) = (Stage::Playing, Some(session.mark()), pace_of(session));
        self.has_players = session.game().config.players.is_some();
        stops
    }

    fn confirm(
        &mut self,
        session: &mut Session,
        events: Vec<Event>,
        received: u32,
        now: f64,
    ) -> Option<News> {
        let tick = session.tick() + 1;
        let is_ours = is_ours(&events, &self.input.confirm(tick, received));
        let predicted = self.prediction.confirm(&events);
        let mut outbox = match session.step_with(events, predicted) {
            Ok(outbox) if session.tick() == tick => outbox,
            // The game has stopped.
            Ok(_) => {
                self.stop_following(now);
                return None;
            }
            Err(fault) => return Some(self.stick(fault, now)),
        };
        (self.mark, self.hosts_saves) = (Some(session.mark()), session.now().sim.saves.clone());
        if let Some(hash) = self.witness.confirm(session.now()) {
            self.connection.send(&ToRelay::Checksum { generation: self.generation, tick, hash }, now);
        }
        if std::mem::replace(&mut self.told_pace, pace_of(session)) != self.told_pace {
            self.connection.send(&ToRelay::Pace(self.told_pace), now);
        }
        // A machine that is catching up would play them all at once.
        if self.backlog as f64 > ROOM_PREDICTION_SECONDS * self.told_pace {
            outbox.retain(|effect| !matches!(effect, Effect::Sound(command) if command.is_brief()));
        }
        let outbox = self.confirm_effects(tick, outbox, is_ours);
        self.former_seats.0.clear();
        Some(News::Stepped(outbox))
    }

    fn stick(&mut self, fault: Fault, now: f64) -> News {
        self.stop_following(now);
        News::Failed(fault)
    }

    /// The host brings the room back to its own world. A guest waits for that, or asks for the room's.
    fn stop_following(&mut self, now: f64) {
        self.prediction.clear();
        match self.is_host() {
            true => self.mark = None,
            false => self.stage = Stage::Stuck(now),
        }
    }
}
