//! Where a file's statements start. Rhai's debugger shows one that is only an expression as it shows any part of one.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::entering::entered_by;
use super::loop_variables::is_added;

/// A variable read after each file's last statement, which is the only moment that its constants are all in scope.
pub const END_OF_FILE: &str = "gamehost_end_of_file";

#[derive(Default)]
pub struct Statements {
    /// Of the statements that are expressions.
    expressions: BTreeSet<Position>,
    pub lines: BTreeSet<u32>,
}

impl Statements {
    pub fn of(ast: &AST) -> Self {
        let mut all = Self::default();
        ast.walk(&mut |path| {
            let start = match path.last() {
                Some(ASTNode::Stmt(Stmt::Expr(expression))) if is_written(expression) => {
                    all.expressions.insert(expression.position());
                    Some(expression.start_position())
                }
                Some(ASTNode::Stmt(statement)) => start_of(statement),
                _ => None,
            };
            all.lines.extend(start.and_then(|start| start.line()).map(|line| line as u32));
            true
        });
        all
    }

    /// Nothing unless it is a statement that does something.
    pub fn start_of(&self, node: ASTNode<'_>) -> Option<Position> {
        let start = match node {
            ASTNode::Stmt(statement) => start_of(statement),
            ASTNode::Expr(expression)
                if is_written(expression) && self.expressions.contains(&expression.position()) =>
            {
                Some(expression.start_position())
            }
            _ => None,
        };
        start.filter(|start| !start.is_none())
    }
}

fn is_written(expression: &Expr) -> bool {
    match expression {
        Expr::Variable(variable, ..) => variable.1 != END_OF_FILE,
        Expr::Stmt(_) | Expr::Property(..) | Expr::MethodCall(..) => false,
        _ => entered_by(expression).is_none(),
    }
}

fn start_of(statement: &Stmt) -> Option<Position> {
    match statement {
        Stmt::Noop(_) | Stmt::Block(_) | Stmt::Share(_) | Stmt::Expr(_) => None,
        Stmt::Var(variable, ..) if is_added(&variable.1) => None,
        Stmt::Assignment(assignment) => Some(assignment.1.lhs.start_position()),
        Stmt::FnCall(call, _) if call.is_operator_call() => call.args.first().map(Expr::start_position),
        _ => Some(statement.position()),
    }
}
