// `#` of a list with gaps, which depends on the size of the table's array part and on a hint that each `#` moves.
// This is a part of `ltable.cpp`.
//
// A world's table can only be read or cloned. So it is enough that a clone does not show whether `draw` asked for the
// length, or how much spare room the table had before a reload rebuilt it.
#pragma once

static bool hasfields(const LuaTable* t)
{
    for (int i = 0; i < sizenode(t); i++)
        if (!ttisnil(gval(gnode(t, i))))
            return true;
    return false;
}

static bool hasitemsafter(const LuaTable* t, int length)
{
    for (int i = length; i < t->sizearray; i++)
        if (!ttisnil(&t->array[i]))
            return true;
    return false;
}

LUAU_NOINLINE static LuaTable* clonetrimmed(lua_State* L, LuaTable* t)
{
    bool isrecord = t->sizearray == 0 && (!(t->readonly & 1) || hasfields(t));
    if (isrecord)
        return cloneasis(L, t);

    // Once asked, the hint stays where it is until the table changes.
    int length = luaH_getn(t);
    if (!(t->readonly & 1) || hasitemsafter(t, length))
        return cloneasis(L, t);

    LuaTable trimmed = *t;
    trimmed.sizearray = length;
    if (!hasfields(t))
        trimmed.node = cast_to(LuaNode*, dummynode);
    if (trimmed.aboundary < 0)
        trimmed.aboundary = 0;
    return cloneasis(L, &trimmed);
}

// What a reload must keep of `t`: its length, and the size of the array part of a clone.
extern "C" void gamehost_array_part(LuaTable* t, int* length, int* capacity)
{
    *length = luaH_getn(t);
    *capacity = hasitemsafter(t, *length) ? t->sizearray : *length;
}

// Makes `#` give `length` for the table on top of the stack. Its array part must have an item there, and none next.
extern "C" void gamehost_set_length(lua_State* L, int length)
{
    LuaTable* t = hvalue(L->top - 1);
    if (length > t->sizearray || luaH_getn(t) == length)
        return;
    // With no hash part, `#` takes a last item for the end without looking at the hint.
    if (t->node == dummynode && !ttisnil(&t->array[t->sizearray - 1]))
        setnodevector(L, t, 1);
    t->aboundary = -length;
}
