//! A sound effect as plain data: a preset, the synthesiser's fields, or ZzFX's numbers.

use std::sync::Arc;

use kira::Frame;

use super::RATE;
use super::patch::Patch;
use super::presets::{PRESETS, Preset};
use super::voice::Voice;
use super::zzfx::{self, Zzfx};
use crate::base::limits::{self, RECIPE_SECONDS};
use crate::base::problem::{Problem, Result, shortened};
use crate::value::{Arg, Value};

const EXAMPLE: &str =
    "give it a `preset` such as \"coin\", fields such as `wave` and `hz`, or ZzFX's numbers";

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Its own, or its preset's.
    name: Option<String>,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Patch(Patch),
    Zzfx(Zzfx),
}

/// The `name` of a recipe or a song.
pub(super) fn read_name(arg: Arg<'_>) -> Result<String> {
    Ok(shortened(arg.text()?, 200))
}

impl Recipe {
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let Arg::Table(table) = arg else { return Err(arg.mismatch("a path or a recipe")) };
        let (mut has_fields, mut has_numbers) = (false, false);
        table.visit(&mut |key, _| {
            *(if let Arg::Text(_) = key { &mut has_fields } else { &mut has_numbers }) = true;
            Ok(())
        })?;
        let recipe = match (has_numbers, has_fields) {
            (true, _) => Self { name: None, kind: Kind::Zzfx(Zzfx::read_list(table)?) },
            (false, true) => Self::read_fields(arg)?,
            (false, false) => return Err(Problem::new("the recipe is empty").hint(EXAMPLE)),
        };
        if recipe.seconds() > RECIPE_SECONDS + 1e-9 {
            return Err(limits::exceeded("the recipe's length", format_args!("{RECIPE_SECONDS} seconds"))
                .hint("its times are in seconds, and add up. For a sound that goes on, use the option `looping`"));
        }
        Ok(recipe)
    }

    pub fn fields() -> Vec<&'static str> {
        Patch::names(&["preset", "name", "zzfx"])
    }

    fn read_fields(arg: Arg<'_>) -> Result<Self> {
        let known = Self::fields();
        let (mut name, mut preset, mut zzfx, mut seed) = (None, None, None, 0.0);
        let mut first_field = None;
        arg.each_option("field", &known, |field, value| {
            match (field, value) {
                ("name", _) => name = Some(read_name(value)?),
                ("zzfx", Arg::Table(list)) => zzfx = Some(Zzfx::read_list(list)?),
                ("zzfx", _) => zzfx = Some(Zzfx::read_text(value.text()?)?),
                ("preset", _) => preset = Some(value.choice("preset", &PRESETS)?),
                ("seed", _) => seed = value.number()?,
                _ => {}
            }
            if !matches!(field, "name" | "zzfx") {
                first_field.get_or_insert_with(|| field.to_owned());
            }
            Ok(())
        })?;
        if let Some(zzfx) = zzfx {
            return match first_field {
                Some(field) => Err(zzfx::mixed(Arg::Text(&field))),
                None => Ok(Self { name, kind: Kind::Zzfx(zzfx) }),
            };
        }
        let mut patch = preset.map_or(Patch::DEFAULT, |preset: Preset| preset.patch(seed));
        arg.each_option("field", &known, |field, value| patch.set(field, value))?;
        let name = name.or_else(|| preset.map(|preset| PRESETS[preset as usize].0.to_owned()));
        Ok(Self { name, kind: Kind::Patch(patch) })
    }

    /// The usual form of the preset called `name`, if there is one.
    pub fn preset(name: &str) -> Option<Self> {
        let (name, preset) = PRESETS.iter().find(|(known, _)| *known == name)?;
        Some(Self { name: Some((*name).to_owned()), kind: Kind::Patch(preset.patch(0.0)) })
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(if let Kind::Zzfx(_) = self.kind { "zzfx" } else { "recipe" })
    }

    pub fn has_name(&self) -> bool {
        self.name.is_some()
    }

    pub fn seconds(&self) -> f64 {
        match &self.kind {
            Kind::Patch(patch) => patch.held_seconds() + patch.release,
            Kind::Zzfx(zzfx) => zzfx.seconds(),
        }
    }

    /// The share by which its pitch may differ each time that it is played.
    pub fn randomness(&self) -> f64 {
        if let Kind::Zzfx(zzfx) = &self.kind { zzfx.randomness } else { 0.0 }
    }

    /// With every field filled in. `read` makes the same recipe of it.
    pub fn to_value(&self) -> Value {
        let mut fields = match self.kind {
            Kind::Patch(patch) => patch.fields(),
            Kind::Zzfx(mut zzfx) => vec![("zzfx", Value::list(zzfx.numbers().map(|it| Value::Float(*it))))],
        };
        fields.extend(self.name.as_deref().map(|name| ("name", name.into())));
        Value::map(fields)
    }

    /// Its rate and its frames.
    pub fn render(&self) -> (u32, Arc<[Frame]>) {
        match &self.kind {
            Kind::Patch(patch) => {
                (RATE, tamed(Voice::new(*patch, patch.held_seconds(), usize::MAX).collect()))
            }
            Kind::Zzfx(zzfx) => (zzfx::RATE, tamed(zzfx.samples())),
        }
    }
}

/// Never empty, always numbers, and turned down if they would be above full scale.
pub(super) fn tamed(mut samples: Vec<f32>) -> Arc<[Frame]> {
    samples.resize(samples.len().max(2), 0.0);
    let mut peak = 1.0f32;
    for sample in &mut samples {
        // A filter that has run away must not turn the rest down to nothing.
        *sample = if sample.is_finite() { sample.clamp(-16.0, 16.0) } else { 0.0 };
        peak = peak.max(sample.abs());
    }
    samples.iter().map(|sample| Frame::from_mono(sample / peak)).collect()
}
