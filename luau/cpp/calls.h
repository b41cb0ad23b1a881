// The start of a call from native code. This is a part of `CodeGenUtils.cpp`.
//
// Luau's own saves registers for the rare calls that must grow a stack or find a metamethod. Those still go to it.
#pragma once

Closure* callProlog(lua_State* L, TValue* ra, StkId argtop, int nresults)
{
    if (LUAU_UNLIKELY(!ttisfunction(ra) || L->ci == L->end_ci))
        return rarecallprolog(L, ra, argtop, nresults);
    Closure* function = clvalue(ra);
    Proto* code = function->isC ? NULL : function->l.p;
    StkId top = argtop + function->stacksize;
    if (LUAU_UNLIKELY(top >= L->stack_last || (code && code->optimized)))
        return rarecallprolog(L, ra, argtop, nresults);

    CallInfo* call = ++L->ci;
    call->p = code;
    call->func = ra;
    call->base = ra + 1;
    call->top = top;
    call->savedpc = NULL;
    call->flags = 0;
    call->nresults = nresults;
    L->base = ra + 1;
    L->top = argtop;
    return function;
}
