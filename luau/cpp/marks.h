// What the host notes in a table's `safeenv` byte. `bindings/src/lua/freeze.rs` describes them.
#pragma once

#include "lobject.h"

const int kNamedTemplate = 254;
const int kNamedClass = 255;

inline bool isnamed(const LuaTable* t)
{
    return t->safeenv >= kNamedTemplate;
}
