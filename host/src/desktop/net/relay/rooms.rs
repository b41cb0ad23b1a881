//! The rooms by their codes, and who may open, find or enter one.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gamehost_engine::online::{Code, ConnectionId, Hello, Outgoing, Refusal, Room};

use super::addresses::{Address, Addresses};
use super::limits::Limits;
use super::metrics::{Counters, Gauges};

const TICK_SECONDS: f64 = 1.0 / 60.0;
const KNOWN_ADDRESSES: usize = 256;

/// Rooms are numbered as they open.
type Number = u64;

struct Open {
    room: Room,
    code: Code,
    opener: Address,
    /// Those that have shown the code. They can come back while a neighbour at the same address is guessing.
    known: HashSet<Address>,
    members: HashSet<ConnectionId>,
    /// Its place in `Rooms::wakes`.
    wake: u64,
    bytes: usize,
}

pub struct Rooms {
    pub counters: Counters,
    pub is_draining: bool,
    /// What the connections hold, which the event loop keeps up to date.
    pub buffered: usize,
    limits: Limits,
    only: Option<Code>,
    open: HashMap<Number, Open>,
    by_code: HashMap<Code, Number>,
    by_member: HashMap<ConnectionId, Number>,
    /// In microseconds.
    wakes: BTreeSet<(u64, Number)>,
    addresses: Addresses,
    connections: usize,
    room_bytes: usize,
    outgoing: Vec<(ConnectionId, Outgoing)>,
}

impl Rooms {
    pub fn new(limits: Limits, only: Option<Code>) -> Self {
        let (counters, is_draining, buffered, open, by_code, by_member) = Default::default();
        let (wakes, addresses, connections, room_bytes, outgoing) = Default::default();
        Self {
            counters,
            is_draining,
            buffered,
            limits,
            only,
            open,
            by_code,
            by_member,
            wakes,
            addresses,
            connections,
            room_bytes,
            outgoing,
        }
    }

    pub fn gauges(&self) -> Gauges {
        Gauges {
            rooms: self.open.len(),
            machines: self.by_member.len(),
            connections: self.connections,
            memory: self.room_bytes + self.buffered,
            is_draining: self.is_draining,
        }
    }

    /// Says whether there is a place for one more. If so, `disconnect` gives it back.
    pub fn connect(&mut self) -> bool {
        let has_place = self.connections < self.limits.connections();
        self.connections += usize::from(has_place);
        has_place
    }

    /// The same for a connection's address, which behind a proxy is known only later.
    pub fn connect_from(&mut self, address: Address) -> bool {
        let holdings = self.addresses.holdings(address);
        let has_place = holdings.connections < self.limits.connections_an_address();
        holdings.connections += usize::from(has_place);
        has_place
    }

    pub fn disconnect(&mut self, address: Option<Address>) {
        self.connections -= 1;
        if let Some(address) = address {
            self.addresses.holdings(address).connections -= 1;
        }
    }

    /// For its page.
    pub fn find(&mut self, code: &Code, address: Address, now: f64) -> Result<&Room, Refusal> {
        let number = self.look_up(code, address, now).inspect_err(|refusal| self.count(refusal))?;
        Ok(&self.open[&number].room)
    }

    /// With no tries left, a right code gets the same answer as a wrong one.
    fn look_up(&mut self, code: &Code, address: Address, now: f64) -> Result<Number, Refusal> {
        let found = self.by_code.get(code).copied();
        if let Some(number) = found.filter(|number| self.open[number].known.contains(&address)) {
            return Ok(number);
        }
        let tries = self.addresses.tries(address);
        if !tries.has_any(now) {
            return Err(Refusal::TooManyTries);
        }
        found.ok_or_else(|| {
            tries.miss(code, now);
            Refusal::NoSuchRoom
        })
    }

    fn open(&mut self, code: &Code, address: Address, now: f64) -> Result<Number, Refusal> {
        // Opening shows whether a code is in use, so it is a try too.
        let tries = self.addresses.tries(address);
        if !tries.has_any(now) {
            return Err(Refusal::TooManyTries);
        }
        tries.spend(now);
        if self.is_draining {
            return Err(Refusal::Draining);
        }
        // The last quarter of memory is for the rooms that are open to grow into.
        let is_full = self.open.len() >= self.limits.rooms
            || self.gauges().memory > self.limits.memory / 4 * 3
            || self.addresses.holdings(address).rooms >= self.limits.rooms_an_address;
        if is_full || self.only.as_ref().is_some_and(|only| only != code) {
            return Err(Refusal::RelayFull);
        }
        if self.by_code.contains_key(code) {
            return Err(Refusal::CodeInUse);
        }
        self.counters.rooms_opened += 1;
        let number = self.counters.rooms_opened;
        let (known, members, wake, bytes) = Default::default();
        let open = Open { room: Room::new(now), code: *code, opener: address, known, members, wake, bytes };
        self.open.insert(number, open);
        self.by_code.insert(*code, number);
        self.addresses.holdings(address).rooms += 1;
        Ok(number)
    }

    /// Takes a connection's first message.
    pub fn greet(
        &mut self,
        id: ConnectionId,
        code: &Code,
        address: Address,
        message: &[u8],
        now: f64,
    ) -> Result<(), Refusal> {
        let hello = Hello::read(message)?;
        let number =
            if hello.opens { self.open(code, address, now) } else { self.look_up(code, address, now) }?;
        if let Some(open) = self.open.get_mut(&number) {
            open.members.insert(id);
            if open.known.len() < KNOWN_ADDRESSES {
                open.known.insert(address);
            }
        }
        self.by_member.insert(id, number);
        self.change(number, now, |room| room.admit(id, hello, now));
        Ok(())
    }

    pub fn receive(&mut self, id: ConnectionId, message: &[u8], now: f64) {
        self.counters.messages_received += 1;
        self.counters.bytes_received += message.len() as u64;
        if let Some(&number) = self.by_member.get(&id) {
            self.change(number, now, |room| room.receive(id, message, now));
        }
    }

    pub fn leave(&mut self, id: ConnectionId, now: f64) {
        let Some(number) = self.by_member.remove(&id) else { return };
        if let Some(open) = self.open.get_mut(&number) {
            open.members.remove(&id);
        }
        self.change(number, now, |room| room.disconnect(id, now));
    }

    pub fn wake_at(&self) -> f64 {
        self.wakes.first().map_or(f64::INFINITY, |(wake, _)| *wake as f64 / 1e6)
    }

    pub fn advance(&mut self, now: f64) {
        while let Some(&(_, number)) = self.wakes.first().filter(|_| self.wake_at() <= now) {
            self.counters.late_wakes += u64::from(now - self.wake_at() > TICK_SECONDS);
            self.change(number, now, |room| room.advance(now));
        }
    }

    pub fn close_all(&mut self, now: f64) {
        for number in self.open.keys().copied().collect::<Vec<_>>() {
            self.change(number, now, Room::close);
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<(ConnectionId, Outgoing)> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn forget_idle(&mut self, now: f64) {
        self.addresses.forget_idle(now);
    }

    pub fn is_over_memory(&self) -> bool {
        self.gauges().memory > self.limits.memory
    }

    /// Finds the address that holds the most memory, and gives up the largest thing that it holds. That is a room, which
    /// ends here, or one of `connections`, which is returned for closing.
    pub fn shed(
        &mut self,
        connections: impl Iterator<Item = (ConnectionId, Address, usize)>,
    ) -> Option<ConnectionId> {
        let rooms = self.open.iter().map(|(number, open)| (Err(*number), open.opener, open.bytes));
        let holders: Vec<_> =
            connections.map(|(id, address, bytes)| (Ok(id), address, bytes)).chain(rooms).collect();
        let mut totals = HashMap::<Address, usize>::new();
        for (_, address, bytes) in &holders {
            *totals.entry(*address).or_default() += bytes;
        }
        let (largest, ..) =
            holders.into_iter().max_by_key(|(_, address, bytes)| (totals[address], *bytes))?;
        self.counters.refused("memory");
        largest.map_err(|number| self.end(number, Some(Refusal::RelayFull))).ok()
    }

    pub fn count(&mut self, refusal: &Refusal) {
        self.counters.refused(match refusal {
            Refusal::NoSuchRoom => "no_such_room",
            Refusal::CodeInUse => "code_in_use",
            Refusal::RelayFull => "full",
            Refusal::Draining => "draining",
            Refusal::TooManyTries => "too_many_tries",
            Refusal::TooLarge => "too_large",
            Refusal::Malformed => "malformed",
            Refusal::Flooding => "flooding",
            _ => "other",
        });
    }

    /// Every call into a room goes through here, so a fault in one ends only that one.
    fn change(&mut self, number: Number, now: f64, change: impl FnOnce(&mut Room)) {
        let Some(open) = self.open.get_mut(&number) else { return };
        if catch_unwind(AssertUnwindSafe(|| change(&mut open.room))).is_err() {
            self.counters.refused("internal_error");
            return self.end(number, None);
        }
        self.outgoing.extend(open.room.take_outgoing());
        if open.room.is_over() {
            return self.end(number, None);
        }
        let bytes = open.room.bytes();
        self.room_bytes = self.room_bytes + bytes - std::mem::replace(&mut open.bytes, bytes);
        // Always later than now, so that `advance` ends.
        let wake = ((open.room.wake_at().max(now) * 1e6) as u64).saturating_add(2);
        if wake != open.wake {
            self.wakes.remove(&(std::mem::replace(&mut open.wake, wake), number));
            self.wakes.insert((wake, number));
        }
    }

    fn end(&mut self, number: Number, why: Option<Refusal>) {
        let Some(open) = self.open.remove(&number) else { return };
        self.by_code.remove(&open.code);
        self.wakes.remove(&(open.wake, number));
        self.room_bytes -= open.bytes;
        self.addresses.holdings(open.opener).rooms -= 1;
        for id in open.members {
            self.by_member.remove(&id);
            self.outgoing.extend(why.as_ref().map(|why| (id, Outgoing::Message(why.to_bytes()))));
            self.outgoing.push((id, Outgoing::Close));
        }
    }
}
