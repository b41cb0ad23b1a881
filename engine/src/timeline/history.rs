//! Keyframes: the worlds that a seek starts from.
//!
//! They are references into the VM, because a rebuilt table may iterate in another order. Keeping every world would
//! take gigabytes and stall the collector, so they are sparse, and thinned to stay inside a budget.

use std::rc::Rc;

use super::input_log::InputLog;
use super::played::Played;
use super::replay::Origin;
use crate::base::fault::Fault;
use crate::base::limits::MIB;
use crate::base::sort;
use crate::game::{GameCode, Moment, ValueRef};
use crate::sim::SimState;

/// A seek near the present runs at most this many steps.
const KEYFRAME_TICKS: u64 = 12;
pub const BUDGET_BYTES: usize = 32 * MIB;
const MOST_KEYFRAMES: usize = 512;
/// Kept whatever they weigh.
const FEWEST_KEYFRAMES: usize = 3;
pub const MOST_EPOCHS: usize = 8;
/// More than a VM holds with only a game's code in it.
const IDLE_VM_BYTES: usize = 4 * MIB;
/// Keyframes this near the present are thinned evenly; older ones, more the older they are.
const RECENT_TICKS: u64 = 3600;
/// Wider than this, a grid of keyframes over the last minute is worth less than the same ones near the present.
const WIDEST_GRID: u64 = 768;
/// A step of physics is dear, so such a game also keeps this many of its latest moments, so many ticks apart.
const LATEST_MOMENTS: usize = 6;
const LATEST_TICKS: u64 = 2;

pub struct Keyframe {
    pub world: ValueRef,
    /// Boxed, with its tick copied out, because thinning scans and shifts the whole list at each new keyframe.
    pub sim: Box<SimState>,
    tick: u64,
    /// Bytes that it does not share with the keyframe before it.
    weight: usize,
}

impl Keyframe {
    fn of(moment: &Moment, weight: usize) -> Self {
        Self { world: moment.world.clone(), sim: Box::new(moment.sim.clone()), tick: moment.sim.tick, weight }
    }

    /// Its `previous` is only right for an epoch's start, so any other needs a step before it is drawn.
    pub fn moment(&self) -> Moment {
        Moment { world: self.world.clone(), previous: self.world.clone(), sim: SimState::clone(&self.sim) }
    }
}

/// A stretch of the run under one version of the game.
pub struct Epoch {
    pub game: Rc<GameCode>,
    /// Never empty: the first is where the epoch starts.
    pub keyframes: Vec<Keyframe>,
    /// Near where it last ran, in no order. They are not weighed, but taken to be like the last keyframe.
    latest: Vec<Keyframe>,
    /// If it began with `init`.
    init: Option<Origin>,
    pub played: Played,
}

impl Epoch {
    pub fn start(&self) -> u64 {
        self.keyframes[0].tick
    }

    /// Fails unless `moment` has the world that was played at its tick. Those up to `last` have been.
    pub fn check_played(&mut self, moment: &Moment, log: &InputLog, last: u64) -> Result<(), Fault> {
        if self.played.get(moment.sim.tick).is_none() {
            self.played.add_earlier(&self.game, &self.origin()?, log, last)?;
        }
        self.played.check(&self.game, moment)
    }

    pub fn begins_with_init(&self) -> bool {
        self.init.is_some()
    }

    /// Where a replay of it starts.
    pub fn origin(&self) -> Result<Origin, Fault> {
        let Keyframe { world, sim, .. } = &self.keyframes[0];
        self.init.clone().map_or_else(
            || Ok(Origin::State { world: self.game.stored(world, sim)?, state: SimState::clone(sim) }),
            Ok,
        )
    }

    /// The latest keyframe that `is_early` accepts, or else the start.
    pub fn latest(&self, is_early: impl Fn(&SimState) -> bool) -> &Keyframe {
        let sparse = &self.keyframes
            [self.keyframes.partition_point(|keyframe| is_early(&keyframe.sim)).saturating_sub(1)];
        let later =
            self.latest.iter().filter(|keyframe| keyframe.tick > sparse.tick && is_early(&keyframe.sim));
        later.max_by_key(|keyframe| keyframe.tick).unwrap_or(sparse)
    }

    fn last_weight(&self) -> usize {
        self.keyframes[self.keyframes.len() - 1].weight
    }
}

/// Never empty, and in the order of time.
pub struct History {
    epochs: Vec<Epoch>,
}

impl History {
    pub fn new(game: Rc<GameCode>, start: &Moment, init: Option<Origin>) -> Self {
        let mut history = Self { epochs: Vec::new() };
        history.begin_epoch(game, start);
        history.epochs[0].init = init;
        history
    }

    /// Starts an epoch at `start`, in place of whatever was there from then on.
    pub fn begin_epoch(&mut self, game: Rc<GameCode>, start: &Moment) {
        self.epochs.retain(|epoch| epoch.start() < start.sim.tick);
        self.drop_after(start.sim.tick);
        self.epochs.iter_mut().for_each(|epoch| epoch.latest.clear());
        let weight = game.weigh(start, None);
        let keyframes = vec![Keyframe::of(start, weight)];
        let mut played = Played::default();
        if game.has_hidden_state() {
            played.record(&game, start);
        }
        self.epochs.push(Epoch { game, keyframes, latest: Vec::new(), init: None, played });
        let starts_weigh =
            |epochs: &[Epoch]| epochs.iter().map(|epoch| epoch.keyframes[0].weight).sum::<usize>();
        while self.epochs.len() > MOST_EPOCHS
            || (self.epochs.len() > 2 && starts_weigh(&self.epochs) > BUDGET_BYTES)
        {
            self.epochs.remove(0);
        }
        // An old VM allocates nothing, so its collector would never free the keyframes that were thinned.
        for Epoch { game, keyframes, .. } in self.epochs.iter().rev().skip(2) {
            let kept: usize = keyframes.iter().map(|keyframe| keyframe.weight).sum();
            if game.script().memory() > 2 * kept + IDLE_VM_BYTES {
                game.script().collect_garbage();
            }
        }
    }

    pub fn drop_after(&mut self, tick: u64) {
        self.epochs.retain(|epoch| epoch.start() <= tick);
        for epoch in self.epochs.iter_mut() {
            epoch.keyframes.retain(|keyframe| keyframe.tick <= tick);
            epoch.latest.retain(|keyframe| keyframe.tick <= tick);
            epoch.played.drop_from(tick + 1);
        }
    }

    pub fn epochs(&self) -> &[Epoch] {
        &self.epochs
    }

    fn place_of(&self, tick: u64) -> usize {
        self.epochs.partition_point(|epoch| epoch.start() <= tick).saturating_sub(1)
    }

    /// At the tick of a reload, the newer epoch.
    pub fn epoch_at(&self, tick: u64) -> &Epoch {
        &self.epochs[self.place_of(tick)]
    }

    /// The epoch that `game` is the code of, and the last tick that it may have.
    pub fn epoch_of(&mut self, game: &Rc<GameCode>) -> Option<(&mut Epoch, u64)> {
        let place = self.epochs.iter().rposition(|epoch| Rc::ptr_eq(&epoch.game, game))?;
        let end = self.epochs.get(place + 1).map_or(u64::MAX, Epoch::start);
        Some((&mut self.epochs[place], end))
    }

    /// Keeps `moment` if a keyframe is due and missing there.
    #[inline]
    pub fn offer(&mut self, game: &GameCode, moment: &Moment) {
        if moment.sim.tick.is_multiple_of(KEYFRAME_TICKS) {
            self.keep(moment);
        }
        if moment.sim.tick.is_multiple_of(LATEST_TICKS) && game.uses_physics() {
            self.keep_latest(moment);
        }
    }

    fn keep_latest(&mut self, moment: &Moment) {
        let (tick, place) = (moment.sim.tick, self.place_of(moment.sim.tick));
        let epoch = &mut self.epochs[place];
        // At the tick of a reload, `moment` may be the older code's.
        if tick == epoch.start() || epoch.latest.iter().any(|keyframe| keyframe.tick == tick) {
            return;
        }
        let room = LATEST_MOMENTS.min(BUDGET_BYTES / 4 / epoch.last_weight().max(1));
        epoch.latest.push(Keyframe::of(moment, 0));
        sort::by_key(&mut epoch.latest, |keyframe| keyframe.tick.abs_diff(tick));
        epoch.latest.truncate(room);
    }

    fn keep(&mut self, moment: &Moment) {
        let tick = moment.sim.tick;
        let place = self.place_of(tick);
        let Epoch { game, keyframes, .. } = &mut self.epochs[place];
        let Err(gap @ 1..) = keyframes.binary_search_by_key(&tick, |keyframe| keyframe.tick) else {
            return;
        };
        let before = &keyframes[gap - 1];
        let weight = game.weigh(moment, Some((&before.world, &before.sim))) + moment.sim.weigh(&before.sim);
        keyframes.insert(gap, Keyframe::of(moment, weight));
        while self.is_over_budget() && self.thin(tick) {}
    }

    fn is_over_budget(&self) -> bool {
        let keyframes = || self.epochs.iter().flat_map(|epoch| &epoch.keyframes);
        let count: usize = self.epochs.iter().map(|epoch| epoch.keyframes.len()).sum();
        let latest: usize = self.epochs.iter().map(|epoch| epoch.latest.len() * epoch.last_weight()).sum();
        count > MOST_KEYFRAMES
            || (count - self.epochs.len() > FEWEST_KEYFRAMES
                && latest + keyframes().map(|keyframe| keyframe.weight).sum::<usize>() > BUDGET_BYTES)
    }

    /// The spacing of the keyframes in the last minute that are never dropped, which bounds a seek there, and how many
    /// others that leaves. Each spacing is twice the last, so a wider grid's keyframes are all there.
    fn grid(&self) -> (Option<u64>, u64) {
        let count = self.epochs.iter().map(|epoch| epoch.keyframes.len() as u64).sum::<u64>();
        let size = |spacing: u64| RECENT_TICKS.div_ceil(spacing) + 1;
        let mut spacings =
            (0..).map(|doublings| KEYFRAME_TICKS << doublings).take_while(|ticks| *ticks <= WIDEST_GRID);
        let spacing =
            spacings.find(|spacing| size(*spacing) + (count / 8).max(self.epochs.len() as u64 + 4) <= count);
        (spacing, count - spacing.map_or(0, size))
    }

    /// Drops the keyframe that leaves the smallest gap for its distance from `now`.
    fn thin(&mut self, now: u64) -> bool {
        let (grid, spare) = self.grid();
        let newest =
            self.epochs.last().and_then(|epoch| epoch.keyframes.last()).map_or(0, |keyframe| keyframe.tick);
        let is_on_grid = |tick: u64| {
            grid.is_some_and(|grid| tick + RECENT_TICKS + grid > newest && tick.is_multiple_of(grid))
        };
        // Gap over distance is compared with no division, since a long seek does this for each keyframe that it makes.
        let (mut least_gap, mut its_distance, mut cheapest) = (1, 0, None);
        for (epoch, Epoch { keyframes, .. }) in self.epochs.iter().enumerate() {
            // With few keyframes to spend, those close to the present matter most.
            let recent = RECENT_TICKS.min(spare.min(keyframes.len() as u64) * KEYFRAME_TICKS * 2 / 3);
            let epoch_end = self.epochs.get(epoch + 1).map_or(u64::MAX, Epoch::start);
            for place in 1..keyframes.len() {
                let tick = keyframes[place].tick;
                let next = keyframes.get(place + 1).map_or(epoch_end, |next| next.tick);
                let gap = u128::from(next - keyframes[place - 1].tick);
                let distance = u128::from(now.abs_diff(tick).saturating_sub(recent) + 1);
                if gap * its_distance < least_gap * distance && tick != now && !is_on_grid(tick) {
                    (least_gap, its_distance, cheapest) = (gap, distance, Some((epoch, place)));
                }
            }
        }
        let Some((epoch, place)) = cheapest else { return false };
        let keyframes = &mut self.epochs[epoch].keyframes;
        let dropped = keyframes.remove(place);
        // The next one may share what the dropped one brought in.
        if let Some(next) = keyframes.get_mut(place) {
            next.weight = next.weight.max(dropped.weight);
        }
        true
    }
}
