//! Rhai's syntax tree, in the shapes that a reader of the source would expect.

use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Module, Position, ScriptFuncDef, Stmt};

/// One step of `world.balls[i].len()`.
pub enum Link<'a> {
    Field(&'a str, Position),
    Item(&'a Expr),
    Method(&'a FnCallExpr),
}

/// What a chain starts from, and its steps. Anything else is a chain with none.
pub fn chain(expression: &Expr) -> (&Expr, Vec<Link<'_>>) {
    let (mut links, mut rest) = (Vec::new(), expression);
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = expression else { return (expression, links) };
    // Each node holds the step before it, and the rest of the chain.
    while let Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _) = rest {
        let is_dot = matches!(rest, Expr::Dot(..));
        let (step, later) = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(&pair.rhs))
            }
            last => (last, None),
        };
        links.push(match step {
            Expr::Property(property, position) if is_dot => Link::Field(&property.2, *position),
            Expr::MethodCall(call, _) if is_dot => Link::Method(call),
            index => Link::Item(index),
        });
        let Some(later) = later else { break };
        rest = later;
    }
    (&first.lhs, links)
}

/// Rhai shows a function's statements only to a walk.
pub fn body(function: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(function.clone());
    AST::new_from_module(module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

pub fn variable(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(variable, ..) if variable.2.is_empty() => Some(&variable.1),
        _ => None,
    }
}

pub fn line(position: Position) -> u32 {
    position.line().unwrap_or(1) as u32
}
