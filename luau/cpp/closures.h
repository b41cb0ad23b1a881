// Closures and the variables that they capture, as parts of a world.
#pragma once

#include "ldebug.h"
#include "lfunc.h"
#include "lgc.h"
#include "lmem.h"

#include <string.h>

// An upvalue's name is `name:line:column:` and then its traits: see `patches/determinism/11-variable-names.patch`.
inline bool hastrait(const Proto* code, int place, char trait)
{
    return place < code->sizeupvalues && strchr(strrchr(getstr(code->upvalues[place]), ':'), trait);
}

// A variable that has outlived its function, and holds `value`.
inline UpVal* newvariable(lua_State* L, const TValue* value)
{
    UpVal* variable = luaM_newgco(L, UpVal, sizeof(UpVal), L->activememcat, LUA_TUPVAL);
    luaC_init(L, variable, LUA_TUPVAL);
    variable->markedopen = 0;
    variable->readonly = 0;
    variable->v = &variable->u.value;
    setobj(L, variable->v, value);
    return variable;
}

inline Closure* cloneclosure(lua_State* L, const Closure* closure)
{
    Closure* copy = luaF_newLclosure(L, closure->nupvalues, closure->env, closure->l.p);
    for (int i = 0; i < closure->nupvalues; i++)
        copy->l.uprefs[i] = closure->l.uprefs[i];
    return copy;
}

// `bindings/src/lua/errors.rs` knows this message.
LUAU_NOINLINE inline void refuseassignment(lua_State* L, const Proto* code, int place)
{
    const char* name = place < code->sizeupvalues ? getstr(code->upvalues[place]) : "?";
    luaG_runerror(L, "attempt to modify a readonly variable '%.*s'", int(strcspn(name, ":")), name);
}
