//! The functions of a file whose only effect is to change a value, so that a call is pointless unless that is kept.

use std::collections::BTreeMap;

use rhai::{AST, ASTNode, Expr, Stmt};

use super::tree::{self, chain, variable};

#[derive(Clone, Copy, PartialEq)]
pub enum Changes {
    This,
    /// A parameter, which it then returns.
    ItsResult,
}

/// By name. A name that several functions have is left out.
pub fn find(file: &AST) -> BTreeMap<String, Changes> {
    let mut counts = BTreeMap::new();
    for function in file.iter_fn_def() {
        *counts.entry(function.name.as_str()).or_insert(0) += 1;
    }
    let may_act = |name: &str| counts.contains_key(name) || ["print", "debug", "call"].contains(&name);
    let helpers =
        file.iter_fn_def().filter(|function| counts[function.name.as_str()] == 1).filter_map(|function| {
            let (body, mut changes) = (tree::body(function), None);
            let result = if let Some(Stmt::Expr(last)) = body.last() { variable(last) } else { None };
            let mut visit = |path: &[ASTNode<'_>]| match path.last() {
                Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                    match chain(&assignment.1.lhs).0 {
                        Expr::ThisPtr(_) => changes = Some(Changes::This),
                        root if result.is_some() && variable(root) == result => {
                            _ = changes.get_or_insert(Changes::ItsResult)
                        }
                        _ => {}
                    }
                    true
                }
                Some(
                    ASTNode::Stmt(Stmt::FnCall(call, _))
                    | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)),
                ) => call.namespace.is_empty() && !may_act(&call.name),
                // It may be called for the error that it throws.
                Some(ASTNode::Stmt(Stmt::Return(..) | Stmt::Share(_))) => false,
                _ => true,
            };
            let has_no_other_effect =
                body.iter().all(|statement| statement.walk(&mut Vec::new(), &mut visit));
            Some((function.name.to_string(), changes.filter(|_| has_no_other_effect)?))
        });
    helpers.collect()
}
