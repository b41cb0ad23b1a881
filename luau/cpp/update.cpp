// The copying behind `with` and `thaw`, which most steps spend their time in. `stdlib/luau/update.luau` checks the
// arguments.

#include "lgc.h"
#include "lmem.h"
#include "ltable.h"
#include "lualib.h"
#include "marks.h"
#include "objects.h"

#include <vector>

// As deep as Lua's own calls go.
const int kMostLevels = 20000;

// A table that may gain or lose keys is filled afresh, since a clone would differ in `#` where it has gaps.
static LuaTable* refill(lua_State* L, LuaTable* t)
{
    LuaTable* copy = luaH_new(L, luaH_getn(t), 0);
    for (int i = 0; i < t->sizearray; i++)
        if (!ttisnil(&t->array[i]))
            setobj2t(L, luaH_setnum(L, copy, i + 1), &t->array[i]);
    for (int i = 0; i < sizenode(t); i++)
    {
        LuaNode* n = gnode(t, i);
        if (ttisnil(gval(n)))
            continue;
        TValue key;
        getnodekey(L, &key, n);
        setobj2t(L, luaH_set(L, copy, &key), gval(n));
    }
    copy->metatable = t->metatable;
    return copy;
}

static bool isrecord(const LuaTable* t)
{
    if (t->sizearray > 0)
        return false;
    for (int i = 0; i < sizenode(t); i++)
        if (ttype(gkey(gnode(t, i))) != LUA_TSTRING && ttype(gkey(gnode(t, i))) != LUA_TNIL)
            return false;
    return true;
}

// A record has no length to keep.
static LuaTable* writablecopy(lua_State* L, LuaTable* t)
{
    return isrecord(t) ? luaH_clone(L, t) : refill(L, t);
}

static int give(lua_State* L, LuaTable* t)
{
    luaC_threadbarrier(L);
    sethvalue(L, L->top, t);
    L->top++;
    // One call may have made many tables, and a step of the collector pays for only a few.
    while (luaC_needsGC(L))
    {
        luaC_step(L, true);
        if (L->global->gcstate == GCSpause)
            break;
    }
    return 1;
}

// Unlike `table.clone`, it takes a table whose metatable is protected.
extern "C" int gamehost_clone(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    return give(L, luaH_clone(L, hvalue(L->base)));
}

extern "C" int gamehost_writable(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    return give(L, writablecopy(L, hvalue(L->base)));
}

static LuaNode* findfield(LuaTable* t, const TString* name)
{
    for (LuaNode* n = gnode(t, lmod(name->hash, sizenode(t)));; n += gnext(n))
    {
        if (ttisstring(gkey(n)) && tsvalue(gkey(n)) == name)
            return n;
        if (gnext(n) == 0)
            return NULL;
    }
}

// Most changes add no key. Says whether these are such, and otherwise may have made some of them.
static bool replacefields(LuaTable* copy, const LuaTable* changes)
{
    for (const LuaNode *n = changes->node, *end = n + sizenode(changes); n != end; n++)
    {
        if (ttisnil(gval(n)))
            continue;
        LuaNode* old = ttisstring(gkey(n)) ? findfield(copy, tsvalue(gkey(n))) : NULL;
        if (!old || ttisnil(gval(old)))
            return false;
        old->val = n->val;
    }
    return changes->sizearray == 0;
}

// Gives `copy`, or the table that takes its place.
LUAU_NOINLINE static LuaTable* setall(lua_State* L, LuaTable* copy, const LuaTable* changes)
{
    bool mayadd = false;
    auto set = [&](const TValue* key, const TValue* value)
    {
        const TValue* old = luaH_get(copy, key);
        if (!ttisnil(old))
        {
            setobj2t(L, const_cast<TValue*>(old), value);
            return;
        }
        if (!mayadd && !isrecord(copy))
            copy = refill(L, copy);
        mayadd = true;
        setobj2t(L, luaH_set(L, copy, key), value);
    };
    TValue key;
    for (int i = 0; i < changes->sizearray; i++)
    {
        setnvalue(&key, i + 1);
        if (!ttisnil(&changes->array[i]))
            set(&key, &changes->array[i]);
    }
    for (int i = 0; i < sizenode(changes); i++)
    {
        LuaNode* n = gnode(changes, i);
        if (ttisnil(gval(n)))
            continue;
        getnodekey(L, &key, n);
        set(&key, gval(n));
    }
    return copy;
}

// Anything but two tables goes to the upvalue.
extern "C" int gamehost_with(lua_State* L)
{
    if (L->top - L->base < 2 || !ttistable(L->base) || !ttistable(L->base + 1))
    {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 1);
        return 1;
    }
    LuaTable* changes = hvalue(L->base + 1);
    LuaTable* copy = luaH_clone(L, hvalue(L->base));
    if (!replacefields(copy, changes))
        copy = setall(L, copy, changes);
    return give(L, copy);
}

// What the world names stays itself. Thawing such a table, a template, also copies those inside it that are no class.
extern "C" int gamehost_thaw(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    double depth = luaL_checknumber(L, 2);
    int kept = isnamed(hvalue(L->base)) ? kNamedClass : kNamedTemplate;
    L->global->gamehost.hasthawed = true;

    struct Open
    {
        LuaTable* copy;
        int next;
    };
    // The collector does not run until `give`, so the copies need no anchor and no barrier.
    LuaTable* root = writablecopy(L, hvalue(L->base));
    std::vector<Open> open;
    if (depth > 1)
        open.push_back({root, 0});
    while (!open.empty())
    {
        LuaTable* t = open.back().copy;
        int place = open.back().next, end = t->sizearray + sizenode(t);
        TValue* value = NULL;
        for (; place < end; place++)
        {
            value = place < t->sizearray ? &t->array[place] : gval(gnode(t, place - t->sizearray));
            if (ttistable(value) && hvalue(value)->safeenv < kept)
                break;
        }
        if (place == end)
        {
            open.pop_back();
            continue;
        }
        if (open.size() >= kMostLevels)
            luaL_error(L, "`thaw`: this table holds itself\nTry: store an id or an index instead of the table, or give a depth");
        open.back().next = place + 1;
        LuaTable* copy = writablecopy(L, hvalue(value));
        sethvalue(L, value, copy);
        if (depth > open.size() + 1)
            open.push_back({copy, 0});
    }
    return give(L, root);
}
