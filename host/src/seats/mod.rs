//! The players at one machine: from its devices' events to those of an input file.
//!
//! Seats count from 1, and go by this record alone, whoever is in the game. Offline a seat's number is its player's.
//! The first seat is always there, and has the keyboard, the mouse, the touches and the first pad.

mod holdings;

use std::collections::{BTreeMap, BTreeSet};

use gamehost_engine::game::config::Config;
use gamehost_engine::sim::bindings::Bindings;
use gamehost_engine::sim::input::{Actions, Axis, Button, Event, PADS};

pub use holdings::Holdings;

const FIRST: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Device {
    Pad(u8),
    /// One of `config.keyboards`, counted from 1.
    Keyboard(u8),
}

/// Gives the bindings that the game has made for a seat's player alone.
pub type BindingsOf<'a> = dyn Fn(u8) -> Option<&'a Bindings> + 'a;

pub struct Seats {
    /// What each seat but the first was taken with.
    taken: BTreeMap<u8, Device>,
    ever_taken: BTreeSet<u8>,
    held: Holdings,
    /// Where every stick is, since one may be pushed before its pad has a seat.
    axes: Vec<(Axis, f32)>,
    /// `config.players` and `config.keyboards`.
    most: Option<u8>,
    keyboards: Vec<Actions>,
}

impl Seats {
    pub fn new(config: &Config) -> Self {
        Self {
            taken: BTreeMap::new(),
            ever_taken: [FIRST].into(),
            held: Holdings::first_player(),
            axes: Vec::new(),
            most: config.players,
            keyboards: config.keyboards.clone(),
        }
    }

    /// What the events given so far add up to.
    pub fn held(&self) -> &Holdings {
        &self.held
    }

    pub fn ever_taken(&self) -> &BTreeSet<u8> {
        &self.ever_taken
    }

    /// The pads of one seat, or all of them.
    pub fn pads(&self, seat: Option<u8>) -> impl Iterator<Item = u8> {
        (1..=PADS).filter(move |pad| seat.is_none() || self.seat_with(Device::Pad(*pad)) == seat)
    }

    pub fn suits(&self, config: &Config) -> bool {
        (self.most, &self.keyboards) == (config.players, &config.keyboards)
    }

    /// After a reload. Those for whom there is no longer a place leave.
    pub fn configure(&mut self, config: &Config) -> Vec<Event> {
        if self.suits(config) {
            return Vec::new();
        }
        // A pad may now be another seat's.
        let mut events =
            if self.most.is_some() == config.players.is_some() { Vec::new() } else { self.release_all() };
        (self.most, self.keyboards) = (config.players, config.keyboards.clone());
        let has_place = |seat: u8, device: Device| {
            let is_gone = matches!(device, Device::Keyboard(map) if usize::from(map) > self.keyboards.len());
            seat <= self.most.unwrap_or(FIRST) && !is_gone
        };
        let lost: Vec<_> = self
            .taken
            .iter()
            .filter(|(seat, device)| !has_place(**seat, **device))
            .map(|(seat, _)| *seat)
            .collect();
        events.extend(lost.into_iter().flat_map(|seat| self.vacate(seat)));
        events
    }

    /// For when the window loses the focus. Everyone keeps their seat.
    pub fn release_all(&mut self) -> Vec<Event> {
        self.axes.clear();
        self.noted(self.held.events_to_match(&self.held.idle()))
    }

    pub fn unplug(&mut self, pad: u8) -> Vec<Event> {
        self.axes.retain(|(axis, _)| axis.0 != pad);
        match self.seat_with(Device::Pad(pad)) {
            Some(FIRST) => {
                let is_its = |event: &Event| matches!(event, Event::Up(Button::Pad(own, _)) | Event::Axis(Axis(own, _), _) if *own == pad);
                self.noted(self.held.events_to_match(&self.held.idle()).into_iter().filter(is_its).collect())
            }
            Some(seat) => self.vacate(seat),
            None => Vec::new(),
        }
    }

    /// The events that one from a device comes to.
    pub fn route<'a>(&mut self, event: &Event, bindings_of: &BindingsOf<'a>) -> Vec<Event> {
        let mut events = Vec::new();
        let seats = match *event {
            Event::Down(Button::Pad(pad, _)) => {
                self.find_or_take(Device::Pad(pad), &mut events).into_iter().collect()
            }
            Event::Down(key @ Button::Key(_)) => match self.maps_with(key, bindings_of)[..] {
                [] => vec![FIRST],
                [map] => self.find_or_take(Device::Keyboard(map), &mut events).into_iter().collect(),
                ref maps => maps.iter().filter_map(|map| self.seat_with(Device::Keyboard(*map))).collect(),
            },
            // To those who got the press, though a reload or `input.bind` may have given the key away since.
            Event::Up(button) => {
                let holds =
                    |seat: &u8| self.held.input(*seat).is_some_and(|input| input.held().contains(&button));
                let holders: Vec<_> = self.held.players().filter(holds).collect();
                if holders.is_empty() && self.most.is_none() { vec![FIRST] } else { holders }
            }
            Event::Axis(axis, value) => {
                self.axes.retain(|(moved, _)| *moved != axis);
                self.axes.extend((value != 0.0).then_some((axis, value)));
                self.seat_with(Device::Pad(axis.0)).into_iter().collect()
            }
            _ => vec![FIRST],
        };
        events.extend(seats.into_iter().map(|seat| Event::of(seat, event.clone())));
        self.noted(events)
    }

    fn noted(&mut self, events: Vec<Event>) -> Vec<Event> {
        events.iter().for_each(|event| self.held.apply(event));
        events
    }

    fn vacate(&mut self, seat: u8) -> Vec<Event> {
        self.taken.remove(&seat);
        self.noted(vec![Event::Leave(seat)])
    }

    fn seat_with(&self, device: Device) -> Option<u8> {
        if self.most.is_none() || matches!(device, Device::Pad(1) | Device::Keyboard(1)) {
            return Some(FIRST);
        }
        self.taken.iter().find(|(_, own)| **own == device).map(|(seat, _)| *seat)
    }

    /// Nothing if every seat is taken.
    fn find_or_take(&mut self, device: Device, events: &mut Vec<Event>) -> Option<u8> {
        if let Some(seat) = self.seat_with(device) {
            return Some(seat);
        }
        let seat = (FIRST + 1..=self.most?).find(|seat| !self.taken.contains_key(seat))?;
        self.taken.insert(seat, device);
        self.ever_taken.insert(seat);
        events.push(Event::Join(seat, None));
        match device {
            Device::Keyboard(map) => events.push(Event::of(seat, Event::Keyboard(map))),
            Device::Pad(pad) => {
                let pushed = self.axes.iter().filter(|(axis, _)| axis.0 == pad);
                events.extend(pushed.map(|(axis, value)| Event::of(seat, Event::Axis(*axis, *value))));
            }
        }
        Some(seat)
    }

    /// Those of `config.keyboards` that have a key, as their players have rebound them.
    fn maps_with<'a>(&self, key: Button, bindings_of: &BindingsOf<'a>) -> Vec<u8> {
        let has_key = |(number, map): &(u8, &Actions)| {
            let own = self.seat_with(Device::Keyboard(*number)).and_then(bindings_of).map(|own| &own.0);
            let kept = map.iter().filter(|(action, _)| own.is_none_or(|own| !own.contains_key(*action)));
            kept.chain(own.into_iter().flatten()).any(|(_, buttons)| buttons.contains(&key))
        };
        (1..).zip(&self.keyboards).filter(has_key).map(|(number, _)| number).collect()
    }
}
