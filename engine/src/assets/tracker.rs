//! Tracker modules: ProTracker's MOD and FastTracker's XM, played by xmrsplayer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
pub use xmrs::prelude::Module;
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::synth::RATE;
use crate::base::limits::{self, MODULE_BYTES, MODULE_CELLS};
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

/// The importer writes out every row that is played, and loops in several channels multiply.
fn check_length(module: &impl RawModule) -> Result<()> {
    let channels = module.raw_channel_count();
    let (mut stored, mut played_rows) = (0, Vec::new());
    for pattern in (0..module.raw_pattern_count()).map(|place| module.raw_pattern(place).unwrap_or_default())
    {
        let (mut rows, mut loops) = (pattern.len() as f64, vec![0; channels]);
        for (slot, channel) in pattern.iter().flat_map(|row| row.iter().zip(0..channels)) {
            match (slot.effect_type, slot.effect_parameter >> 4, slot.effect_parameter & 0xF) {
                (EXTENDED, PATTERN_LOOP, times) => loops[channel] = times.max(loops[channel]),
                (EXTENDED, PATTERN_DELAY, times) => rows += f64::from(times),
                _ => {}
            }
        }
        stored += pattern.len();
        played_rows.push(loops.iter().fold(rows, |rows, times| rows * f64::from(times + 1)));
    }
    let played: f64 =
        module.raw_orders().iter().filter_map(|place| played_rows.get(usize::from(*place))).sum();
    if played.max(stored as f64) * channels as f64 > MODULE_CELLS as f64 {
        let what = "the module's rows times its channels, with its loops written out,";
        return Err(limits::exceeded(what, MODULE_CELLS).hint("export it as Ogg Vorbis"));
    }
    Ok(())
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
