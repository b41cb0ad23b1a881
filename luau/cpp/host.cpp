// What the host reads of a VM, where Luau's C API has no way. `src/lib.rs` describes each function.

#include "lbytecode.h"
#include "ldebug.h"
#include "lgc.h"
#include "lstring.h"
#include "ltable.h"
#include "lualib.h"
#include "objects.h"

#include "Luau/BytecodeUtils.h"

#include <string.h>

extern "C" GamehostState* gamehost_state(lua_State* L)
{
    return &L->global->gamehost;
}

extern "C" void gamehost_push(lua_State* L, const TValue* value)
{
    luaA_pushvalue(L, value);
}

extern "C" const char* gamehost_source(const Closure* function)
{
    return function->isC ? NULL : getstr(function->l.p->source);
}

extern "C" const TValue* gamehost_upvalue(const Closure* function, int place, const char** name)
{
    if (place >= function->nupvalues)
        return NULL;
    *name = !function->isC && place < function->l.p->sizeupvalues ? getstr(function->l.p->upvalues[place]) : NULL;
    return function->isC ? &function->c.upvals[place] : &function->l.uprefs[place];
}

extern "C" const TValue* gamehost_coroutine(const lua_State* thread, size_t* count, uintptr_t* progress)
{
    *count = thread->top - thread->stack;
    *progress = thread->status;
    for (const CallInfo* call = thread->base_ci; call <= thread->ci; call++)
        if (isLua(call))
            *progress = *progress * 31 + uintptr_t(call->savedpc);
    return thread->stack;
}

extern "C" const char* gamehost_buffer(const Buffer* buffer, size_t* length)
{
    *length = buffer->len;
    return buffer->data;
}

extern "C" int gamehost_line_of_global(const Closure* chunk, const char* name)
{
    Proto* code = chunk->l.p;
    for (int pc = 0; pc < code->sizecode; pc += Luau::getOpLength(LuauOpcode(LUAU_INSN_OP(code->code[pc]))))
        if (LUAU_INSN_OP(code->code[pc]) == LOP_SETGLOBAL && strcmp(svalue(&code->k[code->code[pc + 1]]), name) == 0)
            return luaG_getline(code, pc);
    return 0;
}

static void fixstrings(Proto* code)
{
    for (int i = 0; i < code->sizek; i++)
        if (ttisstring(&code->k[i]))
            luaS_fix(tsvalue(&code->k[i]));
    for (int i = 0; i < code->sizep; i++)
        fixstrings(code->p[i]);
}

extern "C" void gamehost_fix_strings(const Closure* chunk)
{
    fixstrings(chunk->l.p);
}

// Luau would look these up as it loads each file, when the game has yet to say which names are its own.
static void bindimports(lua_State* L, Proto* code, LuaTable* own, LuaTable* read)
{
    for (int pc = 0; pc < code->sizecode; pc += Luau::getOpLength(LuauOpcode(LUAU_INSN_OP(code->code[pc]))))
    {
        if (LUAU_INSN_OP(code->code[pc]) != LOP_GETIMPORT)
            continue;
        // Up to three constants of ten bits, after their count.
        uint32_t path = code->code[pc + 1];
        auto name = [&](int part) { return tsvalue(&code->k[path >> (20 - 10 * part) & 1023]); };
        const TValue *value = luaH_getstr(L->gt, name(0)), *games = luaH_getstr(own, name(0));
        bool ishidden = !ttisnil(games) && !luaO_rawequalObj(value, games);
        if (!ttisnil(value))
            setbvalue(luaH_setstr(L, read, name(0)), ishidden);
        if (ishidden)
            value = luaO_nilobject;
        for (int part = 1; part < int(path >> 30); part++)
            value = ttistable(value) && hvalue(value) != own ? luaH_getstr(hvalue(value), name(part)) : luaO_nilobject;
        setobj(L, &code->k[LUAU_INSN_D(code->code[pc])], value);
        luaC_barrier(L, code, value);
    }
    for (int i = 0; i < code->sizep; i++)
        bindimports(L, code->p[i], own, read);
}

extern "C" int gamehost_bind_imports(lua_State* L)
{
    luaL_argcheck(L, lua_isLfunction(L, 1), 1, "not a file's code");
    lua_newtable(L);
    Closure* chunk = clvalue(L->base);
    bindimports(L, chunk->l.p, chunk->env, hvalue(L->top - 1));
    return 1;
}

extern "C" void* gamehost_own_data(lua_State* L)
{
    return uvalue(&curr_func(L)->c.upvals[0])->data;
}

extern "C" const TValue* gamehost_item(LuaTable* table, double key)
{
    TValue number;
    setnvalue(&number, key);
    return luaH_get(table, &number);
}

extern "C" const TValue* gamehost_field(const LuaTable* table, const char* name, size_t length)
{
    for (const LuaNode* n = gnode(table, lmod(luaS_hash(name, length), sizenode(table)));; n += gnext(n))
    {
        if (ttisstring(gkey(n)) && tsvalue(gkey(n))->len == length && memcmp(getstr(tsvalue(gkey(n))), name, length) == 0)
            return gval(n);
        if (gnext(n) == 0)
            return luaO_nilobject;
    }
}

extern "C" uint64_t gamehost_serial(const TValue* object)
{
    return serialof(object);
}
