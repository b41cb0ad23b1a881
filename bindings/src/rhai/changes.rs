//! Functions whose rule is shared, and gives only what to change. These change a copy, and keep all the rest.

use gamehost_engine::value::Value;
use rhai::Dynamic;

use super::convert;
use super::pointers::Pointers;

pub type Change = fn(&mut Dynamic, &Value, &Pointers);

pub fn find(name: &str) -> Option<Change> {
    Some(match name {
        "physics.step" => step,
        "physics.impulse" => merge,
        "tiles.set" => set_tiles,
        _ => return None,
    })
}

fn merge(map: &mut Dynamic, fields: &Value, pointers: &Pointers) {
    if let Ok(mut map) = map.as_map_mut() {
        map.extend(
            fields.entries(0).map(|(name, value)| (name.to_string().into(), convert::build(value, pointers))),
        );
    }
}

fn items<'a>(changes: &'a Value, name: &str) -> &'a [Value] {
    if let Some(Value::List(items)) = changes.get(name) { items } else { &[] }
}

fn step(space: &mut Dynamic, changes: &Value, pointers: &Pointers) {
    let (Ok(mut space), Some(_)) = (space.as_map_mut(), changes.get("solver")) else { return };
    let place = |value: &Value| value.as_number().unwrap_or_default() as usize;
    if let Some(Ok(mut bodies)) = space.get_mut("bodies").map(Dynamic::as_array_mut) {
        for numbers in items(changes, "moved").chunks(7) {
            let Ok(mut body) = bodies[place(&numbers[0])].as_map_mut() else { continue };
            for (name, number) in ["x", "y", "angle", "vx", "vy", "spin"].into_iter().zip(&numbers[1..]) {
                body.insert(name.into(), number.as_number().unwrap_or_default().into());
            }
        }
    }
    if let Some(Ok(mut joints)) = space.get_mut("joints").map(Dynamic::as_array_mut) {
        for joint in items(changes, "joints") {
            if let Value::List(pair) = joint {
                merge(&mut joints[place(&pair[0])], &pair[1], pointers);
            }
        }
    }
    if changes.get("touching").is_some_and(|list| !list.as_arg().is_nil()) {
        let mut old = space.remove("touching").and_then(|list| list.into_array().ok()).unwrap_or_default();
        let mut touching = Vec::with_capacity(old.len());
        for item in items(changes, "touching") {
            match item {
                Value::List(run) => {
                    touching.extend(old[place(&run[0])..][..place(&run[1])].iter_mut().map(Dynamic::take));
                }
                _ => touching.push(convert::build(item, pointers)),
            }
        }
        space.insert("touching".into(), Dynamic::from_array(touching));
    }
    for name in ["contacts", "separations", "solver"] {
        space.insert(name.into(), convert::build(changes.get(name).unwrap_or(&Value::Nil), pointers));
    }
}

fn set_tiles(layer: &mut Dynamic, change: &Value, pointers: &Pointers) {
    let Ok(mut layer) = layer.as_map_mut() else { return };
    layer.retain(|name, _| ["name", "changes"].contains(&name.as_str()));
    layer.extend(change.get("map").map(|path| ("map".into(), convert::build(path, pointers))));
    let changes = layer.entry("changes".into()).or_default();
    if change.get("afresh").is_some() {
        *changes = Dynamic::UNIT;
    }
    write_cells(changes, items(change, "cells"));
}

/// Says whether any are left.
fn write_cells(block: &mut Dynamic, cells: &[Value]) -> bool {
    // An empty table from Lua is a list.
    if !block.is_map() {
        *block = rhai::Map::new().into();
    }
    let Ok(mut block) = block.as_map_mut() else { return false };
    for pair in cells.chunks(2) {
        let [Value::Text(key), value] = pair else { continue };
        let slot = block.entry((**key).into()).or_default();
        let stays = match value {
            Value::Int(number) => {
                *slot = (*number).into();
                true
            }
            Value::List(cells) => write_cells(slot, cells),
            _ => false,
        };
        if !stays {
            block.remove(&**key);
        }
    }
    !block.is_empty()
}
