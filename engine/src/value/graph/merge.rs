//! Adding the fields that an edit has given `init` to a running world.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Form, Item, Object, append, objects_of, reached};
use crate::value::{Key, Value};

/// A table of the world, with the ones in its place in what `init` gave and now gives.
struct Place {
    own: usize,
    old: Option<usize>,
    new: usize,
    /// Nothing is added inside a list, whose items have come and gone.
    is_in_a_list: bool,
}

impl Value {
    /// This world, plus each map field that `new_start` has and `old_start` had not. A table gains it wherever the world
    /// holds that table, and a new field that leads to a part of `new_start` leads to the world's own. `within` is
    /// the field that is the world, if this holds more.
    pub fn with_new_fields(&self, within: Option<&str>, old_start: &Self, new_start: &Self) -> Self {
        if !may_have_new_fields(old_start, new_start, &mut 100_000) {
            return self.clone();
        }
        let mut objects = objects_of(self);
        let root = objects.first().and_then(|root| within.map_or(Some(0), |name| root.field(name)?.object()));
        let [old, new] =
            [old_start, new_start].map(|start| append(&mut objects, start, &mut FxHashMap::default()));
        let (Some(own), Some(new)) = (root, new.object()) else { return self.clone() };

        let mut places = vec![Place { own, old: old.object(), new, is_in_a_list: false }];
        let (mut met, mut counterparts, mut next) = (FxHashSet::default(), FxHashMap::default(), 0);
        while let Some(place) = places.get(next) {
            next += 1;
            let (own, new) = (&objects[place.own], &objects[place.new]);
            if own.is_table()
                && new.is_table()
                && own.name.is_none()
                && met.insert((place.own, place.is_in_a_list))
            {
                if new.name.is_none() {
                    counterparts.entry(place.new).or_insert(place.own);
                }
                let inside = merge(&mut objects, place);
                places.extend(inside);
            }
        }
        for object in &mut objects {
            object.renumber(|number| counterparts.get(&number).copied().unwrap_or(number));
        }
        reached(objects)
    }
}

/// Most edits add none, and a large world is then spared. Shared tables could make the search endless, so it has an
/// `allowance` of them.
fn may_have_new_fields(old: &Value, new: &Value, allowance: &mut u32) -> bool {
    *allowance = allowance.saturating_sub(1);
    match (old, new) {
        (Value::Graph(_), _) | (_, Value::Graph(_)) => true,
        (Value::Map(old), Value::Map(new)) if *allowance > 0 => new
            .iter()
            .any(|(key, new)| old.get(key).is_none_or(|old| may_have_new_fields(old, new, allowance))),
        (_, new) => matches!(new, Value::Map(_)),
    }
}

/// Gives the places inside this one.
fn merge(objects: &mut [Object], place: &Place) -> Vec<Place> {
    let places_of = |object: &Object| -> FxHashMap<Key, usize> {
        object.entries.iter().enumerate().filter_map(|(place, (key, _))| Some((key.key()?, place))).collect()
    };
    // An empty Lua table is both a list and a map.
    let is_list = |object: &Object| object.form == Form::List && !object.entries.is_empty();
    let is_in_a_list = place.is_in_a_list || is_list(&objects[place.own]) || is_list(&objects[place.new]);
    let (own_places, old) =
        (places_of(&objects[place.own]), place.old.map(|old| (old, places_of(&objects[old]))));
    let (mut inside, mut has_grown) = (Vec::new(), false);
    for (key, fresh) in objects[place.new].entries.clone() {
        let Some(name) = key.key() else { continue };
        let old =
            old.as_ref().and_then(|(old, places)| Some(objects[*old].entries[*places.get(&name)?].1.clone()));
        let Some(&own_place) = own_places.get(&name) else {
            if old.is_none() && !is_in_a_list {
                objects[place.own].entries.push((key, fresh));
                has_grown = true;
            }
            continue;
        };
        let (own, Some(new)) = (objects[place.own].entries[own_place].1.clone(), fresh.object()) else {
            continue;
        };
        let constant = |item: &Item| match item {
            Item::Value(value) => value.code_name().cloned(),
            Item::Object(number) => objects[*number].constant().cloned(),
        };
        let was_constant = constant(&own).is_some() && old.as_ref().and_then(constant) == constant(&own);
        if was_constant && objects[new].is_table() && objects[new].name.is_none() {
            // The edit has put a copy where `init` gave a constant, which is what the error at a write asks for.
            objects[place.own].entries[own_place].1 = fresh;
        } else if let Some(own) = own.object() {
            inside.push(Place { own, old: old.and_then(|old| old.object()), new, is_in_a_list });
        }
    }
    if has_grown {
        let own = &mut objects[place.own];
        own.form = Form::Map;
        own.sort_entries();
        own.array_part = own.array_part.filter(|_| own.has_possible_array_part());
    }
    inside
}
