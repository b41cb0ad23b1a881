//! Assignments. The value is worked out first, so one that the walker must finish hands it that value, with no copy.

use rhai::{BinaryExpr, CustomExpr, Dynamic, Engine, Expr, OpAssignment, Position, Scope, Stmt};

use super::super::outcome::Outcome;
use super::frame::{Frame, as_interned};
use super::node::{Assignment, Node, Path, as_expression};
use super::numbers::{Number, Operator};

/// An expression that takes the value out of its shared state. No script can write it.
const TAKE: &str = "gamehost take";

pub fn add_syntax(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(
        TAKE,
        |_, _, _| Ok(None),
        false,
        |_, _, slot| Ok(replace(slot, Dynamic::UNIT)),
    );
}

fn replace(slot: &Dynamic, value: Dynamic) -> Dynamic {
    slot.clone()
        .write_lock::<Dynamic>()
        .map(|mut old| std::mem::replace(&mut *old, value))
        .unwrap_or_default()
}

impl Assignment {
    /// `position` is of `value`.
    pub fn new(
        path: Path,
        operator: Option<Operator>,
        parsed: &OpAssignment,
        value: Node,
        position: Position,
    ) -> Self {
        let slot = Dynamic::UNIT.into_shared();
        let take = CustomExpr {
            inputs: Default::default(),
            tokens: [TAKE.into()].into_iter().collect(),
            state: slot.clone(),
            scope_may_be_changed: false,
            self_terminated: false,
        };
        let sides = BinaryExpr { lhs: path.parsed.clone(), rhs: Expr::Custom(take.into(), position) };
        let from_slot = as_expression([Stmt::Assignment((parsed.clone(), sides).into())]);
        Self { path, operator, value, slot, from_slot }
    }
}

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn assign(&mut self, Assignment { path, operator, value, slot, from_slot }: &Assignment) -> Outcome {
        let mut value = self.value(value)?;
        let done = self.variables.write(path, |old| {
            *old = match operator {
                Some(operator) => {
                    operator.apply(Number::of(old).filter(|_| old.tag() == 0)?, Number::of(&value)?)?.boxed()
                }
                None if path.steps.is_empty() => writable(value.take()),
                None => writable(as_interned(value.take())),
            };
            Some(())
        });
        if done.is_some() {
            return Ok(Dynamic::UNIT);
        }
        _ = replace(slot, value);
        let result = self.walk(from_slot);
        // A limit may have stopped it first.
        _ = replace(slot, Dynamic::UNIT);
        result
    }
}

/// A module's constant stays one inside a list or a map, until it is assigned. Only a scope can undo that.
fn writable(value: Dynamic) -> Dynamic {
    if !(value.is_array() || value.is_map() || value.is_read_only()) {
        return value;
    }
    Scope::from_iter([("", value)]).remove("").unwrap_or_default()
}
