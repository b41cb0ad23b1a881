// What the host needs to know of a file's syntax. `Fact` in `src/lib.rs` describes each kind.

#include "Luau/Parser.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

using namespace Luau;

namespace
{

enum Kind { Local, Return, Discarded, KeyCompared, Argument, LayerLoop, LayerLoopEnd };

typedef void (*Note)(void* data, int kind, const char* text, size_t length, unsigned line, unsigned column);

// Such as `with` or `grid.set`. Empty unless it starts at a global.
std::string pathof(AstExpr* expression)
{
    AstExprIndexName* member = expression->as<AstExprIndexName>();
    AstExprGlobal* global = (member ? member->expr : expression)->as<AstExprGlobal>();
    if (!global)
        return "";
    return member ? std::string(global->name.value) + '.' + member->index.value : global->name.value;
}

#include "layer_loops.h"

struct Outline : AstVisitor
{
    Note callback = NULL;
    void* data = NULL;
    // The second parameter of `on_key`, until something is assigned to it.
    AstLocal* key = NULL;

    void note(Kind kind, const std::string& text, const Location& at)
    {
        callback(data, kind, text.data(), text.size(), at.begin.line + 1, at.begin.column);
    }

    bool iskey(AstExpr* expression)
    {
        AstExprLocal* local = expression->as<AstExprLocal>();
        return local && local->local == key;
    }

    bool visit(AstStatFunction* node) override
    {
        if (pathof(node->name) == "on_key" && node->func->args.size >= 2)
            key = node->func->args.data[1];
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (AstExpr* target : node->vars)
            if (iskey(target))
                key = NULL;
        return true;
    }

    bool visit(AstExprBinary* node) override
    {
        AstExpr* other = iskey(node->left) ? node->right : iskey(node->right) ? node->left : NULL;
        AstExprConstantString* text = other ? other->as<AstExprConstantString>() : NULL;
        if (text && (node->op == AstExprBinary::CompareEq || node->op == AstExprBinary::CompareNe))
            note(KeyCompared, std::string(text->value.data, text->value.size), text->location);
        return true;
    }

    bool visit(AstStatExpr* node) override
    {
        if (AstExprCall* call = node->expr->as<AstExprCall>())
            note(Discarded, pathof(call->func), call->location);
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        for (AstExpr* argument : node->args)
            if (AstExprConstantString* text = argument->as<AstExprConstantString>())
                note(Argument, pathof(node->func) + ' ' + std::string(text->value.data, text->value.size), text->location);
        return true;
    }
};

} // namespace

extern "C" void gamehost_outline(const char* source, size_t length, bool goesinside, Note callback, void* data)
{
    Allocator allocator;
    AstNameTable names(allocator);
    ParseResult parsed = Parser::parse(source, length, names, allocator);
    if (!parsed.errors.empty())
        return;
    Outline outline;
    outline.callback = callback;
    outline.data = data;
    for (AstStat* statement : parsed.root->body)
    {
        if (AstStatLocal* locals = statement->as<AstStatLocal>())
            for (AstLocal* local : locals->vars)
                outline.note(Local, local->name.value, local->location);
        else if (AstStatLocalFunction* function = statement->as<AstStatLocalFunction>())
            outline.note(Local, function->name->name.value, function->location);
        else if (statement->is<AstStatReturn>())
            outline.note(Return, "", statement->location);
    }
    if (!goesinside)
        return;
    parsed.root->visit(&outline);
    for (const Location& loop : layerloops(parsed.root))
    {
        outline.note(LayerLoop, "", loop);
        outline.note(LayerLoopEnd, "", Location(loop.end, loop.end));
    }
}
