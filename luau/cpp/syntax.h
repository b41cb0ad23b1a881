// What a file's expressions stand for, as far as its text tells.
#pragma once

#include "Luau/Ast.h"

#include <map>
#include <set>
#include <string>
#include <vector>

using namespace Luau;

inline std::string textof(const AstExprConstantString* text)
{
    return std::string(text->value.data, text->value.size);
}

// Without the brackets and types round it.
inline AstExpr* bare(AstExpr* expression)
{
    if (AstExprGroup* group = expression->as<AstExprGroup>())
        return bare(group->expr);
    if (AstExprTypeAssertion* typed = expression->as<AstExprTypeAssertion>())
        return bare(typed->expr);
    return expression;
}

// The places of the expressions that may be `expression`'s value.
inline void outcomes(AstExpr*& expression, std::vector<AstExpr**>& found)
{
    AstExprBinary* binary = expression->as<AstExprBinary>();
    if (AstExprGroup* group = expression->as<AstExprGroup>())
        outcomes(group->expr, found);
    else if (AstExprTypeAssertion* typed = expression->as<AstExprTypeAssertion>())
        outcomes(typed->expr, found);
    else if (AstExprIfElse* choice = expression->as<AstExprIfElse>())
    {
        outcomes(choice->trueExpr, found);
        outcomes(choice->falseExpr, found);
    }
    else if (binary && (binary->op == AstExprBinary::And || binary->op == AstExprBinary::Or))
    {
        outcomes(binary->left, found);
        outcomes(binary->right, found);
    }
    else
        found.push_back(&expression);
}

// The globals that expressions name, through any local that only ever holds one.
class Globals : AstVisitor
{
public:
    // Those that the file assigns.
    std::set<std::string> assigned;

    explicit Globals(AstStatBlock* file)
    {
        // An assignment may come after the local that it rules out.
        file->visit(this);
        aliases.clear();
        file->visit(this);
    }

    // Such as `with` or `grid.set`. Empty for anything else.
    std::string pathof(AstExpr* expression) const
    {
        expression = bare(expression);
        if (AstExprGlobal* global = expression->as<AstExprGlobal>())
            return global->name.value;
        if (AstExprLocal* local = expression->as<AstExprLocal>())
        {
            auto alias = aliases.find(local->local);
            return alias == aliases.end() ? "" : alias->second;
        }
        if (AstExprIndexName* field = expression->as<AstExprIndexName>())
            return member(field->expr, field->index.value);
        AstExprIndexExpr* item = expression->as<AstExprIndexExpr>();
        AstExprConstantString* key = item ? item->index->as<AstExprConstantString>() : NULL;
        return key ? member(item->expr, textof(key)) : "";
    }

private:
    std::map<AstLocal*, std::string> aliases;
    std::set<AstLocal*> reassigned;

    std::string member(AstExpr* table, const std::string& name) const
    {
        std::string path = pathof(table);
        if (path == "_G")
            return name;
        return path.empty() || path.find('.') != std::string::npos ? "" : path + '.' + name;
    }

    void assign(AstExpr* target)
    {
        if (AstExprLocal* local = target->as<AstExprLocal>())
            reassigned.insert(local->local);
        else
            assigned.insert(pathof(target));
    }

    bool visit(AstStatLocal* node) override
    {
        for (size_t i = 0; i < node->vars.size && i < node->values.size; i++)
            if (!reassigned.count(node->vars.data[i]))
                aliases[node->vars.data[i]] = pathof(node->values.data[i]);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (AstExpr* target : node->vars)
            assign(target);
        return true;
    }

    bool visit(AstStatFunction* node) override
    {
        assign(node->name);
        return true;
    }
};
