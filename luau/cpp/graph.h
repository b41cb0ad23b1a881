// Copying a graph of tables and closures faithfully, and finding whether it holds a table twice.
//
// Freezing marks each object that it meets more than once, so only those need a place in a map, and a tree needs no map.
// A mark may be left from another world. So marks only save work: no result depends on them.
#pragma once

#include "closures.h"
#include "copies.h"
#include "marks.h"
#include "object_keys.h"

#include <math.h>
#include <vector>

inline int marksof(const GCObject* object)
{
    return object->gch.tt == LUA_TTABLE ? object->h.safeenv : object->gch.marked >> kMarksShift;
}

// From an object to anything that is not zero.
template<typename T>
class ObjectMap
{
public:
    T get(const void* object) const
    {
        return entries.empty() ? T() : entries[placeof(object)].value;
    }

    bool isempty() const
    {
        return count == 0;
    }

    void add(const void* object, T value)
    {
        if (2 * ++count > entries.size())
            grow();
        entries[placeof(object)] = {object, value};
    }

private:
    struct Entry
    {
        const void* object;
        T value;
    };

    std::vector<Entry> entries;
    size_t count = 0;

    size_t placeof(const void* object) const
    {
        size_t place = size_t(uint64_t(uintptr_t(object)) * 0x9e3779b97f4a7c15ull >> 32) & (entries.size() - 1);
        while (entries[place].object && entries[place].object != object)
            place = (place + 1) & (entries.size() - 1);
        return place;
    }

    void grow()
    {
        std::vector<Entry> old(entries.empty() ? 16 : 4 * entries.size());
        old.swap(entries);
        for (const Entry& entry : old)
            if (entry.object)
                entries[placeof(entry.object)] = entry;
    }
};

template<typename Tagged>
inline bool ispart(const Tagged* value)
{
    return ttistable(value) || ttisfunction(value) || ttisupval(value);
}

// Puts what `replacement` gives in place of each table, closure and variable that `object` holds.
template<typename Replacement>
inline void replaceparts(GCObject* object, Replacement replacement)
{
    auto replace = [&](auto* value)
    {
        GCObject* other = ispart(value) ? replacement(value->value.gc) : NULL;
        if (!other || other == value->value.gc)
            return false;
        value->value.gc = other;
        return true;
    };
    // A metatable or an environment that the top level made is a part of the code.
    auto replacetable = [&](LuaTable*& t)
    {
        if (t && !isfromloading(obj2gco(t)))
            t = &replacement(obj2gco(t))->h;
    };
    if (object->gch.tt == LUA_TUPVAL)
        replace(object->uv.v);
    else if (object->gch.tt == LUA_TFUNCTION)
    {
        for (int i = 0; i < object->cl.nupvalues; i++)
            replace(&object->cl.l.uprefs[i]);
        replacetable(object->cl.env);
    }
    else
    {
        LuaTable* t = &object->h;
        bool hasnewkeys = false;
        for (int i = 0; i < t->sizearray; i++)
            replace(&t->array[i]);
        for (int i = 0; i < sizenode(t); i++)
        {
            if (ttisnil(gval(gnode(t, i))))
                continue;
            replace(gval(gnode(t, i)));
            hasnewkeys |= replace(gkey(gnode(t, i)));
        }
        if (hasnewkeys)
            refillobjectindex(t);
        replacetable(t->metatable);
    }
}

// What a copy of `root` has its own of. The rest is the game's code and constants, which stay themselves.
class Graph
{
public:
    GCObject* const root;

    Graph(lua_State* L, GCObject* root)
        : root(root)
        , state(L->global->gamehost)
        , istemplate(marksof(root) & kConstant || isfromloading(root))
        , hasmarks(marksof(root) & kSealed && !istemplate)
    {
    }

    bool has(GCObject* object) const
    {
        int marks = marksof(object);
        if (object == root)
            return true;
        if (object->gch.tt == LUA_TTABLE)
            return (marks & (kSealed | kConstant)) == kSealed || hastable(object);
        if (object->gch.tt == LUA_TFUNCTION)
            return !object->cl.isC && !isfromloading(object) && capturesdata(&object->cl);
        return !(marks & kConstant);
    }

    bool maybeshared(GCObject* object) const
    {
        return !hasmarks || marksof(object) & kShared;
    }

    // Whether there is surely nothing in it to copy.
    bool isflat(GCObject* object) const
    {
        return hasmarks && marksof(object) & kFlat;
    }

    // Whether there is more than one way to any table in `wanted`, which need have only those that `maybeshared`.
    template<typename T>
    bool holdstwice(const ObjectMap<T>& wanted) const
    {
        ObjectMap<bool> seen;
        seen.add(root, true);
        std::vector<GCObject*> waiting = {root};
        bool isfound = false;
        auto meet = [&](GCObject* object)
        {
            if (!has(object) || (isflat(object) && !(maybeshared(object) && wanted.get(object))))
                return object;
            if (maybeshared(object) && seen.get(object))
            {
                isfound |= bool(wanted.get(object));
                return object;
            }
            if (maybeshared(object))
                seen.add(object, true);
            waiting.push_back(object);
            return object;
        };
        while (!wanted.isempty() && !waiting.empty() && !isfound)
        {
            GCObject* object = waiting.back();
            waiting.pop_back();
            replaceparts(object, meet);
        }
        return isfound;
    }

private:
    const GamehostState& state;
    // A constant is copied with its own parts.
    const bool istemplate;
    // Only freezing marks, so a table that is not frozen may hold anything twice.
    const bool hasmarks;

    bool hastable(GCObject* table) const
    {
        if (!(marksof(table) & kConstant) && !isfromloading(table))
            return true;
        // Nothing is a constant until the game has loaded.
        return !state.ispartof || (istemplate && !(marksof(table) & kClass) && state.ispartof(state.names, table, root));
    }

    // One that captures none cannot change, and needs no copy.
    static bool capturesdata(Closure* closure)
    {
        for (int i = 0; i < closure->nupvalues; i++)
        {
            const TValue* captured = &closure->l.uprefs[i];
            if (ispart(captured) && !(marksof(gcvalue(captured)) & kConstant) && (ttisupval(captured) || !isfromloading(captured)))
                return true;
        }
        return !isfromloading(obj2gco(closure->env));
    }
};

// From an object to its copy. In a large world a hash map misses the cache at each entry, so the object itself notes its
// place in a list. It does so in its link to the collector's next, which means nothing unless it is gray. The list says
// whether a note is true, so none is ever cleared.
class Copies
{
public:
    GCObject* get(GCObject* object) const
    {
        GCObject** note = noteof(object);
        if (!note)
            return others.get(object);
        size_t place = size_t(uintptr_t(*note));
        return place < noted.size() && noted[place].first == object ? noted[place].second : NULL;
    }

    void add(GCObject* object, GCObject* copy)
    {
        GCObject** note = noteof(object);
        if (!note)
            return others.add(object, copy);
        *note = (GCObject*)uintptr_t(noted.size());
        noted.emplace_back(object, copy);
    }

private:
    std::vector<std::pair<GCObject*, GCObject*>> noted;
    ObjectMap<GCObject*> others;

    static GCObject** noteof(GCObject* object)
    {
        if (isgray(object) || object->gch.tt == LUA_TUPVAL)
            return NULL;
        return object->gch.tt == LUA_TTABLE ? &object->h.gclist : &object->cl.gclist;
    }
};

class Thawer
{
public:
    // With `remembersall`, `copyof` can find the copy of any table.
    Thawer(lua_State* L, const Graph& graph, bool remembersall)
        : L(L)
        , graph(graph)
        , remembersall(remembersall)
    {
    }

    // Copies all that is within `levels` of the root, by its shortest way.
    GCObject* run(double levels)
    {
        // Filling a copy at once finds it in the cache, but does not take the shortest way.
        const int kLevelsAtOnce = 16;
        int atonce = levels == HUGE_VAL ? kLevelsAtOnce : 0;
        GCObject* result = copy(graph.root, 0);
        for (double level = 1; !waiting.empty(); level++)
        {
            std::vector<GCObject*> unfilled;
            unfilled.swap(waiting);
            isatlimit = level >= levels;
            for (GCObject* object : unfilled)
                fill(object, atonce);
        }
        return result;
    }

    GCObject* copyof(GCObject* object) const
    {
        return copies.get(object);
    }

private:
    lua_State* L;
    const Graph& graph;
    const bool remembersall;
    bool isatlimit = false;
    Copies copies;
    // Copies that still hold originals.
    std::vector<GCObject*> waiting;

    void fill(GCObject* object, int atonce)
    {
        replaceparts(object, [&](GCObject* part) { return graph.has(part) ? copy(part, atonce) : part; });
    }

    GCObject* copy(GCObject* object, int atonce)
    {
        bool isremembered = remembersall || object == graph.root || graph.maybeshared(object);
        if (GCObject* known = isremembered ? copies.get(object) : NULL)
            return known;
        if (isatlimit)
            return object;
        GCObject* result = object->gch.tt == LUA_TTABLE      ? (GCObject*)writablecopy(L, &object->h)
                           : object->gch.tt == LUA_TFUNCTION ? (GCObject*)cloneclosure(L, &object->cl)
                                                             : (GCObject*)newvariable(L, object->uv.v);
        if (isremembered)
            copies.add(object, result);
        if (graph.isflat(object))
            return result;
        if (atonce > 0)
            fill(result, atonce - 1);
        else
            waiting.push_back(result);
        return result;
    }
};
