//! What each address holds, and how fast it may try codes.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr};

use gamehost_engine::online::Code;

use super::limits::TRIES;

/// Past this many, new addresses share one allowance of tries.
const REMEMBERED: usize = 100_000;
/// A class that opens a stale link, or a machine that keeps looking for its room, makes one guess and not many.
const REPEATS: usize = 4;

/// An IPv4 address, or an IPv6 /64, since one customer is given at least that many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

#[derive(Default)]
pub struct Holdings {
    pub connections: usize,
    pub rooms: usize,
}

#[derive(Default)]
pub struct Tries {
    /// Each try puts this off by a second.
    forgiven_at: f64,
    missed: VecDeque<Code>,
}

impl Tries {
    pub fn has_any(&self, now: f64) -> bool {
        self.forgiven_at - now <= TRIES - 1.0
    }

    pub fn spend(&mut self, now: f64) {
        self.forgiven_at = self.forgiven_at.max(now) + 1.0;
    }

    pub fn miss(&mut self, code: &Code, now: f64) {
        if !self.missed.contains(code) {
            self.missed.truncate(REPEATS - 1);
            self.missed.push_front(*code);
            self.spend(now);
        }
    }
}

#[derive(Default)]
pub struct Addresses {
    holdings: HashMap<Address, Holdings>,
    tries: HashMap<Address, Tries>,
    shared_tries: Tries,
}

impl Addresses {
    pub fn holdings(&mut self, address: Address) -> &mut Holdings {
        self.holdings.entry(address).or_default()
    }

    pub fn tries(&mut self, address: Address) -> &mut Tries {
        if self.tries.len() >= REMEMBERED && !self.tries.contains_key(&address) {
            return &mut self.shared_tries;
        }
        self.tries.entry(address).or_default()
    }

    pub fn forget_idle(&mut self, now: f64) {
        self.holdings.retain(|_, holdings| holdings.connections + holdings.rooms > 0);
        self.tries.retain(|_, tries| tries.forgiven_at > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn one_customer_is_one_address() {
        assert_eq!(address("2001:db8:1:2::1"), address("2001:db8:1:2:ffff::9"));
        assert_ne!(address("2001:db8:1:2::1"), address("2001:db8:1:3::1"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }

    #[test]
    fn tries_run_out_and_come_back_one_a_second() {
        let (mut addresses, guesser) = (Addresses::default(), address("192.0.2.1"));
        // A code is the top 60 bits.
        let mut codes = (1..).map(|number| Code::from_random(number << 4));
        let mut guess_at = |now: f64| {
            addresses.forget_idle(now);
            let tries = addresses.tries(guesser);
            std::iter::from_fn(|| tries.has_any(now).then(|| tries.miss(&codes.next().unwrap(), now))).count()
        };
        assert_eq!([5.0, 5.5, 8.0, 1000.0].map(&mut guess_at), [60, 0, 3, 60]);
    }

    #[test]
    fn the_same_wrong_code_again_is_no_new_guess() {
        let mut tries = Tries::default();
        (0..1000).for_each(|_| tries.miss(&Code::from_random(7), 0.0));
        assert!(tries.has_any(0.0));
    }
}
