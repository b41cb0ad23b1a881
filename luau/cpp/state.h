// What we add to a VM. The host shares its start, as `State` in `src/lib.rs`.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct GamehostState
{
    uint64_t nextserial = 16;
    size_t smallestrefused = SIZE_MAX;
    const void* firstthawed = NULL;
    bool (*ispartof)(const void* names, const void* table, const void* constant) = NULL;
    const void* names = NULL;
    bool hasweaktables = false;
    bool clearsweaktables = false;

    // Marked since the collector last counted its work: see `records.h`.
    size_t leafbytes = 0;

    // Serial numbers look like aligned addresses, which leaves their low bit free for `LuaTable::identity`.
    uint64_t takeserial()
    {
        uint64_t serial = nextserial;
        nextserial += 16;
        return serial;
    }

    size_t takeleafbytes()
    {
        size_t bytes = leafbytes;
        leafbytes = 0;
        return bytes;
    }

    // Says whether to treat it as weak.
    bool meetweaktable()
    {
        hasweaktables = true;
        return clearsweaktables;
    }
};
