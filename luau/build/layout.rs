//! The sizes, offsets and tags that Rust code relies on. Each becomes a `static_assert` against the Luau that we compile,
//! and a constant that the Rust structs are asserted against, so a mismatch cannot be built.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Writes `layout.rs` in `out`, and gives the C++ file to compile.
pub fn write(out: &Path) -> PathBuf {
    let bits = env::var("CARGO_CFG_TARGET_POINTER_WIDTH").ok().and_then(|bits| bits.parse::<usize>().ok());
    let pointer = bits.expect("cargo gives the width of a pointer") / 8;
    let facts = [
        ("SLOT_BYTES", "sizeof(TValue)", 16),
        ("SLOT_THIRD_PART", "offsetof(TValue, extra)", 8),
        ("SLOT_TAG", "offsetof(TValue, tt)", 12),
        ("TEXT_HASH", "offsetof(TString, hash)", 8 + pointer),
        ("TEXT_LENGTH", "offsetof(TString, len)", 12 + pointer),
        ("TEXT_BYTES", "offsetof(TString, data)", 16 + pointer),
        ("NODE_BYTES", "sizeof(LuaNode)", 32),
        ("NODE_VALUE", "offsetof(LuaNode, val)", 0),
        ("NODE_KEY", "offsetof(LuaNode, key)", 16),
        ("KEY_THIRD_PART", "offsetof(TKey, extra)", 8),
        ("TABLE_BYTES", "sizeof(LuaTable)", 24 + 4 * pointer),
        ("TABLE_READONLY", "offsetof(LuaTable, readonly)", 4),
        ("TABLE_SAFEENV", "offsetof(LuaTable, safeenv)", 5),
        ("TABLE_LOG2_NODES", "offsetof(LuaTable, lsizenode)", 6),
        ("TABLE_ARRAY_LENGTH", "offsetof(LuaTable, sizearray)", 8),
        ("TABLE_METATABLE", "offsetof(LuaTable, metatable)", 16),
        ("TABLE_ARRAY", "offsetof(LuaTable, array)", 16 + pointer),
        ("TABLE_NODES", "offsetof(LuaTable, node)", 16 + 2 * pointer),
        ("THREAD_TOP", "offsetof(lua_State, top)", 8),
        ("THREAD_BASE", "offsetof(lua_State, base)", 8 + pointer),
        ("TAG_NIL", "LUA_TNIL", 0),
        ("TAG_BOOLEAN", "LUA_TBOOLEAN", 1),
        ("TAG_NUMBER", "LUA_TNUMBER", 3),
        ("TAG_VECTOR", "LUA_TVECTOR", 5),
        ("TAG_STRING", "LUA_TSTRING", 6),
        ("TAG_TABLE", "LUA_TTABLE", 7),
        ("TAG_FUNCTION", "LUA_TFUNCTION", 8),
        ("TAG_USERDATA", "LUA_TUSERDATA", 9),
        ("TAG_THREAD", "LUA_TTHREAD", 10),
        ("TAG_BUFFER", "LUA_TBUFFER", 11),
        ("TAG_VARIABLE", "LUA_TUPVAL", 16),
        ("CLOSURE_IS_C", "offsetof(Closure, isC)", 3),
        ("CLOSURE_COUNT", "offsetof(Closure, nupvalues)", 4),
        ("CLOSURE_SERIAL", "offsetof(Closure, serial)", 8),
        ("CLOSURE_ENVIRONMENT", "offsetof(Closure, env)", 16 + pointer),
        ("CLOSURE_CODE", "offsetof(Closure, l.p)", 16 + 2 * pointer),
        ("CLOSURE_CAPTURED", "offsetof(Closure, l.uprefs)", 24 + 2 * pointer),
        ("VARIABLE_READONLY", "offsetof(UpVal, readonly)", 4),
        ("VARIABLE_VALUE", "offsetof(UpVal, v)", 8),
        ("STATE_REFUSED", "offsetof(GamehostState, smallestrefused)", 8),
        ("STATE_THAWED", "offsetof(GamehostState, firstthawed)", 8 + pointer),
        ("STATE_IS_PART_OF", "offsetof(GamehostState, ispartof)", 8 + 2 * pointer),
        ("STATE_NAMES", "offsetof(GamehostState, names)", 8 + 3 * pointer),
        ("STATE_HAS_WEAK", "offsetof(GamehostState, hasweaktables)", 8 + 4 * pointer),
        ("STATE_CLEARS_WEAK", "offsetof(GamehostState, clearsweaktables)", 9 + 4 * pointer),
        ("OBJECT_BITS", "offsetof(GCheader, marked)", 1),
        ("BIT_FIXED", "bitmask(FIXEDBIT)", 8),
        ("BIT_LEAF", "kLeaf", 16),
        ("MARK_SEALED", "kSealed", 2),
        ("MARK_SHARED", "kShared", 4),
        ("MARK_FLAT", "kFlat", 8),
        ("MARK_CONSTANT", "kConstant", 16),
        ("MARK_CLASS", "kClass", 32),
        ("MARKS_SHIFT", "kMarksShift", 3),
    ];
    let (mut rust, mut cpp) = (String::new(), "#include \"marks.h\"\n#include \"records.h\"\n".to_owned());
    for (name, expression, value) in facts {
        let _ = writeln!(rust, "pub const {name}: usize = {value};");
        let _ = writeln!(cpp, "static_assert({expression} == {value}, \"see build/layout.rs\");");
    }
    fs::write(out.join("layout.rs"), rust).expect("OUT_DIR is writable");
    fs::write(out.join("layout.cpp"), cpp).expect("OUT_DIR is writable");
    out.join("layout.cpp")
}
