// Tables, functions, coroutines and buffers as keys.
//
// Stock Luau puts such a key where its address hashes to, so `pairs` differs from run to run. Here it takes the next
// free node, and counts as being in its main position there. So its place follows only from what was done to the table.
//
// To find it again, a small table is searched and a large one has an index by address, which nothing else can see. The
// index has twice as many places as the table has nodes, and a node is free only once, so it never fills.
#pragma once

#include "lgc.h"
#include "ltable.h"
#include "numbers.h"
#include "objects.h"

#include <stdlib.h>
#include <string.h>

const int kMostNodesSearched = 8;

inline size_t objectindexbytes(const LuaTable* t)
{
    return offsetof(ObjectIndex, places) + 2 * size_t(sizenode(t)) * sizeof(int);
}

// Outside the VM's count of memory, because a rehash must not fail halfway. It is a quarter of the nodes' size.
inline ObjectIndex* newobjectindex(LuaTable* t)
{
    ObjectIndex* index = (ObjectIndex*)calloc(1, objectindexbytes(t));
    if (!index)
        abort();
    index->serial = t->identity;
    t->identity = uint64_t(uintptr_t(index)) + 1;
    return index;
}

inline void dropobjectindex(LuaTable* t)
{
    if (ObjectIndex* index = objectindex(t))
    {
        t->identity = index->serial;
        free(index);
    }
}

inline void copyobjectindex(LuaTable* copy, const LuaTable* t)
{
    if (ObjectIndex* index = objectindex(t))
        memcpy(newobjectindex(copy)->places, index->places, objectindexbytes(t) - offsetof(ObjectIndex, places));
}

inline bool hasobjectkey(const LuaNode* n, const TValue* key)
{
    return ttype(gkey(n)) == ttype(key) && gcvalue(gkey(n)) == gcvalue(key);
}

// The place that names the key's node, counting from 1, or else the empty place that would.
inline int& objectplace(const LuaTable* t, ObjectIndex* index, const TValue* key)
{
    size_t place = size_t(uint64_t(uintptr_t(gcvalue(key))) * 0x9e3779b97f4a7c15ull >> (63 - t->lsizenode));
    while (index->places[place] && !hasobjectkey(gnode(t, index->places[place] - 1), key))
        place = (place + 1) & (2 * size_t(sizenode(t)) - 1);
    return index->places[place];
}

// After keys have been replaced where they lie.
inline void refillobjectindex(LuaTable* t)
{
    ObjectIndex* index = objectindex(t);
    if (!index)
        return;
    memset(index->places, 0, objectindexbytes(t) - offsetof(ObjectIndex, places));
    for (int i = 0; i < sizenode(t); i++)
    {
        TValue key;
        key.value = gkey(gnode(t, i))->value;
        key.tt = ttype(gkey(gnode(t, i)));
        if (isobject(&key))
            objectplace(t, index, &key) = i + 1;
    }
}

inline LuaNode* findobjectkey(const LuaTable* t, const TValue* key)
{
    if (ObjectIndex* index = objectindex(t))
    {
        int node = objectplace(t, index, key);
        return node ? gnode(t, node - 1) : NULL;
    }
    if (sizenode(t) <= kMostNodesSearched)
        for (int i = 0; i < sizenode(t); i++)
            if (hasobjectkey(gnode(t, i), key))
                return gnode(t, i);
    return NULL;
}

inline TValue* putobjectkey(lua_State* L, LuaTable* t, LuaNode* freenode, const TValue* key)
{
    if (sizenode(t) > kMostNodesSearched)
    {
        ObjectIndex* index = objectindex(t);
        objectplace(t, index ? index : newobjectindex(t), key) = int(freenode - t->node) + 1;
    }
    setnodekey(L, freenode, key);
    luaC_barriert(L, t, key);
    return gval(freenode);
}
