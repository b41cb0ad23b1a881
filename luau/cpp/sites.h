// Where each function of a file is written, in words that an edit is unlikely to change: the functions round it, and the
// name that it is given or the function that it is passed to. This is a part of `compile.cpp`.
#pragma once

#include "syntax.h"

#include <algorithm>
#include <vector>

// `src/lib.rs` describes it.
typedef void (*NoteSite)(void* result, const char* place, size_t length, const unsigned* ends);

const size_t kLongestPlace = 256;

// It notes them in the order in which the compiler numbers them: each after those inside it.
class SiteFinder : public AstVisitor
{
public:
    SiteFinder(NoteSite note, void* result)
        : note(note)
        , result(result)
    {
    }

private:
    NoteSite note;
    void* result;
    std::map<AstExpr*, std::string> labels;
    std::string place;

    // Such as `Enemy.hit`, or with `iswhole` false `hit`.
    static std::string nameof(AstExpr* expression, bool iswhole)
    {
        expression = bare(expression);
        if (AstExprGlobal* global = expression->as<AstExprGlobal>())
            return global->name.value;
        if (AstExprLocal* local = expression->as<AstExprLocal>())
            return local->local->name.value;
        if (AstExprIndexExpr* item = expression->as<AstExprIndexExpr>())
            return nameof(item->expr, iswhole);
        AstExprIndexName* field = expression->as<AstExprIndexName>();
        return !field ? "function" : (iswhole ? nameof(field->expr, false) + '.' : "") + field->index.value;
    }

    void label(AstExpr* expression, const std::string& name)
    {
        std::vector<AstExpr**> values;
        outcomes(expression, values);
        for (AstExpr** value : values)
            if ((*value)->is<AstExprFunction>())
                labels[*value] = name;
    }

    bool visit(AstExprFunction* node) override
    {
        size_t outer = place.size();
        place += (outer > 0 ? "/" : "") + (labels.count(node) ? labels[node] : "function");
        place.resize(std::min(place.size(), kLongestPlace));
        node->body->visit(this);
        const Location& at = node->location;
        unsigned ends[] = {at.begin.line, at.begin.column, at.end.line, at.end.column};
        note(result, place.data(), place.size(), ends);
        place.resize(outer);
        return false;
    }

    bool visit(AstStatTypeFunction*) override
    {
        return false;
    }

    bool visit(AstStatLocalFunction* node) override
    {
        label(node->func, node->name->name.value);
        return true;
    }

    bool visit(AstStatFunction* node) override
    {
        label(node->func, nameof(node->name, true));
        return true;
    }

    bool visit(AstStatLocal* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            label(node->values.data[i], node->vars.data[i]->name.value);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            label(node->values.data[i], nameof(node->vars.data[i], place.empty()));
        return true;
    }

    bool visit(AstExprTable* node) override
    {
        for (const AstExprTable::Item& item : node->items)
            if (item.kind == AstExprTable::Item::Kind::Record)
                label(item.value, textof(item.key->as<AstExprConstantString>()));
        return true;
    }

    bool visit(AstExprCall* node) override
    {
        for (AstExpr* argument : node->args)
            label(argument, nameof(node->func, false));
        return true;
    }
};
