// `thaw`. `stdlib/luau/update.luau` checks the arguments.

#include "graph.h"
#include "lualib.h"

extern "C" int gamehost_thaw(lua_State* L)
{
    luaL_argcheck(L, lua_istable(L, 1) || lua_isfunction(L, 1), 1, "not a table or a function");
    double levels = luaL_checknumber(L, 2);
    GCObject* root = gcvalue(L->base);
    if (!lua_istable(L, 1) && (clvalue(L->base)->isC || isfromloading(root)))
        return give(L, root);
    if (levels == HUGE_VAL && !L->global->gamehost.firstthawed)
        L->global->gamehost.firstthawed = root;
    Graph graph(L, root);
    return give(L, Thawer(L, graph, false).run(levels));
}

// Whether the first argument has more than one way to any of the tables in the second, a list.
extern "C" int gamehost_holds_twice(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    Graph graph(L, gcvalue(L->base));
    ObjectMap<bool> wanted;
    for (int i = 0; i < lua_objlen(L, 2); i++)
    {
        const TValue* table = luaH_getnum(hvalue(L->base + 1), i + 1);
        if (ttistable(table) && graph.maybeshared(gcvalue(table)) && !wanted.get(gcvalue(table)))
            wanted.add(gcvalue(table), true);
    }
    lua_pushboolean(L, graph.holdstwice(wanted));
    return 1;
}
