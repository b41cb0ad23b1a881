// Copying one table, for `with`, `thaw` and `blend`.
#pragma once

#include "lgc.h"
#include "ltable.h"
#include "objects.h"

// A table that may gain or lose keys is filled afresh, since a clone would differ in `#` where it has gaps.
inline LuaTable* refill(lua_State* L, LuaTable* t)
{
    int fields = 0, objectkeys = 0;
    for (int i = 0; i < sizenode(t); i++)
    {
        fields += !ttisnil(gval(gnode(t, i)));
        objectkeys += !ttisnil(gval(gnode(t, i))) && isobject(gkey(gnode(t, i)));
    }
    LuaTable* copy = luaH_new(L, luaH_getn(t), objectkeys > 0 ? fields : 0);
    for (int i = 0; i < t->sizearray; i++)
        if (!ttisnil(&t->array[i]))
            setobj2t(L, luaH_setnum(L, copy, i + 1), &t->array[i]);
    auto add = [&](LuaNode* n, bool isobjectkey)
    {
        if (ttisnil(gval(n)) || isobject(gkey(n)) != isobjectkey)
            return;
        TValue key;
        getnodekey(L, &key, n);
        setobj2t(L, luaH_set(L, copy, &key), gval(n));
    };
    for (int i = 0; i < sizenode(t); i++)
        add(gnode(t, i), false);
    // Each takes the last free node, so this keeps their order in `pairs`.
    for (int i = objectkeys > 0 ? sizenode(t) : 0; i-- > 0;)
        add(gnode(t, i), true);
    copy->metatable = t->metatable;
    return copy;
}

inline bool isrecord(const LuaTable* t)
{
    if (t->sizearray > 0)
        return false;
    for (int i = 0; i < sizenode(t); i++)
        if (ttype(gkey(gnode(t, i))) != LUA_TSTRING && ttype(gkey(gnode(t, i))) != LUA_TNIL)
            return false;
    return true;
}

// A record has no length to keep.
inline LuaTable* writablecopy(lua_State* L, LuaTable* t)
{
    return isrecord(t) ? luaH_clone(L, t) : refill(L, t);
}

// Returns a new table or closure to Lua. The collector does not run before this, so copies need no anchor and no barrier.
inline int give(lua_State* L, GCObject* copy)
{
    luaC_threadbarrier(L);
    L->top->value.gc = copy;
    L->top->tt = copy->gch.tt;
    L->top++;
    // One call may have made many tables, and a step of the collector pays for only a few.
    while (luaC_needsGC(L))
    {
        luaC_step(L, true);
        if (L->global->gcstate == GCSpause)
            break;
    }
    return 1;
}

inline int give(lua_State* L, LuaTable* copy)
{
    return give(L, obj2gco(copy));
}
