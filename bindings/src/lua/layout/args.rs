//! Luau's tables and functions, as the engine reads them.
#![allow(unsafe_code)]

use std::any::Any;
use std::rc::Rc;

use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{
    Arg, ArrayPart, Closure, Code, Graph, Key, Names, Shape, Site, Stamp, Table, Visitor, Watch,
};
use mlua::ffi;

use super::closures::RawClosure;
use super::{RawTable, Slot, Text, graph};
use crate::lua::marks::SEALED;

impl Table for RawTable {
    fn shape(&self) -> Shape {
        Shape::Either
    }

    fn visit(&self, each: &mut Visitor<'_>) -> Result<()> {
        for (index, item) in (1..).zip(self.items()).filter(|(_, item)| item.tag != ffi::LUA_TNIL) {
            self.prefetch_after(index as usize, item);
            each(Arg::Int(index), item.arg())?;
        }
        // A list's later items may sit in the hash part, in any order.
        let mut numbered = Vec::new();
        for (key, value) in self.fields() {
            match key.whole_number() {
                Some(index) => numbered.push((index, value)),
                None => each(key.arg(), value.arg())?,
            }
        }
        numbered.sort_unstable_by_key(|(index, _)| *index);
        numbered.into_iter().try_for_each(|(index, item)| each(Arg::Int(index), item.arg()))
    }

    fn identity(&self) -> Option<usize> {
        Some(std::ptr::from_ref(self) as usize)
    }

    fn metatable(&self) -> Option<Code<'_>> {
        (!self.metatable.is_null()).then(|| Code::Address(self.metatable.addr()))
    }

    fn with_metatable(&self, reader: &mut dyn FnMut(Arg<'_>)) {
        RawTable::metatable(self).iter().for_each(|metatable| reader(metatable.arg()));
    }

    fn graph(&self, root: &str, names: &Names) -> Option<Result<Graph>> {
        // SAFETY: the slot does not outlive the table.
        Some(graph::read(&unsafe { Slot::of_table(self) }, root, names))
    }

    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        if let Some(value) = self.get(key) {
            reader(value.arg());
        }
    }

    fn taint(&self, key: &Key) -> u32 {
        self.get(key).map_or(0, Slot::taint)
    }

    fn read_numbers(&self, names: &[&str], numbers: &mut [f64]) {
        for (key, value) in
            self.fields().filter(|(key, value)| key.tag == ffi::LUA_TSTRING && value.tag == ffi::LUA_TNUMBER)
        {
            // SAFETY: the tags say which parts of the payloads are set, and the table keeps the string alive.
            let (name, number) = unsafe { (Text::bytes(key.payload.text), value.payload.number) };
            if let Some(place) = names
                .iter()
                .position(|wanted| wanted.len() == name.len() && wanted.bytes().eq(name.iter().copied()))
            {
                numbers[place] = number;
            }
        }
    }

    fn length(&self) -> usize {
        let filled = self.items().partition_point(|item| item.tag != ffi::LUA_TNIL);
        filled + self.fields().count()
    }

    fn is_frozen(&self) -> bool {
        self.has(SEALED)
    }

    fn watch(&self, watcher: Watch) {
        self.readonly.set(self.readonly.get() | 4 << watcher as u8);
    }

    /// A new table at an old address is not watched, which is what tells the two apart.
    fn stamp(&self, watcher: Watch) -> Option<Stamp> {
        let version =
            || if self.is_frozen() { self.identity | 1 << 62 } else { gamehost_luau::watched_writes() };
        self.is_watched(watcher)
            .then(|| Stamp { address: std::ptr::from_ref(self).addr(), version: version() })
    }

    fn count(&self) -> usize {
        self.items().iter().filter(|item| item.tag != ffi::LUA_TNIL).count() + self.fields().count()
    }

    fn read_as_words(&self, words: &mut Vec<u32>) -> bool {
        let items = self.items();
        let items =
            &items[..items.iter().rposition(|item| item.tag != ffi::LUA_TNIL).map_or(0, |last| last + 1)];
        let mut all_fit = self.fields().next().is_none();
        words.extend(items.iter().map(|item| {
            // SAFETY: any bits are a number, and they count only if the tag says that it is one.
            let number = unsafe { item.payload.number };
            // Adding this puts a whole number in the low bits, with no branch and no conversion.
            let word = (number + (1u64 << 52) as f64).to_bits() as u32;
            all_fit &= (item.tag == ffi::LUA_TNUMBER) & (f64::from(word) == number);
            word
        }));
        all_fit
    }

    fn array_part(&self) -> Option<ArrayPart> {
        if self.array_length == 0 {
            return None;
        }
        let (mut length, mut capacity) = (0, 0);
        // SAFETY: this is a live table. The call allocates nothing, and writes only the boundary.
        unsafe {
            gamehost_luau::gamehost_array_part(std::ptr::from_ref(self).cast(), &mut length, &mut capacity)
        };
        (capacity > 0).then_some(ArrayPart { length: length as u32, capacity: capacity as u32 })
    }
}

/// What a closure is until the call that was given it has pinned it.
pub struct Token(pub Slot);

impl Closure for RawClosure {
    fn code(&self) -> Option<Code<'_>> {
        Some(Code::Address(self.address()))
    }

    fn site<'a>(&self, names: &'a Names) -> Option<&'a Site> {
        names.sites.all().get(names.site(self.compiled()).filter(|_| self.is_lua())?)
    }

    fn visit(&self, _: &Names, each: &mut Visitor<'_>) -> Result<()> {
        let own = self.upvalues().filter(|upvalue| !upvalue.is_top_level);
        own.filter_map(|upvalue| Some((upvalue.name?.0, upvalue.value())))
            .try_for_each(|(name, value)| each(Arg::Text(name), value.arg()))
    }

    fn has_identity(&self) -> bool {
        true
    }

    fn graph(&self, root: &str, names: &Names) -> Option<Result<Graph>> {
        Some(graph::read(&Slot::of_closure(self), root, names))
    }

    fn token(&self) -> Rc<dyn Any> {
        Rc::new(Token(Slot::of_closure(self)))
    }
}
