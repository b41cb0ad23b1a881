// What the host notes on a table, a closure or a captured variable. `bindings/src/lua/marks.rs` describes each mark.
#pragma once

#include "lobject.h"

const int kSealed = 2;
const int kShared = 4;
const int kFlat = 8;
const int kConstant = 16;
const int kClass = 32;

// A table has them in `safeenv`. The others have them this far up `marked`, where Luau uses only the four low bits.
const int kMarksShift = 3;
