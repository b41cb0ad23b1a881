// A file's own functions that change nothing outside themselves, as far as their text tells.
#pragma once

#include "syntax.h"

// Whether a function can be noticed only by its result and by the globals that it calls.
class Effects : AstVisitor
{
public:
    bool hasother = false;
    std::set<std::string> called;

    Effects(AstExprFunction* function, const Globals& globals)
        : globals(globals)
        , outermost(function->body->body.begin(), function->body->body.end())
    {
        function->visit(this);
    }

private:
    const Globals& globals;
    // The statements that are in no branch or loop.
    std::set<AstStat*> outermost;
    std::set<AstLocal*> own;
    // Those that hold a thawed copy, or a part of one.
    std::set<AstLocal*> copies;

    bool iscopy(AstExpr* value) const
    {
        value = bare(value);
        if (AstExprIndexName* field = value->as<AstExprIndexName>())
            return iscopy(field->expr);
        if (AstExprIndexExpr* item = value->as<AstExprIndexExpr>())
            return iscopy(item->expr);
        if (AstExprLocal* local = value->as<AstExprLocal>())
            return copies.count(local->local);
        AstExprCall* call = value->as<AstExprCall>();
        std::string path = call ? globals.pathof(call->func) : "";
        return path == "thaw" || ((path == "pairs" || path == "ipairs") && call->args.size == 1 && iscopy(call->args.data[0]));
    }

    void declare(AstLocal* local, AstExpr* value)
    {
        if (iscopy(value))
            copies.insert(local);
    }

    void assign(AstStat* statement, AstExpr* target, AstExpr* value)
    {
        AstExprLocal* local = target->as<AstExprLocal>();
        bool getscopy = value && iscopy(value);
        if (!local)
            hasother |= !iscopy(target);
        else if (!own.count(local->local) || (copies.count(local->local) && value && !getscopy))
            hasother = true;
        else if (getscopy && outermost.count(statement))
            copies.insert(local->local);
    }

    bool visit(AstExprFunction* node) override
    {
        own.insert(node->args.begin(), node->args.end());
        return true;
    }

    bool visit(AstStatLocal* node) override
    {
        own.insert(node->vars.begin(), node->vars.end());
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            declare(node->vars.data[i], node->values.data[i]);
        return true;
    }

    bool visit(AstStatForIn* node) override
    {
        for (AstLocal* variable : node->vars)
            declare(variable, node->values.data[0]);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (size_t i = 0; i < node->vars.size; i++)
            assign(node, node->vars.data[i], i < node->values.size ? node->values.data[i] : NULL);
        return true;
    }

    bool visit(AstStatCompoundAssign* node) override
    {
        assign(node, node->var, NULL);
        return true;
    }

    bool visit(AstStatFunction* node) override
    {
        assign(node, node->name, NULL);
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        std::string path = globals.pathof(node->func);
        hasother |= path.empty();
        called.insert(path);
        return true;
    }
};

// The functions that a name always means: it is declared with `function` once, and never assigned.
class Helpers : AstVisitor
{
public:
    Helpers(AstStatBlock* file, const Globals& globals)
        : globals(globals)
    {
        file->visit(this);
    }

    // Nothing unless `callee` is such a name, and its function only calls globals and gives a result.
    const std::set<std::string>* callsof(AstExpr* callee) const
    {
        auto found = calls.find(nameof(callee));
        return found == calls.end() || found->second.empty() ? NULL : &found->second;
    }

private:
    const Globals& globals;
    // Empty for a name that is ruled out.
    std::map<const void*, std::set<std::string>> calls;

    // A local goes by its declaration, and a global by its interned name.
    static const void* nameof(AstExpr* expression)
    {
        if (AstExprLocal* local = expression->as<AstExprLocal>())
            return local->local;
        AstExprGlobal* global = expression->as<AstExprGlobal>();
        return global ? global->name.value : NULL;
    }

    void declare(const void* name, AstExprFunction* function)
    {
        Effects effects(function, globals);
        bool isonly = name && !calls.count(name);
        calls[name] = isonly && !effects.hasother ? effects.called : std::set<std::string>();
    }

    bool visit(AstStatLocalFunction* node) override
    {
        declare(node->name, node->func);
        return true;
    }

    bool visit(AstStatFunction* node) override
    {
        declare(nameof(node->name), node->func);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (AstExpr* target : node->vars)
            calls[nameof(target)].clear();
        return true;
    }
};
