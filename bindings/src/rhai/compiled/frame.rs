//! Runs the statements and expressions of one call.

use rhai::{Dynamic, EvalAltResult, EvalContext, Expr, Position, Scope};

use super::super::comparisons::Test;
use super::super::outcome::{Outcome, placed};
use super::Run;
use super::node::{Block, Condition, For, Node, Operation, Path};
use super::numbers::{Number, Operator};
use super::paths::Variables;

pub struct Frame<'a, 'r> {
    pub run: &'a mut Run<'r>,
    pub variables: Variables<'a>,
}

impl Frame<'_, '_> {
    pub fn context(&mut self) -> EvalContext<'_, '_, 'static, '_, '_, '_> {
        let (Run { engine, global, caches, .. }, Variables { scope, this }) =
            (&mut *self.run, &mut self.variables);
        EvalContext::new(engine, global, caches, scope, this.as_deref_mut())
    }

    #[inline(never)]
    pub fn walk(&mut self, parsed: &Expr) -> Outcome {
        self.context().eval_expression_tree(&parsed.into()).map(Dynamic::flatten)
    }

    #[allow(deprecated, reason = "Rhai marks this as volatile that way")]
    #[inline(never)]
    fn walk_statement(&mut self, parsed: &Expr) -> Outcome {
        self.context().eval_expression_tree_raw(&parsed.into(), false).map(Dynamic::flatten)
    }

    #[inline]
    pub fn check_limits(&mut self, position: Position) -> Outcome<()> {
        let supervisor = &self.run.program.supervisor;
        if supervisor.is_calm() { Ok(()) } else { supervisor.intervene(&self.context(), position) }
    }

    /// The value is never a shared one.
    #[inline]
    pub fn value(&mut self, node: &Node) -> Outcome {
        match self.variables.number_without_tag(node) {
            Some(number) => Ok(number.boxed()),
            None => self.any_value(node),
        }
    }

    fn any_value(&mut self, node: &Node) -> Outcome {
        match node {
            Node::Number(number) => Ok(number.boxed()),
            Node::Literal(value) => Ok(value.clone()),
            Node::Path(path) => self.path(path),
            Node::Arithmetic(operator, operation) => self.arithmetic(*operator, operation),
            Node::Comparison(test, operation) => self.comparison(*test, operation).map(Dynamic::from_bool),
            Node::Negation(operation) => self.negation(operation),
            Node::Not(operation) => {
                let mut value = self.value(&operation.operands[0])?;
                value
                    .as_bool()
                    .map_or_else(|_| self.operate(operation, &mut [&mut value]), |flag| Ok((!flag).into()))
            }
            Node::ShortCircuit(end, conditions) => {
                self.short_circuit(*end, conditions).map(Dynamic::from_bool)
            }
            Node::List(items) => self.list(items),
            Node::Map(map) => self.map(&map.0, &map.1),
            Node::Call(call) => self.call(call),
            Node::Method(method) => self.method(method),
            Node::Block(block) => self.block(block),
            Node::If(flow) => {
                let branch = if self.holds(&flow.0)? { &flow.1 } else { &flow.2 };
                self.block(branch)
            }
            Node::Switch(switch) => match self.walk(&switch.0)?.as_int() {
                Ok(arm) => self.value(&switch.1[arm as usize]),
                Err(_) => Ok(Dynamic::UNIT),
            },
            Node::While(flow) => self.repeat(flow.0.as_ref(), &flow.1, flow.2),
            Node::For(each) => {
                let count = self.variables.scope.len();
                let result = self.each(each);
                self.variables.scope.rewind(count);
                result
            }
            Node::Let(name, value) => {
                let value = as_interned(self.value(value)?);
                self.variables.scope.extend([(name.clone(), value)]);
                Ok(Dynamic::UNIT)
            }
            Node::Assignment(assignment) => self.assign(assignment),
            Node::Return(value, position) => Err(EvalAltResult::Return(self.value(value)?, *position).into()),
            Node::Enter(file) => {
                if self.run.program.files.environments.enter(*file, &mut self.run.global) {
                    self.run.caches.push_fn_resolution_cache();
                }
                Ok(Dynamic::UNIT)
            }
            Node::Walked(parsed) => self.walk(parsed),
            Node::WalkedStatement(parsed) => self.walk_statement(parsed),
        }
    }

    pub fn block(&mut self, block: &Block) -> Outcome {
        let count = self.variables.scope.len();
        let result = self.statements(block);
        if self.variables.scope.len() > count {
            self.variables.scope.rewind(count);
        }
        result
    }

    #[inline]
    fn statements(&mut self, block: &Block) -> Outcome {
        let Some(((last, position), others)) = block.split_last() else { return Ok(Dynamic::UNIT) };
        for (statement, position) in others {
            self.check_limits(*position)?;
            _ = self.any_value(statement)?;
        }
        self.check_limits(*position)?;
        self.value(last)
    }

    fn path(&mut self, path: &Path) -> Outcome {
        // A copy takes memory, so near a limit the walker reads it. What is still shared is locked.
        let copy = |value: &Dynamic| Some(value.flatten_clone()).filter(|copy| !copy.is_shared());
        if self.run.program.supervisor.is_calm()
            && let Some(value) = self.variables.read(path, copy)
        {
            return Ok(value);
        }
        self.walk(&path.parsed)
    }

    fn holds(&mut self, (node, position): &Condition) -> Outcome<bool> {
        match node {
            Node::Comparison(test, operation) => self.comparison(*test, operation),
            Node::ShortCircuit(end, conditions) => self.short_circuit(*end, conditions),
            _ => self.value(node)?.as_bool().map_err(|actual| {
                EvalAltResult::ErrorMismatchDataType("bool".into(), actual.into(), *position).into()
            }),
        }
    }

    fn short_circuit(&mut self, end: bool, conditions: &[Condition]) -> Outcome<bool> {
        for condition in conditions {
            if self.holds(condition)? == end {
                return Ok(end);
            }
        }
        Ok(!end)
    }

    fn comparison(&mut self, test: Test, operation: &Operation<2>) -> Outcome<bool> {
        let [a, b] = &operation.operands;
        if let Some(a) = self.variables.number(a)
            && let Some(b) = self.variables.number(b)
        {
            return Ok(test(a.compare(b)));
        }
        let (mut a, mut b) = (self.value(a)?, self.value(b)?);
        match Number::of(&a).zip(Number::of(&b)) {
            Some((a, b)) => Ok(test(a.compare(b))),
            None => Ok(self.operate(operation, &mut [&mut a, &mut b])?.as_bool().unwrap_or_default()),
        }
    }

    #[inline(never)]
    fn arithmetic(&mut self, operator: Operator, operation: &Operation<2>) -> Outcome {
        let [a, b] = &operation.operands;
        let (mut a, mut b) = (self.value(a)?, self.value(b)?);
        match Number::of(&a).zip(Number::of(&b)).and_then(|(a, b)| operator.apply(a, b)) {
            Some(number) => Ok(number.boxed()),
            None => self.operate(operation, &mut [&mut a, &mut b]),
        }
    }

    fn negation(&mut self, operation: &Operation<1>) -> Outcome {
        let mut value = self.value(&operation.operands[0])?;
        let overflow =
            || EvalAltResult::ErrorArithmetic("integer overflow".into(), operation.position).into();
        match Number::of(&value) {
            Some(number) => number.negated().map(Number::boxed).ok_or_else(overflow),
            None => self.operate(operation, &mut [&mut value]),
        }
    }

    fn operate<const N: usize>(&mut self, operation: &Operation<N>, values: &mut [&mut Dynamic]) -> Outcome {
        let result = self.context().call_native_fn_raw(&operation.name, false, values);
        result.map_err(|error| placed(error, operation.position))
    }

    #[inline(never)]
    fn list(&mut self, items: &[Node]) -> Outcome {
        let mut list = Vec::with_capacity(items.len());
        for item in items {
            list.push(self.value(item)?);
        }
        Ok(Dynamic::from_array(list))
    }

    #[inline(never)]
    fn map(&mut self, blank: &rhai::Map, fields: &[(rhai::Identifier, Node)]) -> Outcome {
        let mut map = blank.clone();
        for (name, value) in fields {
            let value = self.value(value)?;
            if let Some(field) = map.get_mut(name) {
                *field = value;
            }
        }
        Ok(Dynamic::from_map(map))
    }

    /// Gives the loop's value if it breaks.
    #[inline]
    fn turn(&mut self, body: &Block, position: Position) -> Outcome<Option<Dynamic>> {
        if body.is_empty() {
            self.check_limits(position)?;
        }
        match self.block(body) {
            Ok(_) => Ok(None),
            Err(error) => match *error {
                EvalAltResult::LoopBreak(breaks, value, _) => Ok(breaks.then(|| value.flatten())),
                _ => Err(error),
            },
        }
    }

    #[inline(never)]
    fn repeat(&mut self, condition: Option<&Condition>, body: &Block, position: Position) -> Outcome {
        while condition.map_or(Ok(true), |condition| self.holds(condition))? {
            if let Some(value) = self.turn(body, position)? {
                return Ok(value);
            }
        }
        Ok(Dynamic::UNIT)
    }

    #[inline(never)]
    fn each(&mut self, For { variable, counter, items, body, position }: &For) -> Outcome {
        let items = self.value(items)?;
        let iterate = self.run.program.iterators.get_iter(items.type_id());
        let iterate = iterate.ok_or(EvalAltResult::ErrorFor(*position))?;
        self.variables
            .scope
            .extend(counter.iter().chain([variable]).map(|name| (name.clone(), Dynamic::UNIT)));
        for (index, item) in (0..).zip(iterate(items)) {
            let item = item.map_err(|error| placed(error, *position))?.flatten();
            if let Some(counter) = counter {
                set_loop_variable(&mut self.variables.scope, counter, Dynamic::from_int(index));
            }
            set_loop_variable(&mut self.variables.scope, variable, item);
            if let Some(value) = self.turn(body, *position)? {
                return Ok(value);
            }
        }
        Ok(Dynamic::UNIT)
    }
}

/// Rhai interns a string that it stores in a new variable or a field, which drops its tag.
#[inline]
pub fn as_interned(mut value: Dynamic) -> Dynamic {
    if value.is_string() {
        value.set_tag(0);
    }
    value
}

/// A closure that captured it sees each new value. It is the last variable if the item before was a constant.
fn set_loop_variable(scope: &mut Scope<'_>, name: &str, value: Dynamic) {
    if let Some(variable) = scope.get_mut(name).filter(|variable| !variable.is_shared()) {
        *variable = value;
    } else if let Some(mut shared) = scope.get(name).filter(|variable| variable.is_shared()).cloned()
        && let Some(mut variable) = shared.write_lock::<Dynamic>()
    {
        *variable = value;
    } else {
        scope.pop().push_dynamic(name, value);
    }
}
