//! Sequences: steps that follow each other over time, as in a cutscene.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::part::{BYTES_A_VALUE, Part};
use super::stored::Stored;
use super::tweens::Motion;
use crate::base::limits::{self, CALLBACK_VALUES, SEQUENCES};
use crate::base::problem::{Problem, Result};
use crate::kit::ease::Easing;
use crate::value::{Arg, Key, Names, Path, Value};

/// Each kind of step, with the other fields that it takes.
pub const KINDS: [(&str, &[&str]); 6] = [
    ("wait", &[]),
    ("wait_until", &["data"]),
    ("call", &["data"]),
    ("set", &["to"]),
    ("tween", &["to", "seconds", "ease"]),
    ("all", &[]),
];

#[derive(Debug, PartialEq)]
pub enum SequenceStep {
    Wait(f64),
    WaitUntil(Arc<str>, Value),
    Call(Arc<str>, Value),
    Set(Path, Value),
    Tween(Motion),
    All(Vec<SequenceStep>),
    Series(Vec<SequenceStep>),
}

/// How far a step has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// On the clock that timers go by.
    pub started: f64,
    pub ended: Option<f64>,
    /// The step that a series is at.
    pub place: u32,
    /// What a tween started from.
    pub from: Option<Value>,
    /// Of that step, or of each of `all`.
    pub inner: Vec<Progress>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub id: i64,
    pub steps: Rc<SequenceStep>,
    /// The steps as the script gave them, which is how they are stored, and their size.
    pub written: (Value, u64),
    pub is_looping: bool,
    /// It runs to its end at the next chance.
    pub is_finishing: bool,
    pub progress: Progress,
    /// The scene that started it.
    pub scene: Option<i64>,
}

/// In the order started.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequences(pub Vec<Sequence>);

impl Progress {
    pub fn starting(started: f64) -> Self {
        Self { started, ..Self::default() }
    }

    fn delay(&mut self, seconds: f64) {
        self.started += seconds;
        self.ended = self.ended.map(|ended| ended + seconds);
        self.inner.iter_mut().for_each(|inner| inner.delay(seconds));
    }
}

impl Sequences {
    pub fn start(&mut self, sequence: Sequence) -> Result<()> {
        limits::check_count("the number of sequences", self.0.len() as u64 + 1, SEQUENCES).map_err(
            |problem| problem.hint("start a looping sequence once, in `init`, rather than in every `tick`"),
        )?;
        let values = self.0.iter().chain([&sequence]).map(|each| each.written.1).sum();
        limits::check_count("the number of values in all sequences", values, CALLBACK_VALUES as usize)?;
        self.0.push(sequence);
        Ok(())
    }

    /// Those of one scene.
    pub(super) fn delay(&mut self, scene: i64, seconds: f64) {
        self.0
            .iter_mut()
            .filter(|each| each.scene == Some(scene))
            .for_each(|each| each.progress.delay(seconds));
    }

    pub fn place(&self, id: i64) -> Option<usize> {
        self.0.iter().position(|sequence| sequence.id == id)
    }
}

/// Gives the name of the function that a script passed or named.
pub type ReadFunction<'a> = dyn Fn(Arg<'_>) -> Result<Arc<str>> + 'a;

impl SequenceStep {
    /// `steps` must have been seen to fit in a `Value`, which bounds their depth.
    pub fn read_series(steps: Arg<'_>, names: &Names, function: &ReadFunction<'_>) -> Result<Self> {
        steps.items(|step| Self::read(step, names, function)).map(Self::Series)
    }

    fn read(step: Arg<'_>, names: &Names, function: &ReadFunction<'_>) -> Result<Self> {
        let mut fields = Vec::new();
        let is_map = step.each_field(|name, _| {
            fields.push(name.to_owned());
            Ok(())
        });
        if is_map.is_err() && matches!(step, Arg::Table(_)) {
            return Self::read_series(step, names, function);
        }
        is_map?;
        let Some((kind, others)) =
            KINDS.into_iter().find(|(kind, _)| fields.iter().any(|field| field == kind))
        else {
            let all = KINDS.map(|(kind, _)| kind);
            let first = fields
                .iter()
                .filter(|field| !["to", "data", "seconds", "ease"].contains(&field.as_str()))
                .min();
            return Err(match first {
                Some(field) => Problem::unknown("step", field, all),
                None => Problem::new("this step does not say what it is")
                    .hint(format!("give it one of {}", all.join(", "))),
            });
        };
        step.each_option("field", &[&[kind], others].concat(), |_, _| Ok(()))?;
        let data = |name: &str| field(step, name, |value| Value::read_with(value, name, names));
        Ok(match kind {
            "wait" => Self::Wait(field(step, kind, |seconds| seconds.non_negative())?),
            "wait_until" => Self::WaitUntil(field(step, kind, function)?, data("data")?),
            "call" => Self::Call(field(step, kind, function)?, data("data")?),
            "set" => Self::Set(field(step, kind, Path::read)?, data("to")?),
            "tween" => Self::Tween(Motion {
                path: field(step, kind, Path::read)?,
                to: field(step, "to", |to| Motion::read_target(to, names))?,
                seconds: field(step, "seconds", |seconds| seconds.non_negative())?,
                easing: field(step, "ease", |ease| {
                    if ease.is_nil() { Ok(Easing::default()) } else { Motion::read_easing(ease, names) }
                })?,
            }),
            _ => Self::All(field(step, kind, |steps| steps.items(|step| Self::read(step, names, function)))?),
        })
    }

    /// From steps that are outside any VM, and that name each function.
    pub fn of_written(steps: &Value) -> Result<Self> {
        let name = |function: Arg<'_>| match Value::read(function, "the function")? {
            Value::Code(name) => Ok(name),
            _ => function.text().map(Arc::from),
        };
        Self::read_series(steps.as_arg(), &Names::default(), &name)
    }

    /// The one that it calls.
    pub fn function(&self) -> Option<&Arc<str>> {
        if let Self::Call(name, _) | Self::WaitUntil(name, _) = self { Some(name) } else { None }
    }

    /// Those with no steps inside. With `only_first`, those that run as soon as it starts.
    pub fn leaves(&self, only_first: bool) -> Vec<&Self> {
        match self {
            Self::Series(steps) if only_first => {
                steps.first().map(|first| first.leaves(true)).unwrap_or_default()
            }
            Self::Series(steps) | Self::All(steps) => {
                steps.iter().flat_map(|step| step.leaves(only_first)).collect()
            }
            _ => vec![self],
        }
    }
}

fn field<T>(step: Arg<'_>, name: &str, read: impl Fn(Arg<'_>) -> Result<T>) -> Result<T> {
    let mut found = None;
    step.with_field(&Key::from(name), &mut |value| found = Some(read(value)));
    found.unwrap_or_else(|| read(Arg::Nil)).map_err(|problem| problem.within(format_args!("`{name}`")))
}

impl Part for Sequences {
    const DESCRIPTION: &str = "the sequences";

    fn weigh(&self, kept: &Self) -> usize {
        let values =
            |each: &Sequence| if kept.place(each.id).is_some() { 4 } else { each.written.1 as usize };
        self.0.iter().map(values).sum::<usize>() * BYTES_A_VALUE
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SequenceForm {
    id: i64,
    steps: Value,
    looping: bool,
    finishing: bool,
    progress: Progress,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scene: Option<i64>,
}

impl Stored for Sequences {
    type Form = Vec<SequenceForm>;

    fn store(&self) -> Self::Form {
        let form = |each: &Sequence| SequenceForm {
            id: each.id,
            steps: each.written.0.clone(),
            looping: each.is_looping,
            finishing: each.is_finishing,
            progress: each.progress.clone(),
            scene: each.scene,
        };
        self.0.iter().map(form).collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        let mut sequences = Self::default();
        for SequenceForm { id, steps, looping, finishing, progress, scene } in form {
            let size = steps.unshared_size();
            limits::check_count("the number of values in a sequence", size, CALLBACK_VALUES as usize)?;
            sequences.start(Sequence {
                id,
                steps: Rc::new(SequenceStep::of_written(&steps)?),
                written: (steps, size),
                is_looping: looping,
                is_finishing: finishing,
                progress,
                scene,
            })?;
        }
        Ok(sequences)
    }
}
