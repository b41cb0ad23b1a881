// What a debugger reads of a VM that runs one instruction at a time. `src/debug.rs` describes each function.

#include "lbytecode.h"
#include "ldebug.h"
#include "lfunc.h"
#include "lstate.h"

#include <string.h>

namespace
{

enum class Effect
{
    None,
    Makes,
    Loads,
    Stores,
    Calls,
    CallsBuiltIn,
    Returns,
};

struct Next
{
    const Closure* function;
    int depth;
    int line;
    int place;
    Effect effect;
    int first;
    int count;
    int operands[3];
    int end;
};

void sets(Next& next, Effect effect, int first, int count, int left = -1, int right = -1, int third = -1)
{
    next.effect = effect;
    next.first = first;
    next.count = count;
    next.operands[0] = left;
    next.operands[1] = right;
    next.operands[2] = third;
}

// Its arguments are its operands, and `end` is the register after the last of them.
void calls(Next& next, lua_State* L, Effect effect, Instruction call)
{
    int function = LUAU_INSN_A(call);
    next.end = LUAU_INSN_B(call) == 0 ? int(L->top - L->base) : function + LUAU_INSN_B(call);
    auto argument = [&](int place) { return function + place < next.end ? function + place : -1; };
    sets(next, effect, function, LUAU_INSN_C(call) - 1, argument(1), argument(2), argument(3));
}

void decode(Next& next, lua_State* L, const Instruction* code)
{
    int a = LUAU_INSN_A(*code), b = LUAU_INSN_B(*code), c = LUAU_INSN_C(*code), op = LUAU_INSN_OP(*code);
    switch (op)
    {
    case LOP_ADD: case LOP_SUB: case LOP_MUL: case LOP_DIV: case LOP_ADDK: case LOP_SUBK: case LOP_MULK: case LOP_DIVK:
    case LOP_MOD: case LOP_MODK:
        return sets(next, Effect::Makes, a, 1, b);
    case LOP_LOADNIL: case LOP_LOADB: case LOP_LOADN: case LOP_LOADK: case LOP_LOADKX: case LOP_POW:
    case LOP_POWK: case LOP_IDIV: case LOP_IDIVK: case LOP_SUBRK: case LOP_DIVRK: case LOP_CONCAT: case LOP_NOT:
    case LOP_MINUS: case LOP_LENGTH: case LOP_NEWTABLE: case LOP_DUPTABLE: case LOP_NEWCLOSURE: case LOP_DUPCLOSURE:
        return sets(next, Effect::Makes, a, 1);
    case LOP_FORNLOOP:
        return sets(next, Effect::Makes, a + 2, 1);
    case LOP_GETGLOBAL: case LOP_GETIMPORT: case LOP_GETUPVAL:
        return sets(next, Effect::Loads, a, 1);
    case LOP_MOVE: case LOP_GETTABLEKS: case LOP_GETTABLEN: case LOP_ANDK: case LOP_ORK:
        return sets(next, Effect::Loads, a, 1, b);
    case LOP_GETTABLE: case LOP_AND: case LOP_OR:
        return sets(next, Effect::Loads, a, 1, b, c);
    case LOP_FORGLOOP:
        return sets(next, Effect::Loads, a + 3, code[1] & 0xff);
    case LOP_SETTABLE: case LOP_SETTABLEKS: case LOP_SETTABLEN:
        return sets(next, Effect::Stores, a, 1, b);
    case LOP_CALL: case LOP_CALLFB:
        return calls(next, L, Effect::Calls, *code);
    case LOP_FASTCALL: case LOP_FASTCALL1: case LOP_FASTCALL2: case LOP_FASTCALL2K: case LOP_FASTCALL3:
        calls(next, L, Effect::CallsBuiltIn, code[c + 1]);
        next.end = next.place + c + 1;
        if (op != LOP_FASTCALL)
        {
            next.operands[0] = b;
            next.operands[1] = op == LOP_FASTCALL2 || op == LOP_FASTCALL3 ? int(code[1] & 0xff) : -1;
            next.operands[2] = op == LOP_FASTCALL3 ? int(code[1] >> 8 & 0xff) : -1;
        }
        return;
    case LOP_RETURN:
        return sets(next, Effect::Returns, 0, 0);
    default:
        return sets(next, Effect::None, 0, 0);
    }
}

void eachline(Proto* code, void (*note)(void* data, int line), void* data)
{
    for (int pc = 0; pc < code->sizecode; pc++)
        if (pc > 0 || !code->is_vararg)
            note(data, luaG_getline(code, pc));
    for (int i = 0; i < code->sizep; i++)
        eachline(code->p[i], note, data);
}

} // namespace

extern "C" void gamehost_next_instruction(lua_State* L, Next* next)
{
    CallInfo* call = L->ci;
    next->function = clvalue(call->func);
    next->depth = int(call - L->base_ci);
    next->place = pcRel(call->savedpc, call->p);
    next->line = luaG_getline(call->p, next->place);
    next->end = 0;
    decode(*next, L, call->p->code + next->place);
}

extern "C" TValue* gamehost_registers(lua_State* L, int* used, int* room)
{
    *used = int(L->top - L->base);
    *room = int(L->stack_last - L->base);
    return L->base;
}

extern "C" const TValue* gamehost_local(lua_State* L, int depth, int number, const char** name)
{
    CallInfo* call = L->base_ci + depth;
    if (call > L->ci || !isLua(call))
        return NULL;
    const LocVar* local = luaF_getlocal(call->p, number, pcRel(call->savedpc, call->p));
    if (!local)
        return NULL;
    *name = getstr(local->varname);
    return call->base + local->reg;
}

extern "C" const char* gamehost_folded_constant(const Closure* function, int number)
{
    for (int i = 0; !function->isC && i < function->l.p->sizelocvars; i++)
    {
        const char* name = getstr(function->l.p->locvars[i].varname);
        if (strchr(name, '=') && --number == 0)
            return name;
    }
    return NULL;
}

extern "C" const char* gamehost_function_name(const Closure* function)
{
    TString* name = function->isC ? function->c.debugname : function->l.p->debugname;
    return name ? getstr(name) : NULL;
}

extern "C" void gamehost_lines(const Closure* chunk, void (*note)(void* data, int line), void* data)
{
    eachline(chunk->l.p, note, data);
}
