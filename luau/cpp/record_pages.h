// Making and freeing the records of `records.h`. This is a part of `lmem.cpp`.
#pragma once

#include "records.h"

// Four times Luau's own, since the processor's reading ahead starts afresh at each page.
const int kRecordPageBytes = 64 * 1024 - kExternalAllocatorMetaDataReduction;

LUAU_NOINLINE static void addrecordpage(lua_State* L, int sizeClass)
{
    global_State* g = L->global;
    int blocksize = kSizeClassConfig.sizeOfClass[sizeClass];
    int count = (kRecordPageBytes - offsetof(lua_Page, data)) / blocksize;
    g->freegcopages[sizeClass] = newpage<AllocationPath::Frealloc, 0, false>(L, &g->allgcopages, kRecordPageBytes, blocksize, count);
}

template<int lsizenode>
static LuaTable* clonesized(lua_State* L, const LuaTable* t)
{
    const size_t kNodeBytes = sizeof(LuaNode) << lsizenode, kBytes = sizeof(LuaTable) + kNodeBytes;
    global_State* g = L->global;
    if (!g->freegcopages[sizeclass(kBytes)])
        addrecordpage(L, sizeclass(kBytes));
    LuaTable* copy = (LuaTable*)newgcoblock<AllocationPath::Frealloc, 0>(L, sizeclass(kBytes));
    g->totalbytes += kBytes;
    g->memcatbytes[L->activememcat] += kBytes;
    luaC_init(L, copy, LUA_TTABLE);
    copy->marked |= (lsizenode + 1) << kRoomShift;
    copy->tmcache = t->tmcache;
    copy->readonly = 0;
    copy->safeenv = 0;
    copy->lsizenode = lsizenode;
    copy->nodemask8 = (1 << lsizenode) - 1;
    copy->sizearray = 0;
    copy->lastfree = t->lastfree;
    copy->metatable = t->metatable;
    copy->array = NULL;
    copy->node = (LuaNode*)(copy + 1);
    copy->identity = g->gamehost.takeserial();
    memcpy(copy->node, t->node, kNodeBytes);
    return copy;
}

// `luaH_clone`, for a table that `fitsoneblock`.
LuaTable* clonerecord(lua_State* L, const LuaTable* t)
{
    static LuaTable* (*const clone[kRecordSizes])(lua_State*, const LuaTable*) = {
        clonesized<0>, clonesized<1>, clonesized<2>, clonesized<3>, clonesized<4>};
    return clone[t->lsizenode](L, t);
}

// A page mostly holds one step's records, which die together. If it holds nothing else, this frees it without writing
// to any of them, and gives their number. Otherwise it gives 0.
int freedeadrecords(lua_State* L, lua_Page* page)
{
    global_State* g = L->global;
    char* start;
    char* end;
    int count, blocksize;
    luaM_getpagewalkinfo(page, &start, &end, &count, &blocksize);
    size_t bytes = 0;
    for (char* place = start; place != end; place += blocksize)
    {
        // A head may lie across two lines of the cache.
        prefetch(uintptr_t(place) + kReadAhead * blocksize);
        prefetch(uintptr_t(place) + kReadAhead * blocksize + offsetof(LuaTable, identity));
        GCObject* object = (GCObject*)place;
        if (object->gch.tt == LUA_TNIL)
            continue;
        if (object->gch.tt != LUA_TTABLE || !isdead(g, object) || !isoneblock(&object->h) || object->h.memcat != 0)
            return 0;
        bytes += blockbytes(&object->h);
    }
    g->totalbytes -= bytes;
    g->memcatbytes[0] -= bytes;
    freeclasspage<AllocationPath::Frealloc, 0>(L, g->freegcopages, &g->allgcopages, page, sizeclass(blocksize));
    return count;
}
