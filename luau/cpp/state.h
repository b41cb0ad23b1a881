// What a VM shares with the host. `State` in `src/lib.rs` is the same struct.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct GamehostState
{
    uint64_t nextserial = 16;
    size_t smallestrefused = SIZE_MAX;
    bool hasweaktables = false;
    bool clearsweaktables = false;
    bool hasthawed = false;

    // Serial numbers look like aligned addresses, which leaves their low bit free for `LuaTable::identity`.
    uint64_t takeserial()
    {
        uint64_t serial = nextserial;
        nextserial += 16;
        return serial;
    }

    // Says whether to treat it as weak.
    bool meetweaktable()
    {
        hasweaktables = true;
        return clearsweaktables;
    }
};
