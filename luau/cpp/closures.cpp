// Making a closure from its function and what it captured, as a reload or a save needs to. `src/lib.rs` describes each
// function.

#include "closures.h"

#include "lapi.h"
#include "lstring.h"
#include "ltable.h"
#include "lualib.h"

#include <string>
#include <unordered_map>

// A file's top-level variables, as its closures have captured them, by their upvalues' name.
typedef std::unordered_map<const TString*, const TValue*> TopLevel;

static void addblanks(lua_State* L, Proto* code, LuaTable* env, const TopLevel* toplevel, LuaTable* blanks)
{
    Closure* blank = luaF_newLclosure(L, code->nups, env, code);
    bool iscomplete = true;
    for (int i = 0; i < code->nups; i++)
    {
        if (toplevel && hastrait(code, i, 'T'))
        {
            auto found = toplevel->find(code->upvalues[i]);
            iscomplete &= found != toplevel->end();
            setobj(L, &blank->l.uprefs[i], iscomplete ? found->second : luaO_nilobject);
        }
        else if (hastrait(code, i, 'A'))
            setupvalue(L, &blank->l.uprefs[i], newvariable(L, luaO_nilobject));
    }
    if (iscomplete)
        setclvalue(L, luaH_setnum(L, blanks, code->bytecodeid + 1), blank);
    for (int i = 0; i < code->sizep; i++)
        addblanks(L, code->p[i], env, toplevel, blanks);
}

extern "C" int gamehost_blanks(lua_State* L)
{
    luaL_argcheck(L, lua_isLfunction(L, 1), 1, "not a chunk");
    Closure* chunk = clvalue(L->base);
    bool isfile = lua_istable(L, 2);
    TopLevel toplevel;
    for (int item = 0; isfile && item < hvalue(L->base + 1)->sizearray; item++)
    {
        const TValue* known = &hvalue(L->base + 1)->array[item];
        if (!isLfunction(known) || clvalue(known)->l.p->source != chunk->l.p->source)
            continue;
        for (int i = 0; i < clvalue(known)->nupvalues; i++)
            toplevel[clvalue(known)->l.p->upvalues[i]] = &clvalue(known)->l.uprefs[i];
    }
    // The collector does not run from here on, so the new table needs no barrier.
    lua_newtable(L);
    addblanks(L, chunk->l.p, chunk->env, isfile ? &toplevel : NULL, hvalue(L->top - 1));
    return 1;
}

extern "C" void gamehost_clone_closure(lua_State* L)
{
    setclvalue(L, L->top - 1, cloneclosure(L, clvalue(L->top - 1)));
}

extern "C" void gamehost_to_variable(lua_State* L)
{
    setupvalue(L, L->top - 1, newvariable(L, L->top - 1));
}

extern "C" void gamehost_capture(lua_State* L, int place)
{
    Closure* closure = clvalue(L->top - 2);
    TValue* captured = L->top - 1;
    // The code decides which it must be, and an edit can change that.
    bool isassigned = hastrait(closure->l.p, place, 'A');
    if (isassigned && !ttisupval(captured))
        gamehost_to_variable(L);
    setobj(L, &closure->l.uprefs[place], !isassigned && ttisupval(captured) ? upvalue(captured)->v : captured);
    luaC_barrier(L, closure, &closure->l.uprefs[place]);
    L->top--;
}

static void setsource(lua_State* L, Proto* code, TString* source)
{
    code->source = source;
    luaC_objbarrier(L, code, source);
    for (int i = 0; i < code->sizep; i++)
        setsource(L, code->p[i], source);
}

// The text goes after the chunk's name and a NUL, where no message shows it.
extern "C" int gamehost_keep_text(lua_State* L)
{
    luaL_argcheck(L, lua_isLfunction(L, 1), 1, "not a chunk");
    size_t length = 0;
    const char* text = luaL_checklstring(L, 2, &length);
    Proto* code = clvalue(L->base)->l.p;
    std::string source = std::string(getstr(code->source)) + '\0' + std::string(text, length);
    setsource(L, code, luaS_newlstr(L, source.data(), source.size()));
    return 0;
}

extern "C" const char* gamehost_text(const Closure* closure, size_t* length, int* number)
{
    const TString* source = closure->l.p->source;
    size_t start = strlen(getstr(source)) + 1;
    *length = source->len - start;
    *number = closure->l.p->bytecodeid;
    return start <= source->len ? getstr(source) + start : NULL;
}
