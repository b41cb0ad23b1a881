// `blend`, by the same rule as the host's, which would have to copy both worlds out of the VM in every frame. It skips
// whatever the two share, so its cost is that of what changed. `stdlib/luau/update.luau` checks the arguments.

#include "graph.h"
#include "lstring.h"
#include "lualib.h"

namespace
{

// A table of the new world, with what it was in the old.
struct Pair
{
    LuaTable* now;
    LuaTable* before;
    // The pair that it was first found in, and where: an item's place, or the complement of a node's.
    int holder;
    int place;
    // Two ways to it disagree on what it was, as when `world.target` has changed. It stays where it is now.
    bool isdoubtful = false;
};

bool islist(LuaTable* t)
{
    int length = luaH_getn(t), count = 0;
    for (int i = 0; i < t->sizearray; i++)
        count += !ttisnil(&t->array[i]);
    for (int i = 0; i < sizenode(t); i++)
        count += !ttisnil(gval(gnode(t, i)));
    return count == length && (length == 0 || !ttisnil(luaH_getnum(t, 1)));
}

class Blender
{
public:
    Blender(lua_State* L, LuaTable* now, double alpha)
        : L(L)
        , graph(L, obj2gco(now))
        , alpha(alpha)
        , id(luaS_newliteral(L, "id"))
        , positions{luaS_newliteral(L, "x"), luaS_newliteral(L, "y"), luaS_newliteral(L, "pos")}
    {
    }

    GCObject* run(const TValue* before, const TValue* now)
    {
        add(before, now, -1, 0);
        for (size_t next = 0; next < pairs.size(); next++)
            addparts(int(next));
        if (pairs.empty())
            return graph.root;
        return graph.holdstwice(numbers) ? blendgraph() : blendtree();
    }

private:
    lua_State* L;
    const Graph graph;
    const double alpha;
    TString* const id;
    TString* const positions[3];
    std::vector<Pair> pairs;
    // Of those that may be met again, counting from 1.
    ObjectMap<int> numbers;

    const TValue* idof(const TValue* item) const
    {
        const TValue* own = ttistable(item) ? luaH_getstr(hvalue(item), id) : luaO_nilobject;
        return ttisstring(own) || (ttisnumber(own) && nvalue(own) == nvalue(own)) ? own : luaO_nilobject;
    }

    void add(const TValue* before, const TValue* now, int holder, int place)
    {
        if (!ttistable(now) || !ttistable(before) || hvalue(now) == hvalue(before))
            return;
        GCObject* object = gcvalue(now);
        if (!graph.has(object) || marksof(object) & kClass || !luaO_rawequalObj(idof(before), idof(now)))
            return;
        if (int number = graph.maybeshared(object) ? numbers.get(object) : 0)
        {
            pairs[number - 1].isdoubtful |= pairs[number - 1].before != hvalue(before);
            return;
        }
        pairs.push_back({hvalue(now), hvalue(before), holder, place});
        if (graph.maybeshared(object))
            numbers.add(object, int(pairs.size()));
    }

    void addparts(int holder)
    {
        LuaTable *now = pairs[holder].now, *before = pairs[holder].before, *byid = NULL;
        if (graph.isflat(obj2gco(now)))
            return;
        bool arelists = luaH_getn(now) > 0 && islist(now) && islist(before);
        auto addpart = [&](const TValue* key, const TValue* part, int place)
        {
            if (!ttistable(part))
                return;
            const TValue* old = luaH_get(before, key);
            if (arelists && ttisnil(idof(part)) && luaH_getn(before) != luaH_getn(now))
                return;
            if (arelists && !ttisnil(idof(part)) && !luaO_rawequalObj(idof(old), idof(part)))
                old = luaH_get(byid = byid ? byid : itemsbyid(before), idof(part));
            add(old, part, holder, place);
        };
        TValue key;
        for (int i = 0; i < now->sizearray; i++)
        {
            setnvalue(&key, i + 1);
            addpart(&key, &now->array[i], i);
        }
        for (int i = 0; i < sizenode(now); i++)
        {
            if (!ttistable(gval(gnode(now, i))))
                continue;
            getnodekey(L, &key, gnode(now, i));
            addpart(&key, gval(gnode(now, i)), ~i);
        }
    }

    // The first with each.
    LuaTable* itemsbyid(LuaTable* list) const
    {
        LuaTable* items = luaH_new(L, 0, luaH_getn(list));
        for (int place = luaH_getn(list); place > 0; place--)
            if (const TValue* item = luaH_getnum(list, place); !ttisnil(idof(item)))
                setobj2t(L, luaH_set(L, items, idof(item)), item);
        return items;
    }

    void moveback(LuaTable* copy, LuaTable* before) const
    {
        for (TString* name : positions)
        {
            TValue* to = const_cast<TValue*>(luaH_getstr(copy, name));
            const TValue* from = ttisnil(to) ? to : luaH_getstr(before, name);
            if (ttype(from) != ttype(to) || luaO_rawequalObj(from, to))
                continue;
            if (ttisnumber(to))
                to->value.n = nvalue(from) + (nvalue(to) - nvalue(from)) * alpha;
            for (int part = 0; ttisvector(to) && part < 2; part++)
                to->value.v[part] = from->value.v[part] + (to->value.v[part] - from->value.v[part]) * float(alpha);
        }
    }

    // Nothing else leads to a pair's table, so the rest of the world is left as it is.
    GCObject* blendtree()
    {
        for (Pair& pair : pairs)
        {
            pair.now = luaH_clone(L, pair.now);
            moveback(pair.now, pair.before);
            if (LuaTable* holder = pair.holder < 0 ? NULL : pairs[pair.holder].now)
                sethvalue(L, pair.place >= 0 ? &holder->array[pair.place] : gval(gnode(holder, ~pair.place)), pair.now);
        }
        return obj2gco(pairs[0].now);
    }

    GCObject* blendgraph()
    {
        Thawer thawer(L, graph, true);
        GCObject* result = thawer.run(HUGE_VAL);
        for (Pair& pair : pairs)
        {
            pair.isdoubtful = pair.holder >= 0 && (pair.isdoubtful || pairs[pair.holder].isdoubtful);
            if (!pair.isdoubtful)
                moveback(&thawer.copyof(obj2gco(pair.now))->h, pair.before);
        }
        return result;
    }
};

} // namespace

extern "C" int gamehost_blend(lua_State* L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    return give(L, Blender(L, hvalue(L->base + 1), luaL_checknumber(L, 3)).run(L->base, L->base + 1));
}
