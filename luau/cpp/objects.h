// The values that stock Luau knows only by their address: tables, functions, coroutines and buffers.
#pragma once

#include "lapi.h"
#include "lstate.h"
#include "marks.h"

// See `object_keys.h`. Few tables have one, so it takes the place of the table's serial number and holds that.
struct ObjectIndex
{
    uint64_t serial;
    int places[1];
};

inline ObjectIndex* objectindex(const LuaTable* t)
{
    return t->identity & 1 ? (ObjectIndex*)uintptr_t(t->identity - 1) : NULL;
}

// `Tagged` is a value or a key.
template<typename Tagged>
inline bool isobject(const Tagged* value)
{
    return ttype(value) > LUA_TSTRING && ttype(value) != LUA_TDEADKEY;
}

// 0 for a kind of value that scripts cannot make.
template<typename Tagged>
inline uint64_t serialof(const Tagged* value)
{
    switch (ttype(value))
    {
    case LUA_TTABLE:
        if (ObjectIndex* index = objectindex(hvalue(value)))
            return index->serial;
        return hvalue(value)->identity;
    case LUA_TFUNCTION:
        return clvalue(value)->serial;
    case LUA_TTHREAD:
        return thvalue(value)->serial;
    case LUA_TBUFFER:
        return bufvalue(value)->serial;
    default:
        return 0;
    }
}

// Handlers count from a number with its top bit set.
template<typename Tagged>
inline bool isfromloading(const Tagged* value)
{
    return serialof(value) >> 63 == 0;
}

inline bool isfromloading(GCObject* object)
{
    TValue value;
    value.value.gc = object;
    value.tt = object->gch.tt;
    return isfromloading(&value);
}

inline void* allocate(global_State* g, void* block, size_t oldsize, size_t size)
{
    void* result = g->frealloc(g->ud, block, oldsize, size);
    if (!result && size > 0 && size < g->gamehost.smallestrefused)
        g->gamehost.smallestrefused = size;
    return result;
}
