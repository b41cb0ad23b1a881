//! A connection that keeps its messages whole and in order, and one that is made worse on purpose.

use std::collections::VecDeque;

use crate::sim::random::Random;

/// The least that TCP waits before it sends a lost packet again.
const RESEND_SECONDS: f64 = 0.2;
const MOST_RESENDS: u32 = 4;

/// No method but `wait` may block.
pub trait Socket {
    fn send(&mut self, message: Vec<u8>, now: f64);

    fn receive(&mut self, now: f64) -> Option<Received>;

    /// Returns once something may have arrived, or after `seconds`.
    fn wait(&mut self, _seconds: f64) {}
}

#[derive(Debug)]
pub enum Received {
    Opened,
    Message(Vec<u8>),
    /// With the reason, in plain words. It also comes if the connection never opened.
    Closed(String),
}

/// How bad a network is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The round trip, in seconds.
    pub lag: f64,
    /// How much longer or shorter a round trip may be.
    pub jitter: f64,
    /// The share of messages that are lost, from 0 to 1. As in TCP, each is sent again, and holds up those after it.
    pub loss: f64,
}

impl Conditions {
    pub fn worsen(self, socket: Box<dyn Socket>, seed: u64) -> Box<dyn Socket> {
        if self == Self::default() {
            return socket;
        }
        let (outgoing, incoming) = Default::default();
        Box::new(Worsened { socket, conditions: self, random: Random::new(seed), outgoing, incoming })
    }

    fn one_way(self, random: &mut Random) -> f64 {
        let losses = (0..MOST_RESENDS).take_while(|_| random.chance(self.loss)).count();
        let resending = RESEND_SECONDS.max(self.lag + 0.05) * f64::from((1 << losses) - 1);
        (self.lag / 2.0 + self.jitter * (random.float() - 0.5)).max(0.0) + resending
    }
}

struct Worsened {
    socket: Box<dyn Socket>,
    conditions: Conditions,
    random: Random,
    /// Each with the time when it may go on, if those before it have.
    outgoing: VecDeque<(f64, Vec<u8>)>,
    incoming: VecDeque<(f64, Received)>,
}

impl Worsened {
    fn pass_on(&mut self, now: f64) {
        while let Some((_, message)) = self.outgoing.pop_front_if(|(due, _)| *due <= now) {
            self.socket.send(message, now);
        }
    }
}

impl Socket for Worsened {
    fn send(&mut self, message: Vec<u8>, now: f64) {
        self.outgoing.push_back((now + self.conditions.one_way(&mut self.random), message));
        self.pass_on(now);
    }

    fn receive(&mut self, now: f64) -> Option<Received> {
        self.pass_on(now);
        if let Some(received) = self.socket.receive(now) {
            self.incoming.push_back((now + self.conditions.one_way(&mut self.random), received));
        }
        while self.incoming.back().is_some_and(|(_, last)| !matches!(last, Received::Closed(_)))
            && let Some(received) = self.socket.receive(now)
        {
            self.incoming.push_back((now + self.conditions.one_way(&mut self.random), received));
        }
        self.incoming.pop_front_if(|(due, _)| *due <= now).map(|(_, received)| received)
    }

    fn wait(&mut self, seconds: f64) {
        self.socket.wait(seconds.min(0.002));
    }
}

impl Drop for Worsened {
    /// A goodbye must still arrive.
    fn drop(&mut self) {
        for (due, message) in std::mem::take(&mut self.outgoing) {
            self.socket.send(message, due);
        }
    }
}
