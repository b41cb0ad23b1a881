// One file's classes of characters, as the "C" locale has them, whatever the process's locale is.
#pragma once

namespace ascii
{
inline bool between(int c, char first, char last) { return c >= first && c <= last; }
inline bool lower(int c) { return between(c, 'a', 'z'); }
inline bool upper(int c) { return between(c, 'A', 'Z'); }
inline bool alpha(int c) { return lower(c) || upper(c); }
inline bool alnum(int c) { return alpha(c) || between(c, '0', '9'); }
inline bool graph(int c) { return between(c, '!', '~'); }
inline bool punct(int c) { return graph(c) && !alnum(c); }
inline bool space(int c) { return c == ' ' || between(c, '\t', '\r'); }
inline bool cntrl(int c) { return between(c, 0, 31) || c == 127; }
inline int lowered(int c) { return upper(c) ? c - 'A' + 'a' : c; }
inline int uppered(int c) { return lower(c) ? c - 'a' + 'A' : c; }
} // namespace ascii

// A C library may have these as macros. `isdigit` and `isxdigit` follow no locale.
#undef islower
#define islower ascii::lower
#undef isupper
#define isupper ascii::upper
#undef isalpha
#define isalpha ascii::alpha
#undef isalnum
#define isalnum ascii::alnum
#undef isgraph
#define isgraph ascii::graph
#undef ispunct
#define ispunct ascii::punct
#undef isspace
#define isspace ascii::space
#undef iscntrl
#define iscntrl ascii::cntrl
#undef tolower
#define tolower ascii::lowered
#undef toupper
#define toupper ascii::uppered
