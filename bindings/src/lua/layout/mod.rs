//! Luau's values and tables, read where they lie. Walking a world through the C API took over a quarter of a frame's
//! script time; this takes a sixth of that.
//!
//! These mirror `lobject.h` and `lstate.h` of the Luau that `gamehost-luau` builds.
//! That crate has the C++ compiler vouch for each number in its `layout`, and the end of this file holds ours to them.
//!
//! A reference to any of these is valid only while the value is reachable and no Lua code or allocation runs.
#![allow(unsafe_code)]

mod args;
mod closures;
mod graph;
mod taints;

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::slice;

use gamehost_engine::base::math::vec2;
use gamehost_engine::value::{Arg, COROUTINE, Key, Watch, whole};
use gamehost_luau::layout::{BIT_FIXED, BIT_LEAF, TAG_VARIABLE};
use mlua::ffi;

pub use args::Token;
pub use closures::{RawClosure, RawVariable, Upvalue};
pub use graph::{ENVIRONMENT_FIELD, GLOBALS, NUMBER_FIELD, TEXT_FIELD, holds_its_original};

#[repr(C)]
#[derive(Clone, Copy)]
union Payload {
    number: f64,
    flag: c_int,
    point: [f32; 2],
    text: *const Text,
    table: *const RawTable,
    object: *const c_void,
}

/// `TValue`.
#[repr(C)]
#[derive(Clone)]
pub struct Slot {
    payload: Payload,
    /// Of a vector. No script reads it, so it also holds any value's taint.
    third_part: u32,
    pub tag: c_int,
}

/// `TString`, whose bytes follow it.
#[repr(C)]
struct Text {
    _tag: u8,
    /// The collector's.
    bits: u8,
    _header: [u8; 6],
    _next: *const c_void,
    hash: u32,
    length: u32,
    bytes: [u8; 0],
}

impl Text {
    /// # Safety
    /// `text` must stay alive for `'a`.
    #[inline(always)]
    unsafe fn bytes<'a>(text: *const Self) -> &'a [u8] {
        // SAFETY: this many bytes follow it.
        unsafe { slice::from_raw_parts((&raw const (*text).bytes).cast::<u8>(), (*text).length as usize) }
    }
}

/// `LuaNode`. The key's tag shares its word with a link.
#[repr(C)]
struct Node {
    value: Slot,
    key: Slot,
}

/// `LuaTable`.
#[repr(C)]
pub struct RawTable {
    _tag: u8,
    /// The collector's.
    bits: Cell<u8>,
    _header: [u8; 2],
    /// Bit 0. From bit 2 up, who is watching it.
    pub readonly: Cell<u8>,
    pub safeenv: Cell<u8>,
    log2_nodes: u8,
    _node_mask: u8,
    array_length: c_int,
    /// `#` moves it.
    _boundary: Cell<c_int>,
    metatable: *const RawTable,
    array: *const Slot,
    nodes: *const Node,
    _next_gray: *const c_void,
    identity: u64,
}

/// The start of `lua_State`.
#[repr(C)]
struct Thread {
    _header: [u8; 8],
    top: *const Slot,
    base: *const Slot,
}

/// The stack of the running C function.
///
/// # Safety
/// `state` must be live, and the result must not be used after anything that can run Lua code or allocate in the VM.
#[inline(always)]
pub unsafe fn stack<'a>(state: *mut ffi::lua_State) -> &'a [Slot] {
    // SAFETY: `base` to `top` are the function's slots, all holding live values.
    unsafe {
        let thread = &*state.cast::<Thread>();
        slice::from_raw_parts(thread.base, thread.top.offset_from_unsigned(thread.base))
    }
}

impl Slot {
    pub fn number(number: f64) -> Self {
        Self { payload: Payload { number }, third_part: 0, tag: ffi::LUA_TNUMBER }
    }

    /// # Safety
    /// `table` must outlive the slot.
    #[inline(always)]
    pub unsafe fn of_table(table: *const RawTable) -> Self {
        Self { payload: Payload { table }, third_part: 0, tag: ffi::LUA_TTABLE }
    }

    /// It must not outlive the closure.
    fn of_closure(closure: &RawClosure) -> Self {
        Self { payload: Payload { object: closure.pointer() }, third_part: 0, tag: ffi::LUA_TFUNCTION }
    }

    #[inline(always)]
    pub fn closure(&self) -> Option<&RawClosure> {
        // SAFETY: the tag says what it is, and the slot keeps it alive.
        self.object(ffi::LUA_TFUNCTION).map(|closure| unsafe { &*closure.cast() })
    }

    /// Only a closure holds one.
    #[inline(always)]
    pub fn variable(&self) -> Option<&RawVariable> {
        // SAFETY: the tag says what it is, and the slot keeps it alive.
        self.object(TAG_VARIABLE as c_int).map(|variable| unsafe { &*variable.cast() })
    }

    /// The address of a string or any object, and 0 for anything else.
    #[inline(always)]
    pub fn identity(&self) -> usize {
        self.object(self.tag).map_or(0, <*const c_void>::addr)
    }

    /// Its address, if it is an object with this tag.
    #[inline(always)]
    pub fn object(&self, tag: c_int) -> Option<*const c_void> {
        if self.tag != tag || tag < ffi::LUA_TSTRING {
            return None;
        }
        // SAFETY: from strings on, the payload is a pointer.
        Some(unsafe { self.payload.object })
    }

    /// Equal for equal values, and for one object while it lives. A string that is made again may move.
    #[inline]
    pub fn digest(&self) -> u64 {
        // SAFETY: the tag says which part of the payload is set, and the slot keeps a string alive.
        let bits = unsafe {
            match self.tag {
                ffi::LUA_TNIL => 0,
                ffi::LUA_TBOOLEAN => self.payload.flag as u64,
                ffi::LUA_TNUMBER | ffi::LUA_TVECTOR => self.payload.number.to_bits(),
                ffi::LUA_TSTRING => {
                    u64::from((*self.payload.text).hash) << 32 | u64::from((*self.payload.text).length)
                }
                _ => self.payload.object.addr() as u64,
            }
        };
        bits ^ (self.tag as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    pub fn table(&self) -> Option<&RawTable> {
        // SAFETY: the tag says which part of the payload is set, and the slot keeps the table alive.
        (self.tag == ffi::LUA_TTABLE).then(|| unsafe { &*self.payload.table })
    }

    /// Of a table or a string. Equal strings are one string.
    #[inline(always)]
    pub fn address(&self) -> Option<usize> {
        // SAFETY: for both of these tags, the payload is a pointer.
        matches!(self.tag, ffi::LUA_TTABLE | ffi::LUA_TSTRING).then(|| unsafe { self.payload.table } as usize)
    }

    /// Whether it is a string that is never collected, as those in a game's code are. `tag` is its own, or a key's.
    #[inline(always)]
    pub fn is_fixed_text(&self, tag: c_int) -> bool {
        // SAFETY: the tag says which part of the payload is set. Even a removed entry keeps its key alive.
        tag == ffi::LUA_TSTRING && unsafe { (*self.payload.text).bits } & BIT_FIXED as u8 != 0
    }

    /// 0 for anything but a string.
    pub fn text_length(&self) -> usize {
        self.as_bytes().map_or(0, <[u8]>::len)
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        // SAFETY: the tag says which part of the payload is set, and the slot keeps the string alive.
        (self.tag == ffi::LUA_TSTRING).then(|| unsafe { Text::bytes(self.payload.text) })
    }

    #[inline(always)]
    pub fn as_number(&self) -> Option<f64> {
        // SAFETY: the tag says which part of the payload is set.
        if self.tag == ffi::LUA_TNUMBER { Some(unsafe { self.payload.number }) } else { None }
    }

    #[inline(always)]
    pub fn whole_number(&self) -> Option<i64> {
        whole(self.as_number()?)
    }

    #[inline(always)]
    pub fn arg(&self) -> Arg<'_> {
        // SAFETY: the tag says which part of the payload is set, and the slot keeps a string or table alive.
        unsafe {
            if self.tag == ffi::LUA_TNUMBER {
                return Arg::Number(self.payload.number);
            }
            match self.tag {
                ffi::LUA_TSTRING => {
                    let bytes = Text::bytes(self.payload.text);
                    if bytes.is_ascii() {
                        return Arg::Text(std::str::from_utf8_unchecked(bytes));
                    }
                    std::str::from_utf8(bytes).map_or(Arg::Bytes(bytes), Arg::Text)
                }
                ffi::LUA_TTABLE => Arg::Table(&*self.payload.table),
                ffi::LUA_TVECTOR => Arg::Vec2(vec2(self.payload.point[0], self.payload.point[1])),
                ffi::LUA_TBOOLEAN => Arg::Bool(self.payload.flag != 0),
                ffi::LUA_TNIL => Arg::Nil,
                ffi::LUA_TFUNCTION => Arg::Closure(&*self.payload.object.cast::<RawClosure>()),
                ffi::LUA_TTHREAD => Arg::Other(COROUTINE),
                ffi::LUA_TBUFFER => Arg::Other("a buffer"),
                _ => Arg::Other("a special value"),
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(address: *const i8) {
    // SAFETY: it is only a hint, for which any address will do.
    unsafe { std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: *const i8) {}

impl RawTable {
    /// Handlers count from a number with its top bit set.
    #[inline(always)]
    pub fn is_from_loading(&self) -> bool {
        // A table that has had objects as keys has its number elsewhere, and a 1 here.
        // SAFETY: the slot does not outlive the table.
        self.identity >> 63 == 0
            && (self.identity & 1 == 0 || unsafe { Slot::of_table(self) }.serial() >> 63 == 0)
    }

    /// Whether it has any of these `marks`.
    #[inline(always)]
    pub fn has(&self, marks: u8) -> bool {
        self.safeenv.get() & marks != 0
    }

    #[inline(always)]
    pub fn mark(&self, marks: u8) {
        self.safeenv.set(self.safeenv.get() | marks);
    }

    /// Whether nothing has written to it since `watch`.
    pub fn is_watched(&self, watcher: Watch) -> bool {
        self.readonly.get() & 4 << watcher as u8 != 0
    }

    /// The memory that it takes, apart from what it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.items()) + (size_of::<Node>() << self.log2_nodes)
    }

    /// Asks the processor for a later item of this list, taking it to be a record like `item`, which is at `place`. The
    /// start of a long list has left the cache by the time that its end is made.
    #[inline(always)]
    pub fn prefetch_after(&self, place: usize, item: &Slot) {
        const AHEAD: usize = 12;
        const MOST_LINES: usize = 10;
        let Some((item, later)) = item.table().zip(self.items().get(place + AHEAD).and_then(Slot::table))
        else {
            return;
        };
        // Its head is most of a line, and may start anywhere in one.
        for line in 0..(2 + (size_of::<Node>() << item.log2_nodes) / 64).min(MOST_LINES) {
            prefetch(std::ptr::from_ref(later).cast::<i8>().wrapping_add(64 * line));
        }
    }

    /// Whether it has only fields, whose names and values are plain data that is never collected.
    #[inline(always)]
    pub fn has_only_lasting_fields(&self) -> bool {
        // A `match` would jump through a table, at twice the cost.
        const PLAIN: u32 =
            1 << ffi::LUA_TNIL | 1 << ffi::LUA_TBOOLEAN | 1 << ffi::LUA_TNUMBER | 1 << ffi::LUA_TVECTOR;
        let lasts = |Node { key, value }: &Node| {
            if !key.is_fixed_text(key.tag & 0xF) {
                return key.tag & 0xF == ffi::LUA_TNIL;
            }
            PLAIN >> value.tag & 1 != 0 || value.is_fixed_text(value.tag)
        };
        self.array_length == 0 && self.nodes().iter().all(lasts)
    }

    /// Tells the collector not to look inside.
    ///
    /// # Safety
    /// It must be read-only for good, and hold nothing that could be collected, its metatable included.
    #[inline(always)]
    pub unsafe fn mark_as_leaf(&self) {
        self.bits.set(self.bits.get() | BIT_LEAF as u8);
    }

    pub fn is_leaf(&self) -> bool {
        self.bits.get() & BIT_LEAF as u8 != 0
    }

    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        // SAFETY: the table owns this many nodes, or points to Luau's one shared empty node.
        unsafe { slice::from_raw_parts(self.nodes, 1 << self.log2_nodes) }
    }

    /// The array part, nils included.
    #[inline(always)]
    pub fn items(&self) -> &[Slot] {
        if self.array_length == 0 {
            return &[];
        }
        // SAFETY: the table owns this many slots.
        unsafe { slice::from_raw_parts(self.array, self.array_length as usize) }
    }

    /// # Safety
    /// Its array part must have this place, counted from 0, and nothing may hold a reference into that.
    #[inline(always)]
    pub unsafe fn set_number(&self, place: usize, number: f64) {
        // SAFETY: the caller's promise. The collector need not hear of a number.
        unsafe { self.array.cast_mut().add(place).write(Slot::number(number)) }
    }

    pub fn get(&self, key: &Key) -> Option<&Slot> {
        let table = std::ptr::from_ref(self).cast();
        // SAFETY: this is a live table, and each gives one of its values, or Luau's own nil.
        let value = unsafe {
            let found = match key {
                Key::Int(index) => gamehost_luau::gamehost_item(table, *index as f64),
                Key::Text(name) => gamehost_luau::gamehost_field(table, name.as_ptr(), name.len()),
                Key::Bytes(name) => gamehost_luau::gamehost_field(table, name.as_ptr(), name.len()),
            };
            &*found.cast::<Slot>()
        };
        (value.tag != ffi::LUA_TNIL).then_some(value)
    }

    #[inline(always)]
    pub fn metatable(&self) -> Option<Slot> {
        // SAFETY: a table keeps its metatable alive.
        (!self.metatable.is_null()).then(|| unsafe { Slot::of_table(self.metatable) })
    }

    /// Every key and value, as `pairs` gives them.
    pub fn entries(&self) -> impl Iterator<Item = (Slot, &Slot)> {
        let items = (1..).zip(self.items()).filter(|(_, item)| item.tag != ffi::LUA_TNIL);
        items.map(|(index, item)| (Slot::number(index.into()), item)).chain(self.fields())
    }

    /// The hash part's keys and values.
    #[inline(always)]
    pub fn fields(&self) -> impl Iterator<Item = (Slot, &Slot)> + Clone {
        let live = self.nodes().iter().filter(|node| node.value.tag != ffi::LUA_TNIL);
        live.map(|node| (Slot { tag: node.key.tag & 0xF, ..node.key.clone() }, &node.value))
    }
}

const _: () = {
    use std::mem::offset_of;

    use gamehost_luau::layout as luau;

    assert!(size_of::<Slot>() == luau::SLOT_BYTES);
    assert!(offset_of!(Slot, third_part) == luau::SLOT_THIRD_PART);
    assert!(offset_of!(Slot, tag) == luau::SLOT_TAG);
    assert!(offset_of!(Text, bits) == luau::OBJECT_BITS);
    assert!(offset_of!(RawTable, bits) == luau::OBJECT_BITS);
    assert!(offset_of!(Text, hash) == luau::TEXT_HASH);
    assert!(offset_of!(Text, length) == luau::TEXT_LENGTH);
    assert!(offset_of!(Text, bytes) == luau::TEXT_BYTES);
    assert!(size_of::<Node>() == luau::NODE_BYTES);
    assert!(offset_of!(Node, value) == luau::NODE_VALUE);
    assert!(offset_of!(Node, key) == luau::NODE_KEY);
    assert!(offset_of!(Slot, third_part) == luau::KEY_THIRD_PART);
    assert!(size_of::<RawTable>() == luau::TABLE_BYTES);
    assert!(offset_of!(RawTable, readonly) == luau::TABLE_READONLY);
    assert!(offset_of!(RawTable, safeenv) == luau::TABLE_SAFEENV);
    assert!(offset_of!(RawTable, log2_nodes) == luau::TABLE_LOG2_NODES);
    assert!(offset_of!(RawTable, array_length) == luau::TABLE_ARRAY_LENGTH);
    assert!(offset_of!(RawTable, metatable) == luau::TABLE_METATABLE);
    assert!(offset_of!(RawTable, array) == luau::TABLE_ARRAY);
    assert!(offset_of!(RawTable, nodes) == luau::TABLE_NODES);
    assert!(offset_of!(Thread, top) == luau::THREAD_TOP);
    assert!(offset_of!(Thread, base) == luau::THREAD_BASE);
    assert!(ffi::LUA_TNIL as usize == luau::TAG_NIL);
    assert!(ffi::LUA_TBOOLEAN as usize == luau::TAG_BOOLEAN);
    assert!(ffi::LUA_TNUMBER as usize == luau::TAG_NUMBER);
    assert!(ffi::LUA_TVECTOR as usize == luau::TAG_VECTOR);
    assert!(ffi::LUA_TSTRING as usize == luau::TAG_STRING);
    assert!(ffi::LUA_TTABLE as usize == luau::TAG_TABLE);
    assert!(ffi::LUA_TFUNCTION as usize == luau::TAG_FUNCTION);
    assert!(ffi::LUA_TUSERDATA as usize == luau::TAG_USERDATA);
    assert!(ffi::LUA_TTHREAD as usize == luau::TAG_THREAD);
    assert!(ffi::LUA_TBUFFER as usize == luau::TAG_BUFFER);
    // A key's tag is a bit field, which compilers for these processors put in the lowest bits.
    assert!(cfg!(target_endian = "little"));
};
