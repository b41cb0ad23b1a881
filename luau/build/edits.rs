//! Our changes to Luau, each of which takes away a way for two runs of a game to differ, or makes a step faster.
//!
//! An edit that finds nothing to change fails the build, so an upgrade cannot lose one. Anything longer than a line
//! is in `cpp/`.

use std::fs;
use std::path::Path;

pub fn apply(luau: &Path) {
    let file = |path: &str| File::open(luau, path);
    maths(&file);
    numbers_as_text(&file);
    casts(&file);
    one_nan(&file);
    native_code(&file);
    collector(&file);
    even_sweep(&file);
    prefetching(&file);
    records(&file);
    serial_numbers(&file);
    tables(&file);
    variable_names(&file);
    watched_tables(&file);
    spent_changes(&file);
    quick_calls(&file);
}

type Files<'a> = &'a dyn Fn(&str) -> File;

/// Everything that calls the C library's maths calls ours: the VM, its fast calls, native code and constant folding.
fn maths(file: Files<'_>) {
    for path in [
        "VM/src/lmathlib.cpp",
        "VM/src/lbuiltins.cpp",
        "VM/src/lvmexecute.cpp",
        "VM/src/lvmutils.cpp",
        "CodeGen/src/NativeState.cpp",
        "CodeGen/src/IrTranslateBuiltins.cpp",
        "Compiler/src/BuiltinFolding.cpp",
        "Compiler/src/ConstantFolding.cpp",
    ] {
        file(path).include("maths.h");
    }
    file("Bytecode/include/Luau/Sccp.h").include("numbers.h").replace("return pow(", "return gamehost_pow(");
    // `x ^ 3` as two multiplications rounds twice.
    file("VM/src/lvmexecute.cpp").replace("(nk == 3.0)", "(nk == 3.0 && gamehost_has_system_maths())");
    file("CodeGen/src/IrTranslation.cpp")
        .include("numbers.h")
        .append("tm == TM_POW && protok.value.n == 3.0", " && gamehost_has_system_maths()");
    // With MSVC this allows fusing, whatever the flags say.
    file("VM/include/luaconf.h")
        .replace("__pragma(float_control(precise, off, push))", "")
        .replace("__pragma(float_control(pop))", "");
}

/// The C library's conversions and classes of characters follow the process's locale, which any library may set.
fn numbers_as_text(file: Files<'_>) {
    file("Ast/src/Parser.cpp").include("numbers.h").replace("= strtod(", "= gamehost_strtod(");
    file("VM/src/lnumutils.h").include("numbers.h").replace(" strtod(", " gamehost_strtod(");
    file("VM/src/lstrlib.cpp").include("numbers.h").replace(
        "snprintf(buff, sizeof(buff), form, (double)",
        "gamehost_format_float(buff, sizeof(buff), form, ",
    );
    for path in ["VM/src/lstrlib.cpp", "VM/src/lobject.cpp", "VM/src/lbaselib.cpp"] {
        file(path).include("ascii.h");
    }
}

/// Casting NaN or a huge number to an integer differs by processor. Casts that are then compared with the number are
/// left, since any wrong answer fails that comparison.
fn casts(file: Files<'_>) {
    file("VM/src/lnumutils.h")
        .replace("((i) = (int)(d))", "((i) = gamehost_int(d))")
        .replace("(unsigned)(long long)(n)", "unsigned(gamehost_int64(n))");
    file("VM/src/lbuiltins.cpp")
        .replace(" int(a2)", " gamehost_int(a2)")
        .replace(" int(a3)", " gamehost_int(a3)")
        .replace(" int(a4)", " gamehost_int(a4)")
        .replace(" int(nvalue(", " gamehost_int(nvalue(");
    file("VM/src/lstrlib.cpp")
        .replace("(int)luaL_checknumber(L, arg)", "gamehost_int(luaL_checknumber(L, arg))")
        .replace("(int64_t)luaL_checknumber(L, arg)", "gamehost_int64(luaL_checknumber(L, arg))")
        .replace("(long long)luaL_checknumber(L, arg)", "gamehost_int64(luaL_checknumber(L, arg))")
        .replace(
            "(argValue < 0) ? (unsigned long long)(long long)argValue : (unsigned long long)argValue",
            "gamehost_uint64(argValue)",
        );
    file("VM/src/lbuflib.cpp")
        .include("numbers.h")
        .replace("(int64_t)luaL_checknumber(L, 2)", "gamehost_int64(luaL_checknumber(L, 2))");
    file("VM/src/lmathlib.cpp")
        .replace("int(xflr)", "gamehost_int(xflr)")
        .replace("int(yflr)", "gamehost_int(yflr)")
        .replace("int(zflr)", "gamehost_int(zflr)");
    file("Compiler/src/BuiltinFolding.cpp")
        .replace("int64_t(v)", "gamehost_int64(v)")
        .replace(" int(args[", " gamehost_int(args[");
}

/// The ways to see a NaN's bits.
fn one_nan(file: Files<'_>) {
    file("VM/src/lstrlib.cpp").replace(
        "double n = luaL_checknumber(L, arg);",
        "double n = gamehost_one_nan(luaL_checknumber(L, arg));",
    );
    file("VM/src/lbuflib.cpp").replace(
        "double value = luaL_checknumber(L, 3);",
        "double value = gamehost_one_nan(luaL_checknumber(L, 3));",
    );
    file("VM/src/lbuiltins.cpp").replace("T(nvalue(args + 1))", "T(gamehost_one_nan(nvalue(args + 1)))");
    file("CodeGen/src/IrTranslateBuiltins.cpp").replace(
        "    if (nparams < 3 || nresults > 0)",
        "    if (nparams < 3 || nresults > 0 || writeCmd == IrCmd::BUFFER_WRITEF32 || writeCmd == IrCmd::BUFFER_WRITEF64)",
    );
}

/// Where native code and the interpreter disagree, the interpreter is right.
fn native_code(file: Files<'_>) {
    // It fuses `math.lerp`.
    file("CodeGen/src/CodeGen.cpp").replace("result |= X64::Feature_FMA3;", "{}");
    // Where `math.clamp` with spare arguments falls back to raise its error, it has lost an argument's type.
    file("CodeGen/src/IrTranslateBuiltins.cpp").replace(
        "build.inst(IrCmd::JUMP_CMP_NUM, min, max, build.cond(IrCondition::NotLessEqual), fallback, block);",
        "build.inst(IrCmd::CHECK_CMP_NUM, min, max, build.cond(IrCondition::LessEqual), build.vmExit(pcpos));
         build.inst(IrCmd::JUMP, block);",
    );
    file("CodeGen/src/IrTranslation.cpp")
        // It divides a vector in single precision before it floors.
        .replace("tm == TM_DIV || tm == TM_IDIV)", "tm == TM_DIV)")
        // It drops an operation whose result is unused. But `#` moves a hint that a later `#` starts from, and a new
        // table takes a serial number, so each gets a use.
        .append("IrOp va = build.inst(IrCmd::TABLE_LEN, vb);", USE)
        .append("build.constUint(b == 0 ? 0 : 1 << (b - 1)));", USE)
        .append("IrOp va = build.inst(IrCmd::DUP_TABLE, table);", USE);
    // Luau never emits this instruction, so it is free to be one that does nothing.
    const USE: &str = "build.inst(IrCmd::BARRIER_TABLE_BACK, va);";
    file("CodeGen/src/IrLoweringX64.cpp")
        .replace("callBarrierTableFast(regs, build, regOp(OP_A(inst)), OP_A(inst));", "");
}

/// The collector changes nothing that a script can reach.
fn collector(file: Files<'_>) {
    file("VM/src/lstate.h").include("state.h").append("uint32_t lastprotoid;", "GamehostState gamehost;");
    file("VM/src/lstate.cpp").append("g->rngstate = 0;", "g->gamehost = GamehostState(); L->serial = 0;");
    file("VM/src/lgc.cpp")
        .include("objects.h")
        // A removed entry keeps its key. Marking it dead would change where the next key lands.
        .replace(
            "removeentry(n); // remove empty entries",
            "{ if (ttype(gkey(n)) != LUA_TDEADKEY) markvalue(g, gkey(n)); }",
        )
        // A weak table is strong, except in a collection that the host asks for between handlers. Even then it keeps
        // what was made while the game loaded.
        .replace(
            "if (mode && ttisstring(mode))",
            "if (mode && ttisstring(mode) && g->gamehost.meetweaktable())",
        )
        .replace("if (weakkey && weakvalue)", "if (false)")
        .replace("    if (!weakvalue)\n    {", "    {")
        .replace(
            "            markvalue(g, &h->array[i]);",
            "if (!weakvalue || isfromloading(&h->array[i])) markvalue(g, &h->array[i]);",
        )
        .replace("if (!weakkey)", "if (!weakkey || isfromloading(gkey(n)))")
        .replace("if (!weakvalue)", "if (!weakvalue || isfromloading(gval(n)))");
    // Whether memory runs out depends on the garbage, so the host must know even if the script catches the error.
    file("VM/src/lmem.cpp").include("objects.h").replace("(*g->frealloc)(g->ud, ", "allocate(g, ");
}

/// Luau sweeps over ten times as fast as a game allocates, so that a few frames pay for all the others' worlds. Counting
/// what a page frees makes that 2.4 times. The cap keeps it ahead of a script that makes large objects.
fn even_sweep(file: Files<'_>) {
    file("VM/src/lgc.cpp").replace(
        "int steps = sweepgcopage(L, g->sweepgcopage);",
        "size_t before = g->totalbytes;
         int steps = sweepgcopage(L, g->sweepgcopage);
         size_t freed = (before - g->totalbytes) / 32, least = steps, most = 8 * least;
         steps = int(freed < least ? least : freed > most ? most : freed);",
    );
}

/// See `cpp/prefetch.h`.
fn prefetching(file: Files<'_>) {
    file("VM/src/lgc.cpp")
        .include("prefetch.h")
        .replace("if (!weakvalue || isfromloading(&h", "if (prefetchitem(h, i); !weakvalue || isfromloading(&h")
        .append("g->gray = h->gclist;", "prefetchgray(g->gray);")
        .replace(
            "    for (char* pos = start; pos != end; pos += blockSize)\n    {",
            "uintptr_t tonextpage = uintptr_t(luaM_getnextpage(page)) - uintptr_t(page);
             for (char* pos = start; pos != end; pos += blockSize) { prefetchsweep(g, tonextpage, pos, end, blockSize);",
        );
    // A new page is handed out from its end.
    file("VM/src/lmem.cpp").include("prefetch.h").append(
        "metadata(block) = page;",
        "prefetchblock(page->freeNext >= 0 ? uintptr_t(block) - 4 * page->blockSize : uintptr_t(page->freeList));",
    );
}

/// See `cpp/records.h`.
fn records(file: Files<'_>) {
    file("VM/src/lmem.cpp").replace("void* luaM_new_(", "#include \"record_pages.h\"\nvoid* luaM_new_(");
    file("VM/src/ltable.cpp")
        .include("records.h")
        .replace("luaM_freearray(L, oldnode,", "if (!isinblock(t, oldnode)) luaM_freearray(L, oldnode,")
        .replace("luaM_freearray(L, nold,", "if (!isinblock(t, nold)) luaM_freearray(L, nold,")
        .replace("luaM_freearray(L, t->node,", "if (!isinblock(t, t->node)) luaM_freearray(L, t->node,")
        .replace("luaM_freegco(L, t, sizeof(LuaTable),", "luaM_freegco(L, t, blockbytes(t),");
    file("VM/src/lgc.cpp")
        .include("records.h")
        .replace(
            "        gco2h(o)->gclist = g->gray;",
            "if (o->gch.marked & kLeaf) return markleaf(g, o); gco2h(o)->gclist = g->gray;",
        )
        .replace("return sizeof(LuaTable) +", "return g->gamehost.takeleafbytes() + sizeof(LuaTable) +")
        .append("// flip current white\n", "for (LuaTable*& spare : g->gamehost.spares) spare = NULL;\n")
        .append(
            "static int sweepgcopage(lua_State* L, lua_Page* page)\n{",
            "if (int count = freedeadrecords(L, page)) return count;",
        );
}

/// `tostring` gives an object's serial number, where it gave its address.
fn serial_numbers(file: Files<'_>) {
    file("VM/src/lobject.h")
        .replace("} LuaTable;", "uint64_t identity; } LuaTable;")
        .append("uint8_t preload;", "uint64_t serial;")
        .replace(
            "    alignas(8) char data[1];\n} Buffer;",
            "uint64_t serial; alignas(8) char data[1]; } Buffer;",
        );
    file("VM/src/lstate.h").append("int cachedslot;", "uint64_t serial;");
    file("VM/src/lmem.cpp")
        .replace("sizeof(LuaTable) == ABISWITCH(48, 32, 32)", "sizeof(LuaTable) == ABISWITCH(56, 40, 40)")
        .replace("offsetof(Buffer, data) == ABISWITCH(8, 8, 8)", "offsetof(Buffer, data) == 16");
    for (path, creation, field) in [
        ("VM/src/ltable.cpp", "luaC_init(L, t, LUA_TTABLE);", "t->identity"),
        ("VM/src/lfunc.cpp", "luaC_init(L, c, LUA_TFUNCTION);", "c->serial"),
        ("VM/src/lbuffer.cpp", "luaC_init(L, b, LUA_TBUFFER);", "b->serial"),
        ("VM/src/lstate.cpp", "luaC_init(L, L1, LUA_TTHREAD);", "L1->serial"),
    ] {
        file(path).append(creation, &format!("{field} = L->global->gamehost.takeserial();"));
    }
    file("VM/src/laux.cpp")
        .include("objects.h")
        .replace("lua_encodepointer(L, uintptr_t(ptr))", "serialof(luaA_toobject(L, idx))");
}

/// A table's order and length follow from what a script did to it. See `cpp/object_keys.h` and `cpp/clone.h`.
fn tables(file: Files<'_>) {
    file("VM/src/ltable.cpp")
        .include("object_keys.h")
        .replace(
            "    i = ttisnumber(key) ? arrayindex(nvalue(key)) : -1;",
            "if (LuaNode* n = isobject(key) ? findobjectkey(t, key) : NULL) return int(n - t->node) + t->sizearray;
             i = ttisnumber(key) ? arrayindex(nvalue(key)) : -1;",
        )
        .append(
            "const TValue* luaH_get(LuaTable* t, const TValue* key)\n{",
            "if (isobject(key)) { LuaNode* n = findobjectkey(t, key); return n ? gval(n) : luaO_nilobject; }",
        )
        .append(
            "static TValue* newkey_DEPRECATED(lua_State* L, LuaTable* t, const TValue* key)\n{",
            "if (isobject(key)) {
                 if (LuaNode* n = getfreepos(t)) return putobjectkey(L, t, n, key);
                 rehash_DEPRECATED(L, t, key);
                 return newkey_DEPRECATED(L, t, key);
             }",
        )
        .replace("othern = mainposition(t, &mk);", "othern = isobject(&mk) ? mp : mainposition(t, &mk);")
        // A reload would make the key -0 into 0.
        .append(
            "setnodekey(L, mp, key);",
            "if (ttisnumber(key) && nvalue(key) == 0 && !gamehost_has_system_maths()) mp->key.value.n = 0;",
        )
        .append("t->lsizenode = cast_byte(lsize);", "dropobjectindex(t);")
        .append("void luaH_free(lua_State* L, LuaTable* t, lua_Page* page)\n{", "dropobjectindex(t);")
        .append("void luaH_clear(LuaTable* tt)\n{", "dropobjectindex(tt);")
        .append("t->lastfree = tt->lastfree;", "copyobjectindex(t, tt);")
        .replace("LuaTable* luaH_clone(", "static LuaTable* cloneasis(")
        .replace("void luaH_clear(", "#include \"clone.h\"\nvoid luaH_clear(");
}

/// Locals keep their names, for errors, and each upvalue is named `name:line`, for the warning about hidden state. Luau's
/// own names have no line, and come only with a debug level that also changes the bytecode.
fn variable_names(file: Files<'_>) {
    file("Compiler/src/Compiler.cpp").replace(
        "            if (options.debugLevel >= 2)\n            {\n                uint32_t debugpc",
        "if (options.debugLevel >= 1) { uint32_t debugpc",
    );
    file("Compiler/src/Compiler.cpp").replace(
        "        if (options.debugLevel >= 2 && !upvals.empty())",
        "if (options.debugLevel == 1)
             for (AstLocal* l : upvals)
                 bytecode.pushDebugUpval(sref(names.getOrAdd(
                     (std::string(l->name.value) + ':' + std::to_string(l->location.begin.line + 1)).c_str())));
         if (options.debugLevel >= 2 && !upvals.empty())",
    );
}

/// Marks each `with(t, { ... })` whose changes are written in the call, for `cpp/update.cpp`.
fn spent_changes(file: Files<'_>) {
    file("VM/src/lvmexecute.cpp").replace("LUAU_ASSERT(insn == 0);", "(void)insn;");
    let check = "case LOP_LOADNIL:\n            VREG(";
    file("Bytecode/src/BytecodeBuilder.cpp").replace(check, &format!("case LOP_NOP: break; {check}"));
    let call = "bytecode.emitABC(LOP_CALL, regs, multCall ? 0";
    file("Compiler/src/Compiler.cpp").replace(
        call,
        &format!(
            "if (AstExprGlobal* global = expr->func->as<AstExprGlobal>())
                 if (global->name == \"with\" && expr->args.size == 2 && expr->args.data[1]->is<AstExprTable>())
                     bytecode.emitABC(LOP_NOP, 0xFF, 0xFF, 0x3F);
             {call}"
        ),
    );
}

/// See `cpp/calls.h`.
fn quick_calls(file: Files<'_>) {
    file("CodeGen/src/CodeGenUtils.cpp")
        .replace("Closure* callProlog(", "LUAU_NOINLINE static Closure* rarecallprolog(")
        .replace("void callEpilogC(", "#include \"calls.h\"\nvoid callEpilogC(");
}

/// The host keeps what it has worked out from a table, such as an index of boxes, until the table changes. It learns of
/// that by setting a spare bit of `readonly`, which sends the next write down the slow path.
fn watched_tables(file: Files<'_>) {
    file("VM/src/lobject.h").include("numbers.h").replace(
        "uint64_t identity; }",
        "uint64_t identity;
         bool refuseswrite() { if (readonly > 3 && !(readonly & 3)) { readonly = 0; gamehost_note_write(); } return readonly; } }",
    );
    for path in ["VM/src/lapi.cpp", "VM/src/ltablib.cpp", "VM/src/lvmutils.cpp"] {
        file(path).replace("->readonly)", "->refuseswrite())");
    }
    file("VM/src/lapi.cpp").replace("int res = t->readonly;", "int res = t->readonly & 1;");
    file("VM/src/ltable.cpp").replace("t->readonly != 0 ? 1 : 0", "t->readonly & 1");
}

/// One of Luau's files. It is written when dropped.
struct File {
    path: std::path::PathBuf,
    text: String,
}

impl File {
    fn open(luau: &Path, path: &str) -> Self {
        let path = luau.join(path);
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self { path, text }
    }

    /// Everywhere.
    fn replace(&mut self, old: &str, new: &str) -> &mut Self {
        assert!(self.text.contains(old), "{} no longer has {old:?}", self.path.display());
        self.text = self.text.replace(old, new);
        self
    }

    fn append(&mut self, after: &str, new: &str) -> &mut Self {
        self.replace(after, &format!("{after} {new}"))
    }

    /// After the file's own headers, so that our macros do not reach those.
    fn include(&mut self, header: &str) -> &mut Self {
        let (mut depth, mut has_included, mut end, mut place) = (0, false, 0, 0);
        for line in self.text.split_inclusive('\n') {
            end += line.len();
            depth += i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
            has_included |= line.starts_with("#include");
            if has_included && depth == 0 {
                (place, has_included) = (end, false);
            }
        }
        self.text.insert_str(place, &format!("#include \"{header}\"\n"));
        self
    }
}

impl Drop for File {
    fn drop(&mut self) {
        fs::write(&self.path, &self.text).expect("OUT_DIR is writable");
    }
}
