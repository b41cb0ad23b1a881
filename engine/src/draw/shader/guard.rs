//! Makes every loop end, on a GPU too: each round adds its operations to the pixel's count, and leaves past the limit.

use naga::{
    Arena, BinaryOperator, Block, Expression, GlobalVariable, Handle, Literal, Module, Span, Statement,
};

use crate::base::limits::{SHADER_OPERATIONS, SHADER_WORK, exceeded};
use crate::base::problem::{Problem, Result};

pub fn runaway() -> Problem {
    exceeded("the work of this loop", format_args!("{SHADER_WORK} operations for one pixel"))
        .hint("look for a loop that never ends")
}

pub fn too_long() -> Problem {
    exceeded(
        "the shader's length, with each call written out,",
        format_args!("{SHADER_OPERATIONS} operations"),
    )
    .hint("call a function from a loop rather than many times over, or split the work between two layers")
}

/// Each function of the module comes after those that it calls.
pub fn bound_loops(module: &mut Module, work: Handle<GlobalVariable>) -> Result<(), (Span, Problem)> {
    let mut costs = Vec::new();
    for (_, function, span) in module.functions.iter_mut_span() {
        let mut guard = Guard { expressions: &mut function.expressions, costs: &costs, work };
        let cost = guard.block(&mut function.body);
        if cost > SHADER_OPERATIONS {
            return Err((*span, too_long()));
        }
        costs.push(cost);
    }
    Ok(())
}

struct Guard<'a> {
    expressions: &'a mut Arena<Expression>,
    /// Of the earlier functions.
    costs: &'a [usize],
    work: Handle<GlobalVariable>,
}

impl Guard<'_> {
    /// Guards the loops in `block`, and gives the cost of going through it once.
    fn block(&mut self, block: &mut Block) -> usize {
        let mut cost = 0;
        for (statement, span) in block.span_iter_mut() {
            cost += match statement {
                Statement::Emit(range) => range.clone().count(),
                Statement::If { accept, reject, .. } => 1 + self.block(accept) + self.block(reject),
                Statement::Switch { cases, .. } => {
                    cases.iter_mut().map(|case| 1 + self.block(&mut case.body)).sum()
                }
                Statement::Call { function, .. } => 1 + self.costs[function.index()],
                Statement::Loop { body, continuing, .. } => {
                    let round = 1 + self.block(body) + self.block(continuing);
                    let mut guarded = self.check(round, span.map_or(Span::UNDEFINED, |span| *span));
                    guarded.append(body);
                    *body = guarded;
                    round
                }
                _ => 1,
            };
        }
        cost
    }

    /// `work += cost; if (work > limit) break;`
    fn check(&mut self, cost: usize, span: Span) -> Block {
        let number = |number: usize| Expression::Literal(Literal::I32(number as i32));
        let [pointer, cost, limit] =
            [Expression::GlobalVariable(self.work), number(cost), number(SHADER_WORK)]
                .map(|expression| self.expressions.append(expression, span));
        let start = self.expressions.len();
        let mut add = |expression| self.expressions.append(expression, span);
        let before = add(Expression::Load { pointer });
        let value = add(Expression::Binary { op: BinaryOperator::Add, left: before, right: cost });
        let condition = add(Expression::Binary { op: BinaryOperator::Greater, left: value, right: limit });
        Block::from_vec(vec![
            Statement::Emit(self.expressions.range_from(start)),
            Statement::Store { pointer, value },
            Statement::If {
                condition,
                accept: Block::from_vec(vec![Statement::Break]),
                reject: Block::new(),
            },
        ])
    }
}
