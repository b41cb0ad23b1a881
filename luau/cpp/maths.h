// Sends one file's calls of the C library's maths to ours. The rest of the program keeps the C library's.
#pragma once

#include "numbers.h"

#define sin gamehost_sin
#define cos gamehost_cos
#define tan gamehost_tan
#define asin gamehost_asin
#define acos gamehost_acos
#define atan gamehost_atan
#define atan2 gamehost_atan2
#define sinh gamehost_sinh
#define cosh gamehost_cosh
#define tanh gamehost_tanh
#define exp gamehost_exp
#define log gamehost_log
#define log2 gamehost_log2
#define log10 gamehost_log10
#define pow gamehost_pow
