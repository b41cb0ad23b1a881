// Asks the processor for what the collector and the allocator will touch next. A large world's old tables have long
// left its cache, so they otherwise spend most of their time waiting for memory. The distances are measured.
#pragma once

#include "lgc.h"

#if defined(__GNUC__) && !defined(__wasm__)
const bool kCanPrefetch = true;
#define gamehost_prefetch(address, locality) __builtin_prefetch((const void*)(address), 1, locality)
#else
const bool kCanPrefetch = false;
#define gamehost_prefetch(address, locality) ((void)0)
#endif

// Enough for a table of four fields. Any address will do.
inline void prefetchblock(uintptr_t block)
{
    for (int line = 0; line < 3; line++)
        gamehost_prefetch(block + 64 * line, 3);
}

// A list is marked from its end.
inline void prefetchitem(const LuaTable* t, int marking)
{
    const int kAhead = 48;
    if (kCanPrefetch && marking >= kAhead && iscollectable(&t->array[marking - kAhead]))
        gamehost_prefetch(gcvalue(&t->array[marking - kAhead]), 3);
}

inline void prefetchgray(const GCObject* gray)
{
    const int kAhead = 8;
    for (int place = 1; kCanPrefetch && gray && gray->gch.tt == LUA_TTABLE; place++, gray = gray->h.gclist)
        if (place == kAhead)
            return prefetchblock(uintptr_t(gray->h.node));
}

// The same place in the next page, and the word before a dead table's fields, which freeing them reads. A record has
// its fields in its own block, which is larger.
inline void prefetchsweep(const global_State* g, uintptr_t tonextpage, const char* sweeping, const char* end, int blocksize)
{
    const int kAhead = 24;
    gamehost_prefetch(uintptr_t(sweeping) + tonextpage, 2);
    if (!kCanPrefetch || blocksize != sizeof(LuaTable) || end - sweeping <= kAhead * blocksize)
        return;
    const GCObject* later = (const GCObject*)(sweeping + kAhead * blocksize);
    if (later->gch.tt == LUA_TTABLE && isdead(g, later))
        gamehost_prefetch(uintptr_t(later->h.node) - sizeof(void*), 3);
}
