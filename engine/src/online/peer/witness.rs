//! Checksums of confirmed ticks and, when two machines' differ, finding where they first did.
//!
//! Running the steps again would not show it, since hidden state does not go back. So the latest moments are kept.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::assets::content_hash;
use crate::base::fault::{Fault, Place};
use crate::base::limits::{MIB, ROOM_CHECKSUM_TICKS};
use crate::base::playground::worded;
use crate::base::problem::{Problem, shortened};
use crate::game::{GameCode, Moment};
use crate::online::difference::{Side, difference};
use crate::online::protocol::encode;
use crate::online::snapshot::{deflate, inflate};
use crate::value::Value;

/// More than pass between a difference and the news of it.
const KEPT_TICKS: u64 = 4 * ROOM_CHECKSUM_TICKS;
/// If every moment would weigh more, only those with a checksum are kept.
const KEPT_BYTES: usize = 16 * MIB;
/// As JSON. Any guest can make itself a witness, and every machine reads what it says.
const TESTIMONY_BYTES: usize = 8 * MIB;
/// For the witnesses to say what they have.
const PATIENCE_SECONDS: f64 = 3.0;

#[derive(Serialize, Deserialize)]
enum Testimony {
    Hashes(BTreeMap<u64, u64>),
    World(Box<Evidence>),
}

#[derive(Serialize, Deserialize)]
struct Evidence {
    tick: u64,
    /// Whether the tick before it is known to be the same.
    is_first: bool,
    world: Value,
    state: BTreeMap<String, u64>,
    /// Top-level variables that a handler has changed, each with its file and line.
    hidden: Vec<(String, String, Option<u32>)>,
}

struct Inquiry {
    game: Rc<GameCode>,
    tick: u64,
    since: f64,
    /// A witness's, until it has shown one.
    moments: Vec<Moment>,
    hashes: BTreeMap<u64, u64>,
    /// The other machine's, and the leader's.
    evidence: [Option<Evidence>; 2],
}

#[derive(Default)]
pub struct Witness {
    /// The code whose moments `recent` has. A host's session may have moved on to another.
    game: Option<Rc<GameCode>>,
    recent: VecDeque<Moment>,
    is_heavy: bool,
    inquiry: Option<Inquiry>,
}

/// The same on every system, as a replay's check is.
fn checksum(game: &GameCode, moment: &Moment) -> u64 {
    let world = game.value(&moment.world).map_or(0, |world| world.fingerprint());
    content_hash(&encode(&(world, moment.sim.hashes())))
}

impl Witness {
    /// Takes note of a confirmed moment, and gives its checksum if one is due.
    pub fn confirm(&mut self, moment: &Moment) -> Option<u64> {
        let (game, tick) = (self.game.as_ref()?, moment.sim.tick);
        let is_due = tick.is_multiple_of(ROOM_CHECKSUM_TICKS);
        if is_due || self.recent.is_empty() {
            let weight = game.weigh(moment, Some((&moment.previous, &moment.sim)));
            self.is_heavy = weight > KEPT_BYTES / KEPT_TICKS as usize;
        }
        self.recent.pop_front_if(|oldest| oldest.sim.tick + KEPT_TICKS < tick);
        if is_due || !self.is_heavy || self.recent.is_empty() {
            self.recent.push_back(Moment { previous: moment.world.clone(), ..moment.clone() });
        }
        is_due.then(|| checksum(game, moment))
    }

    /// The moments of a world that has been replaced say nothing of the next.
    pub fn start(&mut self, game: &Rc<GameCode>, first: &Moment) {
        self.recent.clear();
        self.game = Some(game.clone());
        self.confirm(first);
    }

    /// Checksums have differed at `tick`. A witness gets its first testimony.
    pub fn begin(&mut self, tick: u64, is_witness: bool, now: f64) -> Option<Vec<u8>> {
        let game = self.game.as_ref()?;
        let moments: Vec<_> =
            self.recent.iter().filter(|it| is_witness && it.sim.tick <= tick).cloned().collect();
        let hashes: BTreeMap<_, _> =
            moments.iter().map(|moment| (moment.sim.tick, checksum(game, moment))).collect();
        let testimony = deflate(&Testimony::Hashes(hashes.clone())).filter(|_| is_witness);
        self.inquiry =
            Some(Inquiry { game: game.clone(), tick, since: now, moments, hashes, evidence: [None, None] });
        testimony
    }

    /// Takes in either witness's testimony, and gives this machine's next.
    pub fn hear(&mut self, is_leaders: bool, testimony: &[u8]) -> Option<Vec<u8>> {
        let inquiry = self.inquiry.as_mut()?;
        let theirs = match inflate(testimony, TESTIMONY_BYTES)? {
            Testimony::Hashes(hashes) => hashes,
            Testimony::World(evidence) => {
                inquiry.evidence[usize::from(is_leaders)] = Some(*evidence);
                return None;
            }
        };
        let (game, ours) = (&inquiry.game, &inquiry.hashes);
        let (tick, _) =
            ours.iter().find(|(tick, hash)| theirs.get(tick).is_some_and(|theirs| theirs != *hash))?;
        let moment =
            std::mem::take(&mut inquiry.moments).into_iter().find(|moment| moment.sim.tick == *tick)?;
        let hidden = game
            .hidden_variables()
            .into_iter()
            .take(5)
            .map(|it| (it.whole_path(), it.place.file, it.place.line));
        deflate(&Testimony::World(Box::new(Evidence {
            tick: *tick,
            is_first: tick
                .checked_sub(1)
                .is_none_or(|before| ours.contains_key(&before) && theirs.contains_key(&before)),
            world: game.value(&moment.world).ok()?,
            state: moment.sim.hashes(),
            hidden: hidden.collect(),
        })))
    }

    /// What has been found, once both witnesses have spoken or have had time to.
    pub fn conclude(&mut self, now: f64) -> Option<Fault> {
        let is_over =
            |it: &mut Inquiry| it.evidence.iter().all(Option::is_some) || now - it.since > PATIENCE_SECONDS;
        let Inquiry { game, tick, evidence, .. } = self.inquiry.take_if(is_over)?;
        let [Some(other), Some(leader)] = evidence else {
            let problem = Problem::new(format!("two machines had different worlds by tick {tick}"));
            return Some(game.blame(
                "",
                problem.hint(worded(
                    "compare their replays, and run `gamehost check`",
                    "look for state that is kept outside the world",
                )),
            ));
        };
        let sides = [(&leader, "at the host"), (&other, "at a guest")];
        let sides = sides.map(|(it, place)| Side { place, world: &it.world, state: &it.state });
        let difference =
            difference(sides, game.language().first_index).unwrap_or("their checksums differ".into());
        let when = if leader.is_first { "at" } else { "by" };
        let mut message = format!("two machines parted {when} tick {}: {difference}", leader.tick);
        let mut hidden: Vec<_> = leader.hidden.iter().chain(&other.hidden).take(10).collect();
        let read = game.assets().hashes();
        hidden.retain(|(_, file, _)| read.iter().any(|(path, _)| path == file));
        hidden.sort();
        hidden.dedup();
        let Some((_, file, line)) = hidden.first() else {
            let hint = worded(
                "the room goes on from the host's world. Look for state outside the world with `gamehost check`",
                "the room goes on from the host's world. Look for state that is kept outside the world",
            );
            return Some(game.blame("", Problem::new(message).hint(hint)));
        };
        let names: Vec<_> = hidden.iter().map(|(name, ..)| format!("`{}`", shortened(name, 120))).collect();
        message += &format!(". A handler changes {}, outside the world", names.join(" and "));
        let hint = "keep that in the world, since each machine runs steps that it then takes back. The room goes on from the host's world";
        Some(game.assets().fault(&Place::new(file, *line), Problem::new(message).hint(hint)))
    }
}
