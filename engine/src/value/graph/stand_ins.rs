//! A game's value as plain data, for a test, which does not have the game's code.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CLOSURE_FIELD, Form, Item, METATABLE_FIELD, Object, objects_of, reached};
use crate::value::{Clues, Value};

const CLASS_FIELD: &str = "@class";
const CODE_FIELD: &str = "@code";
/// What a variable holds, where several closures share it.
const VARIABLE_FIELD: &str = "@variable";

impl Value {
    /// Each class, function and closure becomes a field or a map that names it, and each constant a plain copy.
    pub fn with_stand_ins(&self) -> Self {
        if let Self::Code(name) = self {
            return Self::map([(CODE_FIELD, Self::Text(name.clone()))]);
        }
        if !self.has(|part| part.code_name().is_some()) {
            return self.clone();
        }
        let mut objects = objects_of(self);
        let mut holders = vec![0; objects.len()];
        objects.iter().flat_map(Object::parts).for_each(|part| holders[part] += 1);
        let is_unshared_variable =
            |(number, object): &(usize, &Object)| object.form == Form::Variable && holders[*number] == 1;
        let unshared: FxHashMap<_, _> = (objects.iter().enumerate().filter(is_unshared_variable))
            .filter_map(|(number, variable)| Some((number, variable.entries.first()?.1.clone())))
            .collect();
        let (mut codes, count) = (Vec::new(), objects.len());
        let text = |name: Arc<str>| Item::Value(Value::Text(name));
        for object in &mut objects {
            let name = object.name.take();
            match (object.form, object.metatable.take()) {
                (Form::Closure(_), _) => {
                    object.entries.extend(name.map(|name| (CLOSURE_FIELD.into(), text(name))))
                }
                (Form::Variable, _) => {
                    object.entries.iter_mut().for_each(|(key, _)| *key = VARIABLE_FIELD.into())
                }
                (_, Some(Item::Value(Value::Code(class)))) => {
                    object.entries.push((CLASS_FIELD.into(), text(class)))
                }
                (_, Some(own)) => object.entries.push((METATABLE_FIELD.into(), own)),
                (_, None) => {}
            }
            if object.form != Form::List {
                object.form = Form::Map;
            }
            for item in object.items_mut() {
                if let Some(held) = item.object().and_then(|number| unshared.get(&number)) {
                    *item = held.clone();
                }
                if let Item::Value(Value::Code(name)) = item {
                    codes.push(Object::new(Form::Map, vec![(CODE_FIELD.into(), text(name.clone()))]));
                    *item = Item::Object(count + codes.len() - 1);
                }
            }
            object.sort_entries();
        }
        objects.extend(codes);
        reached(objects)
    }

    /// The reverse of `with_stand_ins`. A test's own constants are plain data to the game.
    pub fn without_stand_ins(&self) -> Self {
        if let Some(Self::Text(name)) = self.get(CODE_FIELD) {
            return Self::Code(name.clone());
        }
        let fields = [CLASS_FIELD, CODE_FIELD, CLOSURE_FIELD, METATABLE_FIELD];
        if !self.has(|part| fields.iter().any(|field| part.get(field).is_some())) {
            return self.clone();
        }
        let mut objects = objects_of(self);
        let code = |object: &Object| object.field(CODE_FIELD)?.as_text().cloned();
        let codes: Vec<_> = objects.iter().map(code).collect();
        for object in objects.iter_mut().filter(|object| object.is_table()) {
            object.name = None;
            for item in object.items_mut() {
                if let Some(name) = item.object().and_then(|number| codes[number].clone()) {
                    *item = Item::Value(Value::Code(name));
                }
            }
            if let Some(class) = object.take_text(CLASS_FIELD) {
                object.metatable = Some(Item::Value(Value::Code(class)));
            } else if let Some(name) = object.take_text(CLOSURE_FIELD) {
                *object = Object {
                    name: Some(name),
                    ..Object::new(Form::Closure(Clues::default()), std::mem::take(&mut object.entries))
                };
            } else if let Some(own) =
                object.field(METATABLE_FIELD).filter(|own| own.object().is_some()).cloned()
            {
                object.metatable = Some(own);
                object.remove(METATABLE_FIELD);
            } else if let Some(held) = object.field(VARIABLE_FIELD).cloned() {
                *object = Object::new(Form::Variable, vec![(Item::Value(Value::Nil), held)]);
            }
        }
        reached(objects)
    }

    /// Whether it is a graph, or has a part that `is_wanted`.
    fn has(&self, mut is_wanted: impl FnMut(&Self) -> bool) -> bool {
        self.find("", 1, &mut |part| matches!(part, Self::Graph(_)) || is_wanted(part)).is_some()
    }
}

impl Object {
    fn remove(&mut self, field: &str) {
        self.entries.retain(|(key, _)| key.as_text().is_none_or(|own| **own != *field));
    }

    fn take_text(&mut self, field: &str) -> Option<Arc<str>> {
        let text = self.field(field)?.as_text()?.clone();
        self.remove(field);
        Some(text)
    }
}
