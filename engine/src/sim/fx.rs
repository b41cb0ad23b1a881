//! Whole-screen effects, on the tick clock.

use serde::{Deserialize, Serialize};

use super::glide::{Glide, TOLERANCE};
use super::part::{CopyOnWrite, Part, StepTime};
use crate::base::color::Color;
use crate::base::limits::{self, RECOLOURED};
use crate::base::problem::Result;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Veil {
    first_color: Color,
    color: Color,
    amount: Glide,
}

impl Veil {
    fn tint(&self) -> Color {
        self.first_color.mix(self.color, self.amount.progress())
    }

    fn cover(&self) -> Color {
        let tint = self.tint();
        tint.with_alpha(self.amount.value() * f64::from(tint.a) / 255.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cycle {
    colors: Vec<Color>,
    speed: f64,
    /// How many places the colours have moved along.
    phase: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effects {
    flash: Option<Veil>,
    fade: Option<Veil>,
    swaps: Vec<(Color, Color)>,
    cycles: Vec<Cycle>,
}

impl Effects {
    pub fn flash(&mut self, color: Color, seconds: f64) {
        self.flash = Some(Veil { first_color: color, color, amount: Glide::new(1.0, 0.0, seconds) });
    }

    pub fn fade_to(&mut self, color: Color, amount: f64, seconds: f64) {
        match &mut self.fade {
            Some(fade) if fade.color == color && fade.amount.is_heading_for(amount, seconds) => {}
            fade => {
                let showing = fade.as_ref().filter(|fade| fade.amount.value() > 0.0);
                let (first_color, from) =
                    showing.map_or((color, 0.0), |fade| (fade.tint(), fade.amount.value()));
                *fade = Some(Veil { first_color, color, amount: Glide::new(from, amount, seconds) });
            }
        }
    }

    /// Swapping a colour for itself ends its swap.
    pub fn swap(&mut self, from: Color, to: Color) -> Result<()> {
        self.swaps.retain(|(swapped, _)| *swapped != from);
        self.check_room(1)?;
        self.swaps.extend((from != to).then_some((from, to)));
        Ok(())
    }

    /// Cycling the same colours again changes only their speed.
    pub fn cycle(&mut self, colors: Vec<Color>, speed: f64) -> Result<()> {
        if let Some(cycle) = self.cycles.iter_mut().find(|cycle| cycle.colors == colors) {
            cycle.speed = speed;
            return Ok(());
        }
        self.cycles.retain(|cycle| !cycle.colors.iter().any(|color| colors.contains(color)));
        self.check_room(colors.len())?;
        self.cycles.extend((!colors.is_empty()).then_some(Cycle { colors, speed, phase: 0.0 }));
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<()> {
        let used = self.swaps.len() + self.cycles.iter().map(|cycle| cycle.colors.len()).sum::<usize>();
        if used + more > RECOLOURED {
            return Err(limits::exceeded("the number of swapped and cycled colours", RECOLOURED)
                .hint("call `fx.clear()` when the old ones are no longer wanted"));
        }
        Ok(())
    }

    /// The colours to lay over the frame, in order.
    pub fn covers(&self) -> impl Iterator<Item = Color> {
        self.fade.iter().chain(&self.flash).map(Veil::cover).filter(|color| color.a > 0)
    }

    /// Each recoloured colour, and what it shows as now.
    pub fn palette(&self) -> Vec<(Color, Color)> {
        let cycled = self.cycles.iter().flat_map(|cycle| {
            let shift = (cycle.phase + TOLERANCE).floor().rem_euclid(cycle.colors.len() as f64) as usize;
            cycle.colors.iter().copied().zip(cycle.colors.iter().copied().cycle().skip(shift))
        });
        self.swaps.iter().copied().chain(cycled).filter(|(from, to)| from != to).collect()
    }
}

impl Part for Effects {
    const DESCRIPTION: &str = "the effects";

    fn advance(fx: &mut CopyOnWrite<Self>, step: StepTime) {
        if fx.cycles.is_empty() && !fx.flash.iter().chain(&fx.fade).any(|veil| veil.amount.is_moving()) {
            return;
        }
        let Self { flash, fade, cycles, .. } = &mut **fx;
        for veil in flash.iter_mut().chain(fade) {
            veil.amount.advance(step.dt);
        }
        for cycle in cycles {
            cycle.phase += cycle.speed * step.dt;
        }
    }
}
