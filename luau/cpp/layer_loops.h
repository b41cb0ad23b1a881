// Finds the loops in which `layer = tiles.set(layer, ...)` can change a layer in place, because nothing else can get
// hold of the layers in between. This is a part of `outline.cpp`.
#pragma once

AstLocal* localof(AstExpr* expression)
{
    AstExprLocal* local = expression->as<AstExprLocal>();
    return local ? local->local : NULL;
}

// What a file does that no loop in it can rule out.
struct FileUses : AstVisitor
{
    std::set<AstLocal*> captured;
    bool assignstiles = false;

    bool visit(AstExprLocal* node) override
    {
        if (node->upvalue)
            captured.insert(node->local);
        return true;
    }

    bool visit(AstStatAssign* node) override
    {
        for (AstExpr* target : node->vars)
            assignstiles |= pathof(target) == "tiles";
        return true;
    }
};

struct LoopUses : AstVisitor
{
    std::set<AstLocal*> edited;
    // Those whose value may be kept somewhere else.
    std::set<AstLocal*> read;
    bool usestilesotherwise = false;
    int functiondepth = 0;

    // Goes through a call of one of our functions, which keeps nothing of its first argument.
    bool visitarguments(AstExprCall* call)
    {
        usestilesotherwise |= call->self || functiondepth > 0;
        for (size_t i = localof(call->args.data[0]) ? 1 : 0; i < call->args.size; i++)
            call->args.data[i]->visit(this);
        return false;
    }

    bool visit(AstStatAssign* node) override
    {
        AstExprCall* call = node->vars.size == 1 && node->values.size == 1 ? node->values.data[0]->as<AstExprCall>() : NULL;
        AstLocal* layer = call && call->args.size > 0 && pathof(call->func) == "tiles.set" ? localof(call->args.data[0]) : NULL;
        if (!layer || layer != localof(node->vars.data[0]))
            return true;
        edited.insert(layer);
        return visitarguments(call);
    }

    bool visit(AstExprCall* node) override
    {
        std::string path = pathof(node->func);
        bool reads = path == "tiles.at" || path == "tiles.center" || path == "tiles.find" || path == "tiles.properties";
        return reads && node->args.size > 0 ? visitarguments(node) : true;
    }

    bool visit(AstExprFunction* node) override
    {
        functiondepth++;
        node->body->visit(this);
        functiondepth--;
        return false;
    }

    bool visit(AstExprLocal* node) override
    {
        read.insert(node->local);
        return true;
    }

    bool visit(AstExprGlobal* node) override
    {
        usestilesotherwise |= node->name == "tiles";
        return true;
    }
};

// Only the outermost of those inside one another.
struct LayerLoops : AstVisitor
{
    // Each level goes through its body again.
    static const size_t kMostLevels = 8;

    FileUses file;
    std::vector<Location> found;
    std::vector<Location> around;

    bool visit(AstStat* node) override
    {
        if (!node->is<AstStatFor>() && !node->is<AstStatForIn>() && !node->is<AstStatWhile>() && !node->is<AstStatRepeat>())
            return true;
        while (!around.empty() && !around.back().encloses(node->location))
            around.pop_back();
        around.push_back(node->location);

        LoopUses uses;
        node->visit(&uses);
        if (uses.edited.empty())
            return false;
        auto escapes = [&](AstLocal* layer) { return uses.read.count(layer) || file.captured.count(layer); };
        if (uses.usestilesotherwise || std::any_of(uses.edited.begin(), uses.edited.end(), escapes))
            return around.size() < kMostLevels;
        found.push_back(node->location);
        return false;
    }
};

std::vector<Location> layerloops(AstStatBlock* root)
{
    LayerLoops loops;
    root->visit(&loops.file);
    if (!loops.file.assignstiles)
        root->visit(&loops);
    return loops.found;
}
