// Compiles a game's code, having changed four forms whose meaning Lua would lose. Most become a call of a function in
// the global `__gamehost`, which is in `update.cpp` or `stdlib/luau/forms.luau`.
//
// - A table forgets a field that is nil, so `with` gets the names and values of its changes as they were written.
// - A function cannot tell an argument that its author wrote from one that `list.map` or a second result added, so a call
//   of ours that is written with too many says so.
// - `tween = tween or {}` means the game's own table, so there the name does not find ours.
// - A seed that is written as a number did not come from the clock, so `math.randomseed` is told so.

#include "Luau/BytecodeBuilder.h"
#include "Luau/Compiler.h"
#include "Luau/Parser.h"
#include "sites.h"
#include "syntax.h"

#include <algorithm>
#include <vector>

namespace
{

// `src/lib.rs` describes these.
typedef int (*Describe)(const void* data, const char* path, size_t length);
typedef void (*Receive)(void* result, unsigned errorline, const char* bytes, size_t length);
const int kTable = -2;

// Each takes two of a function's registers.
const size_t kMostFieldsAsArguments = 12;

typedef AstExprTable::Item Item;

bool iswith(const Globals& globals, AstExprCall* call)
{
    return !call->self && call->args.size == 2 && globals.pathof(call->func) == "with" && !globals.assigned.count("with");
}

// Finds the locals that only gather changes for `with`. Any other could carry its table elsewhere, such as into the world.
struct ChangesLocals : AstVisitor
{
    struct Uses
    {
        bool isgiventowith = false;
        int escapes = 0;
    };

    const Globals& globals;
    std::map<AstLocal*, Uses> locals;

    explicit ChangesLocals(const Globals& globals)
        : globals(globals)
    {
    }

    bool has(AstLocal* local)
    {
        return locals[local].isgiventowith && locals[local].escapes == 0;
    }

    void allow(AstExpr* expression, bool iswith = false)
    {
        if (AstExprLocal* local = expression->as<AstExprLocal>())
        {
            locals[local->local].escapes--;
            locals[local->local].isgiventowith |= iswith;
        }
    }

    bool visit(AstExprLocal* node) override
    {
        locals[node->local].escapes++;
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        std::vector<AstExpr**> changes;
        if (iswith(globals, node))
            outcomes(node->args.data[1], changes);
        for (AstExpr** each : changes)
            allow(*each, true);
        return true;
    }

    bool visit(AstExprIndexName* node) override
    {
        allow(node->expr);
        return true;
    }

    bool visit(AstExprIndexExpr* node) override
    {
        allow(node->expr);
        return true;
    }

    bool visit(AstStatIf* node) override
    {
        allow(node->condition);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (AstExpr* target : node->vars)
            allow(target);
        return true;
    }
};

struct Rewriter : AstVisitor
{
    Allocator& allocator;
    AstNameTable& names;
    Describe describe;
    const void* data;
    Globals globals;
    ChangesLocals changeslocals;

    Rewriter(Allocator& allocator, AstNameTable& names, AstStatBlock* file, Describe describe, const void* data)
        : allocator(allocator)
        , names(names)
        , describe(describe)
        , data(data)
        , globals(file)
        , changeslocals(globals)
    {
        file->visit(&changeslocals);
    }

    template<typename T>
    AstArray<T> array(const std::vector<T>& items)
    {
        T* copy = static_cast<T*>(allocator.allocate(sizeof(T) * items.size()));
        std::copy(items.begin(), items.end(), copy);
        return {copy, items.size()};
    }

    AstExpr* text(const Location& at, const std::string& value)
    {
        AstArray<char> bytes = array(std::vector<char>(value.begin(), value.end()));
        return allocator.alloc<AstExprConstantString>(at, bytes, AstExprConstantString::QuoteStyle::QuotedSimple);
    }

    AstExpr* number(const Location& at, size_t value)
    {
        return allocator.alloc<AstExprConstantNumber>(at, double(value));
    }

    AstExpr* helper(const Location& at, const char* name)
    {
        AstExpr* table = allocator.alloc<AstExprGlobal>(at, names.getOrAdd("__gamehost"));
        return allocator.alloc<AstExprIndexName>(at, table, names.getOrAdd(name), at, at.begin, '.');
    }

    AstExpr* call(const Location& at, const char* name, const std::vector<AstExpr*>& arguments)
    {
        return allocator.alloc<AstExprCall>(at, helper(at, name), array(arguments), false, AstArray<AstTypeOrPack>{}, at);
    }

    // Each key and its value. Nothing for a list, or where a call's further results would be items.
    std::vector<AstExpr*> pairsof(AstExpr* expression)
    {
        AstExprTable* table = expression->as<AstExprTable>();
        if (!table || std::none_of(table->items.begin(), table->items.end(), [](const Item& item) { return item.key; }))
            return {};
        const Item& last = table->items.data[table->items.size - 1];
        if (!last.key && (last.value->is<AstExprCall>() || last.value->is<AstExprVarargs>()))
            return {};
        std::vector<AstExpr*> pairs;
        size_t items = 0;
        for (const Item& item : table->items)
        {
            pairs.push_back(item.key ? item.key : number(item.value->location, ++items));
            pairs.push_back(item.value);
        }
        pairs.back() = allocator.alloc<AstExprGroup>(pairs.back()->location, pairs.back());
        return pairs;
    }

    // `{ a = b }` becomes `__gamehost.changes({ "a", b }, 2)`.
    void keepnils(AstExpr*& changes)
    {
        std::vector<AstExpr**> tables;
        outcomes(changes, tables);
        for (AstExpr** table : tables)
        {
            std::vector<Item> items;
            for (AstExpr* part : pairsof(*table))
                items.push_back({Item::Kind::List, NULL, part});
            Location at = (*table)->location;
            if (!items.empty())
                *table = call(at, "changes", {allocator.alloc<AstExprTable>(at, array(items)), number(at, items.size())});
        }
    }

    // `with(t, { a = b })` becomes `__gamehost.with(with, t, "a", b)`, which makes no table for the changes.
    void rewritewith(AstExprCall* node)
    {
        std::vector<AstExpr*> arguments = pairsof(bare(node->args.data[1]));
        if (arguments.empty() || arguments.size() > 2 * kMostFieldsAsArguments)
            return keepnils(node->args.data[1]);
        arguments.insert(arguments.begin(), {node->func, node->args.data[0]});
        node->func = helper(node->func->location, "with");
        node->args = array(arguments);
    }

    // `f(a, b)` becomes `__gamehost.spare("f", 1, f, a, b)`.
    void refusespare(AstExprCall* node)
    {
        std::string path = globals.pathof(node->func);
        int parameters = describe(data, path.data(), path.size());
        if (node->self || parameters < 0 || node->args.size <= size_t(parameters) || globals.assigned.count(path))
            return;
        Location at = node->func->location;
        std::vector<AstExpr*> arguments = {text(at, path), number(at, parameters), node->func};
        arguments.insert(arguments.end(), node->args.begin(), node->args.end());
        node->func = helper(at, "spare");
        node->args = array(arguments);
    }

    // `math.randomseed(0)` becomes `math.randomseed(0, true)`.
    void markfixedseed(AstExprCall* node)
    {
        if (node->args.size == 1 && node->args.data[0]->is<AstExprConstantNumber>())
            node->args = array(std::vector<AstExpr*>{node->args.data[0], allocator.alloc<AstExprConstantBool>(node->location, true)});
    }

    // `tween` becomes `__gamehost.own("tween")`.
    void hideours(AstExpr*& tested)
    {
        std::string name = tested->is<AstExprLocal>() ? "" : globals.pathof(tested);
        if (globals.assigned.count(name) && describe(data, name.data(), name.size()) == kTable)
            tested = call(tested->location, "own", {text(tested->location, name)});
    }

    bool visit(AstExprCall* node) override
    {
        if (iswith(globals, node))
            rewritewith(node);
        else if (globals.pathof(node->func) == "math.randomseed")
            markfixedseed(node);
        else
            refusespare(node);
        return true;
    }

    bool visit(AstStatLocal* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            if (changeslocals.has(node->vars.data[i]))
                keepnils(node->values.data[i]);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            if (AstExprLocal* local = node->vars.data[i]->as<AstExprLocal>(); local && changeslocals.has(local->local))
                keepnils(node->values.data[i]);
        return true;
    }

    bool visit(AstExprBinary* node) override
    {
        if (node->op == AstExprBinary::Or || node->right->is<AstExprConstantNil>())
            hideours(node->left);
        return true;
    }

    bool visit(AstExprUnary* node) override
    {
        if (node->op == AstExprUnary::Op::Not)
            hideours(node->expr);
        return true;
    }
};

} // namespace

extern "C" void gamehost_compile(
    const char* source,
    size_t length,
    bool countscalls,
    bool optimizes,
    Describe describe,
    const void* data,
    NoteSite note,
    Receive receive,
    void* result
)
{
    auto fail = [&](const Location& at, const std::string& message)
    {
        receive(result, at.begin.line + 1, message.data(), message.size());
    };
    Allocator allocator;
    AstNameTable names(allocator);
    ParseResult parsed = Parser::parse(source, length, names, allocator);
    if (!parsed.errors.empty())
        return fail(parsed.errors.front().getLocation(), parsed.errors.front().what());
    SiteFinder sites(note, result);
    parsed.root->visit(&sites);
    Rewriter rewriter(allocator, names, parsed.root, describe, data);
    parsed.root->visit(&rewriter);

    CompileOptions options;
    options.vectorCtor = "vec2";
    options.optimizationLevel = optimizes;
    options.coverageLevel = countscalls;
    try
    {
        BytecodeBuilder bytecode;
        compileOrThrow(bytecode, parsed, names, options);
        receive(result, 0, bytecode.getBytecode().data(), bytecode.getBytecode().size());
    }
    catch (CompileError& error)
    {
        fail(error.getLocation(), error.what());
    }
}
