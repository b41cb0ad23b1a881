//! Tracker modules: ProTracker's MOD and FastTracker's XM, played by xmrsplayer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use xmrs::prelude::Module;
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::synth::RATE;
use crate::base::limits::{self, MODULE_BYTES, MODULE_CELLS, MODULE_CHANGES, MODULE_ROWS};
use crate::base::problem::{Problem, Result};

/// The effect `E`, and its kinds `E6x` and `EEx`.
const EXTENDED: u8 = 0xE;
const PATTERN_LOOP: u8 = 0x6;
const PATTERN_DELAY: u8 = 0xE;

pub fn load(bytes: &[u8]) -> Result<Arc<Module>> {
    limits::check_bytes("the module's size", bytes.len() as u64, MODULE_BYTES)?;
    let damaged = || {
        Problem::new("the module is damaged, or is not a MOD or an XM")
            .hint("open it in a tracker such as OpenMPT, and save it again as XM")
    };
    let import = || {
        if bytes.starts_with(b"Extended Module") {
            let raw = XmModule::load(bytes).map_err(|_| damaged())?;
            check_length(&raw).map(|()| raw.to_module())
        } else {
            let raw = AmigaModule::load(bytes).map_err(|_| damaged())?;
            check_length(&raw).map(|()| raw.to_module())
        }
    };
    let module = Arc::new(catch_unwind(import).map_err(|_| damaged())??);
    if module.timeline_map.entries.is_empty() {
        return Err(Problem::new("the module plays no pattern").hint("add one to its order list"));
    }
    Ok(module)
}

/// The importer writes out every row that is played, and searches them all for each change of instrument.
fn check_length(module: &impl RawModule) -> Result<()> {
    let costs: Vec<_> = (0..module.raw_pattern_count()).map(|place| cost_of(module, place)).collect();
    let played = || module.raw_orders().iter().filter_map(|place| costs.get(usize::from(*place)));
    let stored: usize = (0..costs.len()).filter_map(|place| module.raw_pattern(place)).map(<[_]>::len).sum();
    let (rows, changes) = played().fold((0.0, 0.0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
    for (what, count, limit) in [
        ("rows, with its loops written out,", rows, MODULE_ROWS),
        (
            "rows times its channels",
            rows.max(stored as f64) * module.raw_channel_count() as f64,
            MODULE_CELLS,
        ),
        ("changes of instrument", changes, MODULE_CHANGES),
    ] {
        if count > limit as f64 {
            let problem = limits::exceeded(&format!("the number of the module's {what}"), limit);
            return Err(problem.hint("export it as Ogg Vorbis"));
        }
    }
    Ok(())
}

/// The most rows that a pattern can play, as loops in several channels multiply, and its changes of instrument.
fn cost_of(module: &impl RawModule, pattern: usize) -> (f64, f64) {
    let pattern = module.raw_pattern(pattern).unwrap_or_default();
    let (mut rows, mut repeats, mut changes) = (pattern.len() as f64, 1.0, 0.0);
    for channel in 0..module.raw_channel_count() {
        let (mut instrument, mut longest_loop) = (None, 0);
        for slot in pattern.iter().filter_map(|row| row.get(channel)) {
            if slot.instrument.is_some()
                && std::mem::replace(&mut instrument, slot.instrument) != slot.instrument
            {
                changes += 1.0;
            }
            match (slot.effect_type, slot.effect_parameter >> 4, slot.effect_parameter & 0xF) {
                (EXTENDED, PATTERN_LOOP, times) => longest_loop = times.max(longest_loop),
                (EXTENDED, PATTERN_DELAY, times) => rows += f64::from(times),
                _ => {}
            }
        }
        repeats *= f64::from(longest_loop + 1);
    }
    (rows * repeats, changes)
}

self_cell::self_cell!(
    struct Playing {
        owner: Arc<Module>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

/// A module over and over.
pub struct ModulePlayer {
    module: Arc<Module>,
    playing: Option<Playing>,
    /// The player has panicked on it, and would again.
    is_broken: bool,
}

impl ModulePlayer {
    pub fn new(module: Arc<Module>) -> Self {
        Self { module, playing: None, is_broken: false }
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        self.is_broken = self.is_broken || catch_unwind(AssertUnwindSafe(|| self.play(out))).is_err();
    }

    fn play(&mut self, out: &mut [Frame]) {
        let start = || Playing::new(self.module.clone(), |module| XmrsPlayer::new(module, RATE, 0));
        let playing = self.playing.get_or_insert_with(start);
        let has_ended = playing.with_dependent_mut(|_, player| {
            for frame in out {
                let Some((left, right)) = player.sample(true) else { return true };
                *frame = Frame::new(left.into(), right.into()) / 32_768.0;
            }
            false
        });
        // Most loop by themselves, but an effect can stop one.
        self.playing.take_if(|_| has_ended);
    }
}
