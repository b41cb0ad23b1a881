// The copying behind `with`, which many steps spend their time in. `stdlib/luau/update.luau` checks the arguments.

#include "copies.h"
#include "lualib.h"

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

// Its address marks the metatable of a table of changes, whose other items are the keys that were given nil.
static char removals;

static bool hasremovals(const LuaTable* changes)
{
    const LuaTable* list = changes->metatable;
    return list && list->sizearray > 0 && ttislightuserdata(list->array) && pvalue(list->array) == &removals;
}

// Pushes the table of the keys and values that `push` gives by their places.
template<typename Push>
static void pushchanges(lua_State* L, int count, bool keepsremovals, Push push)
{
    lua_createtable(L, 0, count / 2);
    int changes = lua_gettop(L), removed = 0;
    for (int place = 0; place < count; place += 2)
    {
        push(place);
        push(place + 1);
        bool isremoval = keepsremovals && lua_isnil(L, -1);
        lua_rawset(L, changes);
        if (!isremoval)
            continue;
        if (removed++ == 0)
        {
            lua_createtable(L, count / 2 + 1, 0);
            lua_pushlightuserdata(L, &removals);
            lua_rawseti(L, -2, 1);
        }
        push(place);
        lua_rawseti(L, -2, removed + 1);
    }
    if (removed > 0)
        lua_setmetatable(L, changes);
}

static LuaTable* changed(lua_State* L, LuaTable* t, LuaTable* changes)
{
    LuaTable* copy = luaH_clone(L, t);
    bool iswritable = false;
    auto set = [&](const TValue* key, const TValue* value)
    {
        const TValue* old = luaH_get(copy, key);
        if (ttisnil(old) && ttisnil(value))
            return;
        if (!ttisnil(old) && !ttisnil(value))
        {
            setobj2t(L, const_cast<TValue*>(old), value);
            return;
        }
        if (!iswritable && !isrecord(copy))
            copy = refill(L, copy);
        iswritable = true;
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
    for (int i = 1; hasremovals(changes) && i < changes->metatable->sizearray; i++)
    {
        const TValue* removed = &changes->metatable->array[i];
        if (ttisnil(luaH_get(changes, removed)))
            set(removed, luaO_nilobject);
    }
    return copy;
}

// Anything but two tables goes to the upvalue, with whether the changes remove anything.
extern "C" int gamehost_with(lua_State* L)
{
    if (lua_istable(L, 1) && lua_istable(L, 2))
        return give(L, changed(L, hvalue(L->base), hvalue(L->base + 1)));
    lua_settop(L, 2);
    lua_pushboolean(L, lua_istable(L, 2) && hasremovals(hvalue(L->base + 1)));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 3, 1);
    return 1;
}

// `__gamehost.changes` of `compile.cpp`.
extern "C" int gamehost_changes(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    int count = luaL_checkinteger(L, 2);
    luaL_argcheck(L, count >= 0 && count % 2 == 0 && count <= hvalue(L->base)->sizearray, 2, "not a number of keys and values");
    pushchanges(L, count, true, [&](int place) { lua_rawgeti(L, 1, place + 1); });
    return 1;
}

// Most calls only replace fields. Null if these `count` keys and values do anything else.
static LuaTable* withreplaced(lua_State* L, LuaTable* t, const TValue* pairs, int count)
{
    const int kMostFields = 16;
    int places[kMostFields];
    if (count > 2 * kMostFields)
        return NULL;
    for (int i = 0; i < count; i += 2)
    {
        LuaNode* old = ttisstring(pairs + i) ? findfield(t, tsvalue(pairs + i)) : NULL;
        if (!old || ttisnil(gval(old)) || ttisnil(pairs + i + 1))
            return NULL;
        places[i / 2] = int(old - t->node);
    }
    LuaTable* copy = luaH_clone(L, t);
    for (int i = 0; i < count; i += 2)
        gnode(copy, places[i / 2])->val = pairs[i + 1];
    return copy;
}

// `__gamehost.with` of `compile.cpp`. Another of the game's files may have given it a `with` of its own.
extern "C" int gamehost_with_fields(lua_State* L)
{
    int count = int(L->top - L->base) - 2;
    luaL_argcheck(L, count > 0 && count % 2 == 0, 3, "not keys and values");
    bool isours = iscfunction(L->base) && clvalue(L->base)->c.f == gamehost_with;
    if (LuaTable* copy = isours && ttistable(L->base + 1) ? withreplaced(L, hvalue(L->base + 1), L->base + 2, count) : NULL)
        return give(L, copy);
    pushchanges(L, count, isours, [&](int place) { lua_pushvalue(L, place + 3); });
    lua_replace(L, 3);
    lua_settop(L, 3);
    lua_call(L, 2, LUA_MULTRET);
    return lua_gettop(L);
}
