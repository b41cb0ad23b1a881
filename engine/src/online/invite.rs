//! A room's code, and the link that has it.

use std::fmt;

use crate::base::playground::worded;
use crate::base::problem::{Problem, Result, quoted};

/// Crockford's 32 digits, which leave out the letters that are taken for others.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 12;

/// Sixty bits, which are all that keeps strangers out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(u64);

impl Code {
    pub fn from_random(bits: u64) -> Self {
        Self(bits >> (64 - 5 * LENGTH))
    }

    /// As a person might type it: in either case, with dashes or spaces, and with O for 0 and I or L for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let value = |typed: u8| match typed.to_ascii_lowercase() {
            b'o' => Some(0),
            b'i' | b'l' => Some(1),
            other => DIGITS.iter().position(|digit| *digit == other),
        };
        let digits = text.bytes().filter(|byte| !b"- ".contains(byte)).map(value);
        let digits: Vec<_> = digits.collect::<Option<_>>().filter(|all: &Vec<_>| all.len() == LENGTH)?;
        Some(Self(digits.into_iter().fold(0, |bits, digit| bits << 5 | digit as u64)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..LENGTH).rev().try_for_each(|place| {
            write!(out, "{}", char::from(DIGITS[(self.0 >> (5 * place)) as usize % 32]))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    /// It starts with `http://` or `https://`, and does not end in a slash.
    pub relay: String,
    pub code: Code,
}

impl Invite {
    pub fn new(relay: &str, code: Code) -> Result<Self> {
        Ok(Self { relay: Self::relay_url(relay)?, code })
    }

    /// A relay's URL in its one form. A name with no scheme is taken to be secure.
    pub fn relay_url(text: &str) -> Result<String> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("https", text.trim()));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => Some("http"),
            "https" | "wss" => Some("https"),
            _ => None,
        };
        let rest = rest.trim_end_matches('/');
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/[]%".contains(c);
        match scheme.filter(|_| !rest.is_empty() && !rest.starts_with('/') && rest.chars().all(is_plain)) {
            Some(scheme) => Ok(format!("{scheme}://{rest}")),
            None => Err(Problem::new(format!("{} is not a relay's address", quoted(text)))
                .hint("write it as in \"https://relay.example.org\" or \"http://192.168.1.20:7777\"")),
        }
    }

    /// A link, or a bare code at `relay`.
    pub fn parse(text: &str, relay: Option<&str>) -> Result<Self> {
        // Chat programs and browsers add to a link.
        let link = text.trim().trim_matches(['<', '>']).split(['?', '#']).next().unwrap_or_default();
        let link = link.trim_end_matches(['/', '.', ',']);
        let (own_relay, code) = link.rsplit_once('/').map_or((None, link), |(at, code)| (Some(at), code));
        let code = Code::parse(code).ok_or_else(|| {
            Problem::new(format!("{} is not a room's link or code", quoted(text)))
                .hint(format!("a link ends in a code of {LENGTH} letters and digits. Copy all of it"))
        })?;
        let relay = own_relay.or(relay).ok_or_else(|| {
            Problem::new("a code alone does not say which relay the room is on").hint(worded(
                "give the whole link, or name the relay in `config.relay` or GAMEHOST_RELAY",
                "give the whole link, or name the relay in `config.relay`",
            ))
        })?;
        Self::new(relay, code)
    }

    pub fn link(&self) -> String {
        format!("{}/{}", self.relay, self.code)
    }

    pub fn socket_url(&self) -> String {
        self.link().replacen("http", "ws", 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_as_people_pass_it_on() {
        let invite = Invite::new("wss://example.org/rooms/", Code::parse("01ab2345wxyz").unwrap()).unwrap();
        assert_eq!(invite.socket_url(), "wss://example.org/rooms/01ab2345wxyz");
        for text in [
            "https://example.org/rooms/01ab2345wxyz",
            " <https://example.org/rooms/01AB2345WXYZ/>\r\n",
            "example.org/rooms/01ab2345wxyz?utm_source=chat#top",
            "OlAB-2345-WXYZ",
        ] {
            assert_eq!(Invite::parse(text, Some("example.org/rooms")).as_ref(), Ok(&invite), "{text}");
        }
        for text in
            ["", "01ab2345wxyz", "https://example.org/01ab", "file:///01ab2345wxyz", "a b/01ab2345wxyz"]
        {
            assert!(Invite::parse(text, None).is_err(), "{text}");
        }
    }

    #[test]
    fn every_bit_of_a_code_is_in_its_text() {
        for bit in 4..64 {
            let code = Code::from_random(1 << bit);
            assert_eq!(Code::parse(&code.to_string()), Some(code));
            assert_ne!(code, Code::from_random(0));
        }
    }
}
