//! Following one place through the worlds of a step.

use crate::base::fault::Call;
use crate::game::context::Starter;
use crate::game::probe::{ApiCall, Listener, Probe};
use crate::game::taints::Taint;
use crate::game::{GameCode, ValueRef};
use crate::timeline::series::Reading;
use crate::value::{Arg, Key, Path, Turn, Value};

pub const PHYSICS_STEP: &str = "physics.step";

pub struct Tracer {
    reading: Reading,
    /// In the last world.
    pub value: Value,
    /// Its last change.
    pub made: Option<Made>,
    /// Since the last world.
    writes: Vec<(Vec<Key>, Starter)>,
    /// Of the lines that have stepped a space.
    physics: Vec<Taint>,
}

#[derive(Default)]
pub struct Made {
    pub calls: Vec<Call>,
    pub event: Option<u32>,
    pub starter: Option<Starter>,
    /// The way to the body that it is a field of, if physics made it.
    pub body: Option<Path>,
}

impl Tracer {
    pub fn new(path: Path, value: Value) -> Self {
        Self { reading: Reading::new(path), value, made: None, writes: Vec::new(), physics: Vec::new() }
    }

    /// As far as the path goes in `world`, and then down to the first thing that differs.
    fn changed_keys(&self, game: &GameCode, world: &ValueRef, after: &Value) -> Vec<Key> {
        let mut ways = std::iter::successors(Some(self.reading.path.clone()), Path::parent);
        let keys = ways.find_map(|path| game.follow(world, &path, &mut |keys, _| Ok(keys.to_vec())).ok());
        let (mut keys, mut sides) = (keys.unwrap_or_default(), (&self.value, after));
        while let Some((key, inner)) = first_difference(sides, game.language().first_index) {
            keys.push(key);
            sides = inner;
        }
        keys
    }
}

/// Nothing where something has gone, since it is then the table itself that was changed.
fn first_difference<'a>(
    (before, after): (&'a Value, &'a Value),
    first_index: i64,
) -> Option<(Key, (&'a Value, &'a Value))> {
    static NIL: Value = Value::Nil;
    let old: Vec<_> = before.entries(first_index).collect();
    let growth =
        after.entries(first_index).count().checked_sub(old.len()).filter(|_| before.address().is_some())?;
    after.entries(first_index).find_map(|(key, new)| {
        let was = old.binary_search_by(|(known, _)| known.cmp(&key)).map_or(&NIL, |place| old[place].1);
        // In a list that has grown, it is a new item, whatever was in its place.
        let is_new_item = growth > 0 && matches!(after, Value::List(_));
        (was != new).then_some((key, (if is_new_item { &NIL } else { was }, new)))
    })
}

/// By its id if it has one, since its place among the bodies may change.
fn body_at(game: &GameCode, world: &ValueRef, keys: &[Key]) -> Option<Path> {
    let list =
        keys.iter().rposition(|key| *key == Key::from("bodies")).filter(|list| list + 1 < keys.len())?;
    let mut id = None;
    let _ = game.follow(world, &Path::of(&keys[..list + 2]), &mut |_, body: Arg<'_>| {
        body.with_field(&"id".into(), &mut |found| id = Key::read(found).ok());
        Ok(())
    });
    let last = id.map_or_else(|| Turn::Key(keys[list + 1].clone()), Turn::Id);
    Some(keys[..=list].iter().cloned().map(Turn::Key).chain([last]).collect())
}

impl Listener for Tracer {
    fn api_call(&mut self, probe: &Probe, call: &ApiCall<'_>) {
        self.physics.extend((call.name == PHYSICS_STEP).then(|| probe.taint()));
    }

    fn write(&mut self, keys: &[Key], starter: Starter) {
        self.writes.push((keys.to_vec(), starter));
    }

    fn world(&mut self, probe: &Probe, game: &GameCode, world: &ValueRef, handler: Option<&Call>) {
        let (after, writes) =
            (self.reading.read(game, world).unwrap_or_default(), std::mem::take(&mut self.writes));
        let Some(taints) = probe.taints.as_ref().filter(|_| after != self.value) else { return };
        let keys = self.changed_keys(game, world, &after);
        self.value = after;
        let Some(handler) = handler else {
            let is_on_the_way =
                |(written, _): &&(Vec<Key>, _)| written.starts_with(&keys) || keys.starts_with(written);
            // A table that is held in two places changes in both.
            let writer = writes
                .iter()
                .rfind(is_on_the_way)
                .or(writes.iter().rfind(|(written, _)| written.last() == keys.last()));
            self.made = Some(Made {
                starter: writer.or(writes.last()).map(|(_, starter)| *starter),
                ..Made::default()
            });
            return;
        };
        let taint = game
            .follow(world, &Path::default(), &mut |_, world| Ok(taints.find(world, &keys)))
            .ok()
            .flatten();
        self.made = Some(Made {
            calls: taint.map_or_else(|| vec![handler.clone()], |taint| taints.calls(taint)),
            event: taint.and_then(|taint| taints.event(taint)),
            starter: probe.with_context(|context| context.calls.starter),
            body: taint
                .filter(|taint| self.physics.contains(taint))
                .and_then(|_| body_at(game, world, &keys)),
        });
    }
}
