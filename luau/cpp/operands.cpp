// What the instruction that failed was working on, and where each of those values came from.
//
// A register's origin is the last instruction that set it. The tables on the way may have been overwritten since, so
// they are looked up again from the variable at the start, without running any Lua.

#include "lbytecode.h"
#include "ldebug.h"
#include "lfunc.h"
#include "lgc.h"
#include "ltable.h"
#include "ltm.h"
#include "numbers.h"
#include "objects.h"

#include "Luau/BytecodeUtils.h"

#include <stdio.h>
#include <string.h>
#include <string>

namespace
{

const int kMostLinks = 16;

struct Expression
{
    // "local", "global", "field", "method", "call" or "constant". Empty if nothing is known.
    const char* kind = "";
    std::string text;
    const TValue* value = NULL;
    std::string holdertext;
    const TValue* holder = NULL;
    TValue key = *luaO_nilobject;
};

LuauOpcode opcode(const Instruction* code)
{
    return LuauOpcode(LUAU_INSN_OP(*code));
}

bool sets(const Instruction* code, int reg)
{
    int a = LUAU_INSN_A(*code);
    switch (opcode(code))
    {
    case LOP_CALL: case LOP_CALLFB: case LOP_GETVARARGS: case LOP_FORNPREP: case LOP_FORNLOOP: case LOP_FORGPREP:
    case LOP_FORGPREP_NEXT: case LOP_FORGPREP_INEXT: case LOP_FORGLOOP:
        return reg >= a;
    case LOP_NAMECALL:
        return reg == a || reg == a + 1;
    case LOP_NOP: case LOP_SETGLOBAL: case LOP_SETUPVAL: case LOP_CLOSEUPVALS: case LOP_SETTABLE: case LOP_SETTABLEKS:
    case LOP_SETTABLEN: case LOP_SETLIST: case LOP_RETURN: case LOP_COVERAGE: case LOP_CAPTURE: case LOP_PREPVARARGS:
    case LOP_JUMPX:
        return false;
    default:
        return reg == a && !Luau::isJumpD(opcode(code)) && !Luau::isFastCall(opcode(code));
    }
}

struct Frame
{
    lua_State* L;
    const CallInfo* call;
    const Proto* p;

    // -1 if that depends on a branch.
    int setter(int reg, int before) const
    {
        int found = -1, joined = 0;
        for (int pc = 0; pc < before; pc += Luau::getOpLength(opcode(&p->code[pc])))
        {
            if (sets(&p->code[pc], reg))
                found = pc < joined ? -1 : pc;
            int target = Luau::getJumpTarget(p->code[pc], pc);
            if (target <= before && target > joined && !Luau::isFastCall(opcode(&p->code[pc])))
                joined = target;
        }
        return found;
    }

    // Null where only an `__index` function could tell.
    const TValue* lookup(const TValue* holder, const TValue* key) const
    {
        for (int link = 0; holder && ttistable(holder) && link < kMostLinks; link++)
        {
            const TValue* value = luaH_get(hvalue(holder), key);
            const TValue* parent = luaT_gettmbyobj(L, holder, TM_INDEX);
            if (!ttisnil(value) || ttisnil(parent))
                return value;
            holder = parent;
        }
        return NULL;
    }

    Expression field(const Expression& holder, const TValue* key, const std::string& keytext, char dot = '.') const
    {
        if (!*holder.kind || !key)
            return {};
        std::string step = keytext.empty() ? dot + std::string(svalue(key)) : '[' + keytext + ']';
        return {dot == '.' ? "field" : "method", holder.text + step, lookup(holder.value, key), holder.text, holder.value, *key};
    }

    Expression global(const TValue* name) const
    {
        sethvalue(L, &environment, clvalue(call->func)->env);
        return {"global", svalue(name), lookup(&environment, name), "", &environment, *name};
    }

    static Expression constant(const TValue* value)
    {
        char number[32] = "...";
        if (ttisnumber(value) && nvalue(value) == gamehost_int(nvalue(value)))
            snprintf(number, sizeof(number), "%d", int(nvalue(value)));
        return {"constant", ttisstring(value) ? '"' + std::string(svalue(value)) + '"' : number, NULL, "", NULL, *value};
    }

    // What the instruction at `pc` reads from, or writes to, a table.
    Expression entry(int pc, int links) const
    {
        Instruction insn = p->code[pc];
        Expression holder = origin(LUAU_INSN_B(insn), pc, links);
        TValue number;
        switch (LUAU_INSN_OP(insn))
        {
        case LOP_GETTABLEKS: case LOP_SETTABLEKS:
            return field(holder, &p->k[p->code[pc + 1]], "");
        case LOP_NAMECALL:
            return field(holder, &p->k[p->code[pc + 1]], "", ':');
        case LOP_GETTABLEN: case LOP_SETTABLEN:
            setnvalue(&number, LUAU_INSN_C(insn) + 1);
            return field(holder, &number, constant(&number).text);
        default:
            Expression key = origin(LUAU_INSN_C(insn), pc, links);
            return field(holder, std::string(key.kind) == "constant" ? &key.key : key.value, key.text.empty() ? "..." : key.text);
        }
    }

    Expression origin(int reg, int before, int links, bool lookspastname = false) const
    {
        if (const LocVar* local = lookspastname ? NULL : luaF_findlocal(p, reg, before))
            return {"local", getstr(local->varname), call->base + reg};
        int pc = links < kMostLinks ? setter(reg, before) : -1;
        if (pc < 0)
            return {};
        Instruction insn = p->code[pc];
        switch (LUAU_INSN_OP(insn))
        {
        case LOP_MOVE:
            return origin(LUAU_INSN_B(insn), pc, links + 1, lookspastname);
        case LOP_LOADK:
            return constant(&p->k[LUAU_INSN_D(insn)]);
        case LOP_LOADN:
        {
            TValue number;
            setnvalue(&number, LUAU_INSN_D(insn));
            return constant(&number);
        }
        case LOP_GETUPVAL:
        {
            int place = LUAU_INSN_B(insn);
            const TValue* captured = &clvalue(call->func)->l.uprefs[place];
            std::string name = place < p->sizeupvalues ? getstr(p->upvalues[place]) : "?";
            return {"local", name.substr(0, name.find(':')), ttisupval(captured) ? upvalue(captured)->v : captured};
        }
        case LOP_GETGLOBAL:
            return global(&p->k[p->code[pc + 1]]);
        case LOP_GETIMPORT:
        {
            // Up to three constants, of ten bits each.
            uint32_t path = p->code[pc + 1];
            Expression found = global(&p->k[path >> 20 & 1023]);
            for (uint32_t place = 1; place < path >> 30 && !(found.value && ttisnil(found.value)); place++)
                found = field(found, &p->k[path >> (20 - 10 * place) & 1023], "");
            return found;
        }
        case LOP_NAMECALL:
            return reg == int(LUAU_INSN_A(insn)) ? entry(pc, links + 1) : origin(LUAU_INSN_B(insn), pc, links + 1);
        case LOP_GETTABLE: case LOP_GETTABLEKS: case LOP_GETTABLEN:
            return entry(pc, links + 1);
        case LOP_CALL: case LOP_CALLFB:
        {
            Expression function = origin(LUAU_INSN_A(insn), pc, links + 1);
            return *function.kind ? Expression{"call", function.text + "(...)"} : Expression();
        }
        default:
            return {};
        }
    }

    mutable TValue environment;
};

// Fills the list on top of the stack.
struct Report
{
    lua_State* L;
    const Frame& frame;
    int pc;

    void add(const char* role, const Expression& found, const TValue* value) const
    {
        lua_createtable(L, 0, 8);
        auto text = [&](const char* name, const std::string& text)
        {
            lua_pushlstring(L, text.data(), text.size());
            lua_rawsetfield(L, -2, name);
        };
        auto any = [&](const char* name, const TValue* value)
        {
            luaA_pushvalue(L, value ? value : luaO_nilobject);
            lua_rawsetfield(L, -2, name);
        };
        text("role", role);
        text("kind", found.kind);
        text("text", found.text);
        text("holder_text", found.holdertext);
        any("value", value);
        any("holder", found.holder);
        any("key", &found.key);
        lua_rawseti(L, -2, lua_objlen(L, -2) + 1);
    }

    void add(const char* role, int reg) const
    {
        const TValue* value = frame.call->base + reg;
        Expression found = frame.origin(reg, pc, 0);
        // After `local hp = enemy.hpp`, the field is the better thing to name.
        if (ttisnil(value) && std::string(found.kind) == "local")
            if (Expression first = frame.origin(reg, pc, 0, true); first.holder && first.value && ttisnil(first.value))
                found = first;
        add(role, found, value);
    }
};

} // namespace

extern "C" int gamehost_operands(lua_State* L)
{
    lua_rawcheckstack(L, 8);
    lua_newtable(L);
    // The innermost call of the game's own code. An error that leaves a coroutine is raised again by its wrapper.
    const lua_State* thread = L;
    const CallInfo* call = L->ci;
    for (; call > thread->base_ci; call--)
    {
        const Closure* function = clvalue(call->func);
        if (!function->isC && strcmp(getstr(call->p->source), "=stdlib") != 0)
            break;
        if (function->isC && thread == L && function->nupvalues > 0 && ttisthread(&function->c.upvals[0]) &&
            thvalue(&function->c.upvals[0])->status == LUA_ERRRUN)
        {
            thread = thvalue(&function->c.upvals[0]);
            call = thread->ci + 1;
        }
    }
    if (call == thread->base_ci)
        return 1;

    Frame frame{L, call, call->p, {}};
    const Instruction* code = call->p->code;
    int pc = 0;
    while (pc + Luau::getOpLength(opcode(&code[pc])) <= pcRel(call->savedpc, call->p))
        pc += Luau::getOpLength(opcode(&code[pc]));
    Report report{L, frame, pc};
    int a = LUAU_INSN_A(code[pc]), b = LUAU_INSN_B(code[pc]), c = LUAU_INSN_C(code[pc]);
    switch (opcode(&code[pc]))
    {
    case LOP_ADD: case LOP_SUB: case LOP_MUL: case LOP_DIV: case LOP_IDIV: case LOP_MOD: case LOP_POW:
        report.add("operand", b);
        report.add("operand", c);
        break;
    case LOP_ADDK: case LOP_SUBK: case LOP_MULK: case LOP_DIVK: case LOP_IDIVK: case LOP_MODK: case LOP_POWK:
    case LOP_MINUS: case LOP_LENGTH: case LOP_GETTABLE: case LOP_GETTABLEKS: case LOP_GETTABLEN:
        report.add("operand", b);
        break;
    case LOP_SUBRK: case LOP_DIVRK:
        report.add("operand", c);
        break;
    case LOP_CONCAT:
        for (int reg = b; reg <= c; reg++)
            report.add("operand", reg);
        break;
    case LOP_JUMPIFLE: case LOP_JUMPIFLT: case LOP_JUMPIFNOTLE: case LOP_JUMPIFNOTLT:
        report.add("operand", a);
        report.add("operand", int(code[pc + 1]));
        break;
    case LOP_FORNPREP:
        for (int reg = a; reg <= a + 2; reg++)
            report.add("operand", reg);
        break;
    case LOP_FORGPREP: case LOP_FORGPREP_NEXT: case LOP_FORGPREP_INEXT:
        report.add("operand", a);
        break;
    case LOP_GETIMPORT:
    {
        Expression found = frame.origin(a, pc + 2, 0, true);
        report.add("operand", found, found.value ? found.value : call->func);
        break;
    }
    case LOP_NAMECALL:
    {
        report.add("operand", b);
        Expression method = frame.entry(pc, 0);
        method.holder = call->base + a + 1;
        report.add("callee", method, NULL);
        break;
    }
    case LOP_SETGLOBAL:
        report.add("target", frame.global(&call->p->k[code[pc + 1]]), NULL);
        break;
    case LOP_SETTABLE: case LOP_SETTABLEKS: case LOP_SETTABLEN:
    {
        report.add("operand", b);
        if (opcode(&code[pc]) == LOP_SETTABLE)
            report.add("operand", c);
        Expression target = frame.entry(pc, 0);
        target.holder = call->base + b;
        report.add("target", target, NULL);
        break;
    }
    case LOP_CALL: case LOP_CALLFB:
    {
        report.add("callee", a);
        // Where the last argument is a call or `...`, their number is not in the code, but that last one was set last.
        int last = a + b - 1;
        for (int before = 0; b == 0 && before < pc; before += Luau::getOpLength(opcode(&code[before])))
            if (opcode(&code[before]) == LOP_CALL || opcode(&code[before]) == LOP_CALLFB || opcode(&code[before]) == LOP_GETVARARGS)
                last = LUAU_INSN_A(code[before]);
        for (int reg = a + 1; reg <= last && call->base + reg < thread->top; reg++)
        {
            // A callee may have moved or changed its arguments.
            Expression found = frame.origin(reg, pc, 0);
            if (found.value)
                report.add("argument", found, found.value);
            else if (call == thread->ci || !isLua(call + 1))
                report.add("argument", found, call->base + reg);
            else
                report.add("argument", Expression(), call->func);
        }
        break;
    }
    default:
        break;
    }
    return 1;
}
