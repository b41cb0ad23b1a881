//! Tweens: parts of the world on their way to a value.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::part::{BYTES_A_VALUE, Part};
use super::stored::Stored;
use crate::base::limits::{self, TWEEN_VALUES, TWEENS};
use crate::base::math::{lerp, vec2};
use crate::base::problem::{Problem, Result};
use crate::kit::ease::Easing;
use crate::value::{Arg, Key, Names, Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    pub path: Path,
    pub to: Value,
    pub seconds: f64,
    pub easing: Easing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    pub id: i64,
    pub motion: Motion,
    /// On the clock that timers go by.
    pub starts: f64,
    /// What was there when it started.
    pub from: Option<Value>,
    pub done: Option<Arc<str>>,
    /// For `done`.
    pub data: Value,
    /// The scene that started it.
    pub scene: Option<i64>,
}

/// In the order started.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tweens(pub Vec<Rc<Tween>>);

impl Tweens {
    /// In place of any on the same path.
    pub fn start(&mut self, tween: Tween) -> Result<()> {
        self.0.retain(|other| other.motion.path != tween.motion.path);
        limits::check_count("the number of tweens", self.0.len() as u64 + 1, TWEENS)?;
        self.0.push(Rc::new(tween));
        Ok(())
    }

    /// Those of one scene.
    pub(super) fn delay(&mut self, scene: i64, seconds: f64) {
        for tween in self.0.iter_mut().filter(|tween| tween.scene == Some(scene)) {
            Rc::make_mut(tween).starts += seconds;
        }
    }
}

impl Motion {
    pub fn read_target(arg: Arg<'_>, names: &Names) -> Result<Value> {
        fn check(value: &Value) -> Result<()> {
            match value {
                Value::List(_) | Value::Map(_) => value.entries(0).try_for_each(|(_, part)| check(part)),
                Value::Vec2(_) => value.as_arg().point().map(drop),
                Value::Int(_) | Value::Float(_) => value.as_arg().number().map(drop),
                _ => Err(value.as_arg().mismatch("a number, a vec2 or a map of them")),
            }
        }
        let to = Value::read_shown(arg, "the value", names)?;
        limits::check_count("the number of values in it", to.unshared_size(), TWEEN_VALUES)?;
        check(&to).and(Ok(to))
    }

    /// A curve's name, or the function of `ease` that has that name.
    pub fn read_easing(arg: Arg<'_>, names: &Names) -> Result<Easing> {
        match Value::read_with(arg, "the curve", names)? {
            Value::Code(name) => Easing::named(name.strip_prefix("ease.").unwrap_or(&name)),
            _ => Easing::named(arg.text()?),
        }
    }

    /// Adds the writes that put what is `now` at `keys` a `share` of the way. The end is exact.
    pub fn write(
        &self,
        keys: Vec<Key>,
        [from, now]: [&Value; 2],
        share: f64,
        first_index: i64,
        out: &mut Vec<(Vec<Key>, Value)>,
    ) {
        let eased = (share < 1.0).then(|| self.easing.at(share));
        between(keys, [from, now, &self.to], eased, first_index, out);
    }
}

/// What `now` holds at each number or vec2 of `to`.
pub fn capture(now: Arg<'_>, to: &Value, first_index: i64) -> Result<Value> {
    match (to, now) {
        (Value::Int(_) | Value::Float(_), _) => now.any_number().map(Value::Float),
        (Value::Vec2(_), Arg::Vec2(point)) => Ok(point.into()),
        (Value::Vec2(_), _) => {
            now.numbers(["x", "y"]).map(|[x, y]| Value::map([("x", x.into()), ("y", y.into())]))
        }
        (_, Arg::Table(_) | Arg::Vec2(_)) => {
            let part = |(key, to): (Key, &Value)| {
                let mut part = None;
                now.with_field(&key, &mut |now| part = Some(capture(now, to, first_index)));
                let part = part.ok_or_else(|| Problem {
                    message: format!("it has no `{key}`").into(),
                    ..now.no_field("", &key.to_string())
                })?;
                Ok((key.clone(), part.map_err(|problem| problem.within(format_args!("`{key}`")))?))
            };
            to.entries(first_index).map(part).collect::<Result<Vec<_>>>().map(Value::map)
        }
        _ => Err(now.mismatch("a map")),
    }
}

fn between(
    keys: Vec<Key>,
    [from, now, to]: [&Value; 3],
    eased: Option<f64>,
    first_index: i64,
    out: &mut Vec<(Vec<Key>, Value)>,
) {
    let part = |whole: &Value, key: &Key| match (whole, key) {
        (Value::Vec2(point), Key::Text(name)) => {
            Value::Float(if &**name == "x" { point.x } else { point.y }.into())
        }
        _ => whole
            .entries(first_index)
            .find(|(own, _)| own == key)
            .map_or(Value::Nil, |(_, part)| part.clone()),
    };
    let value = match (now, eased, from, to) {
        (Value::Map(parts), ..) => {
            for (key, now) in parts.iter() {
                let keys = [&keys[..], std::slice::from_ref(key)].concat();
                between(keys, [&part(from, key), now, &part(to, key)], eased, first_index, out);
            }
            return;
        }
        (_, Some(t), Value::Vec2(from), Value::Vec2(to)) => {
            vec2(lerp(from.x.into(), to.x.into(), t) as f32, lerp(from.y.into(), to.y.into(), t) as f32)
                .into()
        }
        (_, Some(t), ..) if let Some((from, to)) = from.as_number().zip(to.as_number()) => {
            lerp(from, to, t).into()
        }
        _ => to.clone(),
    };
    out.push((keys, value));
}

impl Part for Tweens {
    const DESCRIPTION: &str = "the tweens";

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * 4 * BYTES_A_VALUE
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TweenForm {
    id: i64,
    path: Value,
    to: Value,
    seconds: f64,
    ease: String,
    starts: f64,
    from: Option<Value>,
    done: Option<Arc<str>>,
    /// Version 2 has none.
    #[serde(default)]
    data: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scene: Option<i64>,
}

impl Stored for Tweens {
    type Form = Vec<TweenForm>;

    fn store(&self) -> Self::Form {
        let form = |tween: &Rc<Tween>| {
            let Tween { id, motion: Motion { path, to, seconds, easing }, starts, from, done, data, scene } =
                Tween::clone(tween);
            TweenForm {
                id,
                path: path.to_value(),
                to,
                seconds,
                ease: easing.name(),
                starts,
                from,
                done,
                data,
                scene,
            }
        };
        self.0.iter().map(form).collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        let tween = |TweenForm { id, path, to, seconds, ease, starts, from, done, data, scene }| {
            let (path, to) =
                (Path::read(path.as_arg())?, Motion::read_target(to.as_arg(), &Names::default())?);
            let motion = Motion { path, to, seconds, easing: Easing::named(&ease)? };
            Ok(Rc::new(Tween { id, motion, starts, from, done, data, scene }))
        };
        form.into_iter().map(tween).collect::<Result<_>>().map(Self)
    }
}
