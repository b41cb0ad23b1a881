// A record is a small table with fields and no items. A step may make one for each thing in the world, and then spends
// most of its time waiting for their memory. So a record's fields share its block, and the collector reads only its head.
// Without `patches/speed`, none of this is used.
#pragma once

#include "lgc.h"
#include "ltable.h"

// For 1 to 16 fields.
const int kRecordSizes = 5;

// Luau uses the four low bits of `marked`, and keeps the others as they are.
//
// The host sets this on a frozen record that holds nothing which could be collected.
const int kLeaf = 1 << 4;
// From this bit up: 0, or one more than the `lsizenode` that the table's own block has room for.
const int kRoomShift = 5;

inline size_t blockbytes(const LuaTable* t)
{
    int room = t->marked >> kRoomShift;
    return sizeof(LuaTable) + (room ? sizeof(LuaNode) << (room - 1) : 0);
}

// Once a table has outgrown the room, that lies idle.
inline bool isinblock(const LuaTable* t, const LuaNode* nodes)
{
    return nodes == (const LuaNode*)(t + 1) && t->marked >> kRoomShift;
}

// Whether its block is all that it owns. The low bit of `identity` means an index: see `objects.h`.
inline bool isoneblock(const LuaTable* t)
{
    return isinblock(t, t->node) && !t->array && !(t->identity & 1);
}

inline bool fitsoneblock(const LuaTable* t)
{
    return t->sizearray == 0 && t->node != &luaH_dummynode && t->lsizenode < kRecordSizes && !(t->identity & 1);
}

// It counts as work like any other table, or all the keyframes would be marked in one frame.
inline void markleaf(global_State* g, GCObject* leaf)
{
    gray2black(leaf);
    g->gamehost.leafbytes += blockbytes(&leaf->h);
}

// The collector reads only the head of a record, so without a hint it would wait for memory at each.
const int kReadAhead = 24;

// Any address will do.
inline void prefetch(uintptr_t address)
{
#if defined(__GNUC__) && !defined(__wasm__)
    __builtin_prefetch((const void*)address, 1);
#endif
}

// These are in `record_pages.h`.
LuaTable* clonerecord(lua_State* L, const LuaTable* t);
int freedeadrecords(lua_State* L, lua_Page* page);
