//! What a statement's code says of where its value comes from, and where that goes.

use gamehost_engine::value::Key;
use rhai::{ASTNode, Dynamic, Expr, FnCallExpr, ImmutableString, Stmt};

use super::Context;
use crate::rhai::in_place;

/// Rhai's own methods that change their object.
const CHANGING: [&str; 32] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "order",
    "order_by",
    "order_desc",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "take",
    "trim",
    "truncate",
];
/// Calls that an index may make, and still be worked out a second time.
const HARMLESS: [&str; 4] = ["len", "to_int", "to_string", "floor"];

/// Each with its line.
pub enum Source {
    /// An operator, a literal or a copy.
    Here(u32),
    /// A call, whose callee may have made it.
    Call(u32),
    /// A block, whose last statement did.
    Block,
    Map(u32, Vec<(ImmutableString, Source)>),
    List(u32, Vec<Source>),
}

impl Source {
    pub fn of(expression: &Expr) -> Self {
        let line = expression.start_position().line().unwrap_or_default() as u32;
        match expression {
            Expr::Map(map, _) => Self::Map(
                line,
                map.0.iter().map(|(name, value)| (name.name.clone(), Self::of(value))).collect(),
            ),
            Expr::Array(items, _) => Self::List(line, items.iter().map(Self::of).collect()),
            Expr::FnCall(call, _) => Self::of_call(call, line),
            Expr::Dot(..) | Expr::Index(..) | Expr::Coalesce(..) => Self::Call(line),
            Expr::Stmt(_) => Self::Block,
            _ => Self::Here(line),
        }
    }

    pub fn of_call(call: &FnCallExpr, line: u32) -> Self {
        match &call.args[..] {
            [_, changes @ Expr::Map(..)] if call.name == "+" => Self::of(changes),
            _ if call.is_operator_call() => Self::Here(line),
            _ => Self::Call(line),
        }
    }
}

/// A variable, or a part of one.
pub struct Target {
    /// Nothing for `this`.
    pub variable: Option<ImmutableString>,
    pub keys: Vec<Key>,
    /// If not, the keys lead only to something that holds it.
    pub is_exact: bool,
}

impl Target {
    /// Also gives the method that the chain goes on to call.
    pub fn of<'a>(
        expression: &'a Expr,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
    ) -> Option<(Self, Option<&'a FnCallExpr>)> {
        let (root, mut rest) = split(expression);
        let variable = match root {
            Expr::Variable(variable, ..) if variable.2.is_empty() => Some(variable.1.clone()),
            Expr::ThisPtr(_) => None,
            _ => return None,
        };
        let mut target = Self { variable, keys: Vec::new(), is_exact: true };
        while let Some((chain, is_index, ends)) = rest {
            // `a[b.c]` and `a[b].c` have one shape, and a flag tells them apart.
            let (part, after) = if is_index && ends { (chain, None) } else { split(chain) };
            let key = match part {
                _ if is_index => index(part, context),
                Expr::Property(property, _) => Some(property.2.as_str().into()),
                Expr::MethodCall(call, _) => return Some((target, Some(call))),
                _ => None,
            };
            target.is_exact &= key.is_some();
            target.keys.extend(key.filter(|_| target.is_exact));
            rest = after;
        }
        Some((target, None))
    }

    /// Each that a statement changes by calling a method of Rhai's, or one of ours that works in place.
    pub fn changed_by(node: ASTNode<'_>, context: &mut Context<'_, '_, '_, '_, '_, '_>) -> Vec<Self> {
        let changes = |call: &FnCallExpr| {
            CHANGING.contains(&call.name.as_str()) || call.name.starts_with(in_place::WRITER)
        };
        let expression = match node {
            ASTNode::Expr(expression) => expression,
            ASTNode::Stmt(Stmt::Var(variable, ..)) => &variable.1,
            ASTNode::Stmt(Stmt::Assignment(assignment)) => &assignment.1.rhs,
            ASTNode::Stmt(Stmt::If(flow, _)) => &flow.expr,
            // As in `push(list, item)`.
            ASTNode::Stmt(Stmt::FnCall(call, _)) if changes(call) && !call.is_qualified() => {
                let variable = call.args.first().filter(|first| matches!(first, Expr::Variable(..)));
                return variable
                    .and_then(|first| Self::of(first, context))
                    .map(|(target, _)| target)
                    .into_iter()
                    .collect();
            }
            _ => return Vec::new(),
        };
        let mut chains = Vec::new();
        expression.walk(&mut Vec::new(), &mut |path| {
            let is_whole = |outer: &ASTNode<'_>| {
                !matches!(outer, ASTNode::Stmt(_) | ASTNode::Expr(Expr::Dot(..) | Expr::Index(..)))
            };
            if let [outer @ .., ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))] = path
                && outer.iter().all(is_whole)
                && last_calls(chain).any(changes)
            {
                chains.push((*chain).clone());
            }
            true
        });
        let changed = |chain: &Expr| {
            Self::of(chain, context).filter(|(_, call)| call.is_some_and(changes)).map(|(target, _)| target)
        };
        chains.iter().filter_map(changed).collect()
    }
}

/// A chain's first part, and then the rest: whether that is an index, and whether the chain ends with it.
fn split(chain: &Expr) -> (&Expr, Option<(&Expr, bool, bool)>) {
    match chain {
        Expr::Dot(parts, ..) => (&parts.lhs, Some((&parts.rhs, false, false))),
        Expr::Index(parts, flags, _) => {
            (&parts.lhs, Some((&parts.rhs, true, flags.contains(rhai::ASTFlags::BREAK))))
        }
        _ => (chain, None),
    }
}

fn last_calls(chain: &Expr) -> impl Iterator<Item = &FnCallExpr> {
    let links = std::iter::successors(Some(chain), |chain| split(chain).1.map(|(rest, ..)| rest));
    links.filter_map(|link| if let Expr::MethodCall(call, _) = split(link).0 { Some(&**call) } else { None })
}

fn index(expression: &Expr, context: &mut Context<'_, '_, '_, '_, '_, '_>) -> Option<Key> {
    let is_harmless = expression.walk(&mut Vec::new(), &mut |path| match path.last() {
        Some(ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))) => {
            call.is_operator_call() || HARMLESS.contains(&call.name.as_str())
        }
        node => !matches!(node, Some(ASTNode::Stmt(_))),
    });
    let value: Dynamic = is_harmless.then(|| context.eval_expression_tree(&expression.into()))?.ok()?;
    value.as_int().map(Key::Int).ok().or_else(|| Some(value.into_immutable_string().ok()?.as_str().into()))
}
