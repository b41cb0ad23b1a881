// What the host needs to know of a file's syntax. `Fact` in `src/lib.rs` describes each kind.

#include "Luau/Parser.h"
#include "helpers.h"
#include "syntax.h"

#include <string_view>
#include <vector>

namespace
{

enum Kind { Local, Return, Discarded, HelperDiscarded, KeyCompared, Argument, Flow, FieldSet, FieldUsed };

typedef void (*Note)(void* data, int kind, const char* text, size_t length, unsigned line, unsigned column);

struct Notes
{
    Note callback;
    void* data;

    void add(Kind kind, const std::string& text, const Location& at) const
    {
        callback(data, kind, text.data(), text.size(), at.begin.line + 1, at.begin.column);
    }
};

// Calls, and the keys that `on_key` asks for.
struct Calls : AstVisitor
{
    Notes notes;
    const Globals& globals;
    const Helpers& helpers;
    // The second parameter of `on_key`, until something is assigned to it.
    AstLocal* key = NULL;
    // Inside `pcall`, a call may be made only to see whether it fails.
    int tries = 0;

    Calls(Notes notes, const Globals& globals, const Helpers& helpers)
        : notes(notes)
        , globals(globals)
        , helpers(helpers)
    {
    }

    bool iskey(AstExpr* expression)
    {
        AstExprLocal* local = expression->as<AstExprLocal>();
        return local && local->local == key;
    }

    bool visit(AstStatFunction* node) override
    {
        if (globals.pathof(node->name) == "on_key" && node->func->args.size >= 2)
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
            notes.add(KeyCompared, textof(text), text->location);
        return true;
    }

    bool visit(AstStatExpr* node) override
    {
        AstExprCall* call = node->expr->as<AstExprCall>();
        if (!call || tries > 0)
            return true;
        notes.add(Discarded, globals.pathof(call->func), call->location);
        if (const std::set<std::string>* called = helpers.callsof(call->func))
        {
            AstExprLocal* local = call->func->as<AstExprLocal>();
            std::string names = local ? local->local->name.value : globals.pathof(call->func);
            for (const std::string& name : *called)
                names += ' ' + name;
            notes.add(HelperDiscarded, names, call->location);
        }
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        std::string path = globals.pathof(node->func);
        int istry = path == "pcall" || path == "xpcall";
        node->func->visit(this);
        tries += istry;
        for (AstExpr* argument : node->args)
        {
            if (AstExprConstantString* text = argument->as<AstExprConstantString>())
                notes.add(Argument, path + ' ' + textof(text), text->location);
            argument->visit(this);
        }
        tries -= istry;
        return false;
    }
};

// Which names of fields are only ever written.
struct Fields : AstVisitor
{
    Notes notes;
    const Globals& globals;
    std::set<AstExpr*> written;

    Fields(Notes notes, const Globals& globals)
        : notes(notes)
        , globals(globals)
    {
    }

    bool visit(AstStatAssign* node) override
    {
        written.insert(node->vars.begin(), node->vars.end());
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        std::string path = globals.pathof(node->func);
        AstExprTable* table = node->args.size >= 2 ? node->args.data[1]->as<AstExprTable>() : NULL;
        if (table && (path == "with" || path == "with_in"))
            for (const AstExprTable::Item& item : table->items)
                written.insert(path == "with" ? item.key : item.value);
        return true;
    }

    bool visit(AstExprIndexName* node) override
    {
        notes.add(written.count(node) ? FieldSet : FieldUsed, node->index.value, node->indexLocation);
        return true;
    }

    bool visit(AstExprConstantString* node) override
    {
        notes.add(written.count(node) ? FieldSet : FieldUsed, textof(node), node->location);
        return true;
    }
};

// Where values go. `bindings/src/lints/colors.rs` has the names of the places.
struct Flows : AstVisitor
{
    Notes notes;
    const Globals& globals;
    std::vector<std::string_view> lines;
    // The innermost function's name, if it has one.
    std::string function;
    std::map<AstExpr*, std::string> functionnames;

    Flows(Notes notes, const Globals& globals, std::string_view source)
        : notes(notes)
        , globals(globals)
    {
        for (size_t start = 0, end = 0; end != source.npos; start = end + 1)
            lines.push_back(source.substr(start, (end = source.find('\n', start)) - start));
    }

    // A local or a table goes by where it is written.
    static std::string nameof(const Location& at)
    {
        return '$' + std::to_string(at.begin.line) + ':' + std::to_string(at.begin.column);
    }

    static std::string nameof(AstLocal* local)
    {
        return nameof(local->location);
    }

    static std::string itemsof(const Location& table)
    {
        return nameof(table) + "[]";
    }

    // An item goes by the name of what holds it.
    std::string nameof(AstExpr* expression)
    {
        if (AstExprLocal* local = expression->as<AstExprLocal>())
            return nameof(local->local);
        if (AstExprGlobal* global = expression->as<AstExprGlobal>())
            return global->name.value;
        if (AstExprIndexName* field = expression->as<AstExprIndexName>())
            return globals.pathof(field->expr) == "colors" ? "" : std::string(".") + field->index.value;
        AstExprIndexExpr* item = expression->as<AstExprIndexExpr>();
        return item ? nameof(item->expr) : "";
    }

    std::string functionnameof(AstExpr* expression)
    {
        std::string path = globals.pathof(expression);
        return path.empty() ? nameof(expression) : path;
    }

    void add(const std::string& from, const std::string& to, const Location& at)
    {
        if (!from.empty() && !to.empty())
            notes.add(Flow, from + ' ' + to, at);
    }

    void flow(AstExpr* value, const std::string& to)
    {
        value = bare(value);
        const Location& at = value->location;
        AstExprBinary* binary = value->as<AstExprBinary>();
        if (AstExprConstantNumber* number = value->as<AstExprConstantNumber>())
        {
            // A file of data has many numbers, and few that could be a colour.
            std::string written(lines[at.begin.line].substr(at.begin.column, at.end.column - at.begin.column));
            if (written.size() >= 10 || (number->value <= 1 && written.size() > 1) || to.find('#') != to.npos)
                add('=' + written, to, at);
        }
        else if (value->is<AstExprTable>())
            add(itemsof(at), to, at);
        else if (AstExprIfElse* choice = value->as<AstExprIfElse>())
        {
            flow(choice->trueExpr, to);
            flow(choice->falseExpr, to);
        }
        else if (binary && (binary->op == AstExprBinary::And || binary->op == AstExprBinary::Or))
        {
            if (binary->op == AstExprBinary::Or)
                flow(binary->left, to);
            flow(binary->right, to);
        }
        else if (AstExprCall* call = value->as<AstExprCall>())
        {
            std::string called = functionnameof(call->func);
            add(called == "math.random" && call->args.size == 0 ? "rand.float()" : called + "()", to, at);
        }
        else if (value->is<AstExprFunction>())
            functionnames[value] = to;
        else
            add(nameof(value), to, at);
    }

    // A field's value can be reached through its table and by its name.
    void flowtofield(AstExpr* value, const std::string& table, const std::string& name)
    {
        std::string place = nameof(value->location) + '.';
        flow(value, value->is<AstExprFunction>() ? '.' + name : place);
        add(place, table, value->location);
        add(place, '.' + name, value->location);
    }

    bool visit(AstExprTable* node) override
    {
        for (const AstExprTable::Item& item : node->items)
        {
            if (item.kind == AstExprTable::Item::Kind::Record)
                flowtofield(item.value, itemsof(node->location), textof(item.key->as<AstExprConstantString>()));
            else
                flow(item.value, itemsof(node->location));
        }
        return true;
    }

    bool visit(AstStatLocal* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            flow(node->values.data[i], nameof(node->vars.data[i]));
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
        {
            if (AstExprIndexName* field = node->vars.data[i]->as<AstExprIndexName>())
                flowtofield(node->values.data[i], nameof(field->expr), field->index.value);
            else
                flow(node->values.data[i], nameof(node->vars.data[i]));
        }
        return true;
    }

    bool visit(AstStatCompoundAssign* node) override
    {
        flow(node->var, "+");
        flow(node->value, "+");
        return true;
    }

    bool visit(AstExprBinary* node) override
    {
        if (node->op <= AstExprBinary::Pow)
        {
            flow(node->left, "+");
            flow(node->right, "+");
        }
        return true;
    }

    bool visit(AstStatForIn* node) override
    {
        flow(node->values.data[0], nameof(node->vars.data[node->vars.size - 1]));
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        std::string called = functionnameof(node->func);
        for (size_t i = 0; i < node->args.size; i++)
            flow(node->args.data[i], called + '#' + std::to_string(i + node->self));
        return true;
    }

    bool visit(AstStatReturn* node) override
    {
        if (node->list.size > 0 && !function.empty())
            flow(node->list.data[0], function + "()");
        return true;
    }

    bool visit(AstStatFunction* node) override
    {
        functionnames[node->func] = functionnameof(node->name);
        return true;
    }

    bool visit(AstStatLocalFunction* node) override
    {
        functionnames[node->func] = nameof(node->name);
        return true;
    }

    bool visit(AstExprFunction* node) override
    {
        std::string outer = function;
        function = functionnames[node];
        for (size_t i = 0; i < node->args.size && !function.empty(); i++)
            add(function + '#' + std::to_string(i + (node->self != NULL)), nameof(node->args.data[i]), node->location);
        node->body->visit(this);
        function = outer;
        return false;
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
    Notes notes = {callback, data};
    for (AstStat* statement : parsed.root->body)
    {
        if (AstStatLocal* locals = statement->as<AstStatLocal>())
            for (AstLocal* local : locals->vars)
                notes.add(Local, local->name.value, local->location);
        else if (AstStatLocalFunction* function = statement->as<AstStatLocalFunction>())
            notes.add(Local, function->name->name.value, function->location);
        else if (statement->is<AstStatReturn>())
            notes.add(Return, "", statement->location);
    }
    if (!goesinside)
        return;
    Globals globals(parsed.root);
    Helpers helpers(parsed.root, globals);
    Calls calls(notes, globals, helpers);
    Fields fields(notes, globals);
    Flows flows(notes, globals, std::string_view(source, length));
    for (AstVisitor* visitor : std::initializer_list<AstVisitor*>{&calls, &fields, &flows})
        parsed.root->visit(visitor);
}
