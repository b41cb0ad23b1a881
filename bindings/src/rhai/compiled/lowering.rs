//! From Rhai's tree to ours. Whatever is not known for sure here stays as it was parsed.

use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, BinaryExpr, Expr, FlowControl, FnCallExpr, ImmutableString, Module, OpAssignment,
    Position, RhaiFunc, Stmt, Token,
};

use super::super::library::Called;
use super::super::{comparisons, entering};
use super::node::{
    Assignment, Block, Body, Call, Condition, For, Method, Node, Operation, Path, Root, Step, Target,
    as_expression,
};
use super::numbers::{Number, Operator};
use super::{Function, Program, Unit};
use crate::api::{self, MOST_ARGUMENTS};

/// These change no argument and call no closure.
const MATHS: [&str; 15] = [
    "abs", "ceiling", "clamp", "cos", "floor", "lerp", "max", "min", "round", "sign", "sin", "sqrt",
    "to_float", "to_int", "vec2",
];

pub fn lower(program: &Program, function: &Function) -> Body {
    let mut statements = Vec::new();
    visit_statements(function, |statement| {
        statements.push(statement.clone());
        true
    });
    let locals = function.definition.params.iter().map(|name| (name.clone(), false)).collect();
    let block = Lowering { program, unit: &program.units[function.unit], locals }.block(&statements);
    Body { block, parsed: as_expression(statements) }
}

/// Says whether `visit` let it go on to the end. Rhai shows a function's statements only to a walk of an AST.
fn visit_statements(function: &Function, mut visit: impl FnMut(&Stmt) -> bool) -> bool {
    let mut alone = Module::new();
    alone.set_script_fn(function.definition.clone());
    AST::new([], alone)
        .walk(&mut |path| if let [ASTNode::Stmt(statement)] = path { visit(statement) } else { true })
}

struct Lowering<'a> {
    program: &'a Program,
    unit: &'a Unit,
    /// As the scope will have them, each with whether it is a constant.
    locals: Vec<(ImmutableString, bool)>,
}

impl Lowering<'_> {
    fn block(&mut self, statements: &[Stmt]) -> Block {
        let count = self.locals.len();
        let block = statements.iter().map(|each| (self.statement(each), each.position())).collect();
        self.locals.truncate(count);
        block
    }

    fn condition(&mut self, parsed: &Expr) -> Condition {
        (self.expression(parsed), parsed.position())
    }

    fn statement(&mut self, parsed: &Stmt) -> Node {
        let node = self.known_statement(parsed);
        if let Stmt::Var(variable, flags, _) = parsed {
            let local = (variable.0.name.clone(), flags.contains(ASTFlags::CONSTANT));
            match variable.2 {
                // It has the slot of an earlier variable of its name.
                Some(_) => self
                    .locals
                    .iter_mut()
                    .rfind(|old| old.0 == local.0)
                    .into_iter()
                    .for_each(|old| old.1 = local.1),
                None => self.locals.push(local),
            }
        }
        node.unwrap_or_else(|| Node::WalkedStatement(as_expression([parsed.clone()]).into()))
    }

    fn known_statement(&mut self, parsed: &Stmt) -> Option<Node> {
        Some(match parsed {
            Stmt::Expr(expression) => self.expression(expression),
            Stmt::FnCall(call, position) => self.call(call, *position)?,
            Stmt::Block(block) => Node::Block(self.block(block.statements())),
            Stmt::Var(variable, flags, _) if variable.2.is_none() && flags.is_empty() => {
                Node::Let(variable.0.name.as_str().into(), self.expression(&variable.1).into())
            }
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1)?,
            Stmt::If(flow, _) => {
                let (yes, no) = (self.block(flow.body.statements()), self.block(flow.branch.statements()));
                Node::If((self.condition(&flow.expr), yes, no).into())
            }
            Stmt::Switch(switch, position) => {
                let (mut chooser, mut arms) = (switch.clone(), Vec::new());
                for (number, arm) in (0..).zip(&mut chooser.1.expressions) {
                    arms.push(self.expression(&arm.rhs));
                    arm.rhs = Expr::IntegerConstant(number, Position::NONE);
                }
                Node::Switch((as_expression([Stmt::Switch(chooser, *position)]), arms).into())
            }
            Stmt::While(flow, position) => {
                let condition = (!flow.expr.is_unit()).then(|| self.condition(&flow.expr));
                Node::While((condition, self.block(flow.body.statements()), *position).into())
            }
            Stmt::For(each, _) => {
                let (variable, counter, FlowControl { expr, body, .. }) = &**each;
                let (items, count) = (self.expression(expr), self.locals.len());
                self.locals
                    .extend(counter.iter().chain([variable]).map(|variable| (variable.name.clone(), false)));
                let body = self.block(body.statements());
                self.locals.truncate(count);
                let counter = counter.as_ref().map(|counter| counter.name.as_str().into());
                let (variable, position) = (variable.name.as_str().into(), expr.start_position());
                Node::For(For { variable, counter, items, body, position }.into())
            }
            // With a flag it is a `throw`.
            Stmt::Return(Some(value), flags, position) if flags.is_empty() => {
                Node::Return(self.expression(value).into(), *position)
            }
            _ => return None,
        })
    }

    fn assignment(&mut self, parsed: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Node> {
        let operator = match parsed.get_op_assignment_info() {
            Some((.., token, _)) => Some(Operator::of(token)?),
            None => None,
        };
        let (path, None) = self.path(lhs)? else { return None };
        Some(Node::Assignment(
            Assignment::new(path, operator, parsed, self.expression(rhs), rhs.position()).into(),
        ))
    }

    fn expression(&mut self, parsed: &Expr) -> Node {
        self.known_expression(parsed).unwrap_or_else(|| Node::Walked(parsed.clone().into()))
    }

    fn expressions<'e>(&mut self, parsed: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        parsed.into_iter().map(|each| self.expression(each)).collect()
    }

    fn known_expression(&mut self, parsed: &Expr) -> Option<Node> {
        Some(match parsed {
            Expr::IntegerConstant(number, _) => Node::Number(Number::Int(*number)),
            Expr::FloatConstant(number, _) => Node::Number(Number::Float(**number)),
            Expr::DynamicConstant(..)
            | Expr::BoolConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..)
            | Expr::Unit(_) => Node::Literal(parsed.get_literal_value(None)?),
            Expr::Variable(..) | Expr::ThisPtr(_) | Expr::Dot(..) | Expr::Index(..) => match self
                .path(parsed)?
            {
                (path, None) => path.constant_number().map_or_else(|| Node::Path(path.into()), Node::Number),
                (object, Some((call, position))) => self.method(object, call, position)?,
            },
            Expr::FnCall(call, position) => self.call(call, *position)?,
            Expr::And(all, _) | Expr::Or(all, _) => Node::ShortCircuit(
                matches!(parsed, Expr::Or(..)),
                all.iter().map(|each| self.condition(each)).collect(),
            ),
            Expr::Array(items, _) => Node::List(self.expressions(items)),
            Expr::Map(map, _) => {
                let fields =
                    map.0.iter().map(|(key, value)| (key.name.as_str().into(), self.expression(value)));
                Node::Map((map.1.clone(), fields.collect()).into())
            }
            Expr::Stmt(block) => Node::Block(self.block(block.statements())),
            _ => Node::Enter(entering::entered_by(parsed)?),
        })
    }

    fn root(&self, parsed: &Expr) -> Option<Root> {
        match parsed {
            Expr::ThisPtr(_) => Some(Root::This),
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                let name = variable.1.clone();
                match self.locals.iter().rev().position(|local| local.0 == name) {
                    Some(depth) => Some(Root::Local { name, depth }),
                    None => self.program.files.constant(&name).map(Root::Constant),
                }
            }
            _ => None,
        }
    }

    /// With the method that is called on it, if one ends the chain. Rhai nests a chain to the right.
    fn path<'e>(&mut self, parsed: &'e Expr) -> Option<(Path, Option<(&'e FnCallExpr, Position)>)> {
        let (Expr::Dot(chain, ..) | Expr::Index(chain, ..)) = parsed else {
            return Some((
                Path { root: self.root(parsed)?, steps: Vec::new(), parsed: parsed.clone() },
                None,
            ));
        };
        let (root, mut steps, mut method) = (self.root(&chain.lhs)?, Vec::new(), None);
        let mut link = Some(parsed);
        while let Some(parent @ (Expr::Dot(chain, flags, _) | Expr::Index(chain, flags, _))) = link {
            // `?.` and `?[` have this flag, and an index that is itself a chain has the other.
            if flags.contains(ASTFlags::NEGATED) {
                return None;
            }
            let (step, rest) = match &chain.rhs {
                Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                    (&next.lhs, Some(&chain.rhs))
                }
                last => (last, None),
            };
            match (parent, step) {
                (Expr::Index(..), index) => {
                    steps.push(Step::Index(Some(self.expression(index)).filter(changes_nothing)?));
                }
                (_, Expr::Property(property, _)) => steps.push(Step::Field(property.2.as_str().into())),
                (_, Expr::MethodCall(call, position)) if rest.is_none() => {
                    method = Some((&**call, *position))
                }
                _ => return None,
            }
            link = rest;
        }
        Some((Path { root, steps, parsed: parsed.clone() }, method))
    }

    fn method(&mut self, object: Path, call: &FnCallExpr, position: Position) -> Option<Node> {
        let is_pointer = call.name == "call" && call.args.len() <= MOST_ARGUMENTS;
        let function = if is_pointer { None } else { Some(self.own_function(call)?) };
        if self.namesakes(call).any(|function| function.definition.this_type.is_some()) {
            return None;
        }
        let args = Some(self.expressions(&call.args)).filter(|args| args.iter().all(changes_nothing))?;
        Some(Node::Method(Method { object, name: call.name.clone(), function, args, position }.into()))
    }

    fn own_function(&self, call: &FnCallExpr) -> Option<usize> {
        let can_be_one = !call.hashes.is_native_only() && call.args.len() <= MOST_ARGUMENTS;
        self.program.find(self.unit.ast.shared_lib(), &call.name, call.args.len()).filter(|_| can_be_one)
    }

    /// Of any file, since a function also sees those of its callers.
    fn namesakes(&self, call: &FnCallExpr) -> impl Iterator<Item = &Function> {
        self.program.functions.iter().filter(|function| function.definition.name == call.name)
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) -> Option<Node> {
        if let Some(token) = &call.op_token {
            return self.operation(call, token, position);
        }
        if call.capture_parent_scope || call.args.len() > MOST_ARGUMENTS {
            return None;
        }
        let target = match &call.namespace.path[..] {
            [] => match self.own_function(call) {
                Some(function) => Target::Own(function),
                None if MATHS.contains(&&*call.name) && self.namesakes(call).next().is_none() => {
                    Target::Maths
                }
                None => return None,
            },
            [module] => self.qualified(&module.name, call)?,
            _ => return None,
        };
        let starts_with_variable = matches!(call.args.first(), Some(Expr::Variable(..) | Expr::ThisPtr(_)));
        let (name, args) = (call.name.clone(), self.expressions(&call.args));
        // Only the walker can spare these a copy of that variable.
        let is_left = match (&target, args.first()) {
            (Target::Own(function), _) => visit_statements(&self.program.functions[*function], |_| false),
            (Target::Api(_), Some(Node::Path(path))) if let Root::Local { depth, .. } = path.root => {
                self.locals[self.locals.len() - 1 - depth].1
            }
            _ => false,
        };
        if starts_with_variable && is_left {
            return None;
        }
        Some(Node::Call(Call { target, name, args, starts_with_variable, position }.into()))
    }

    fn qualified(&self, alias: &str, call: &FnCallExpr) -> Option<Target> {
        let Program { units, api, is_test, places, iterators, .. } = self.program;
        let imported = |unit: &Unit| {
            unit.module.iter_sub_modules().find(|(name, _)| *name == alias).map(|(_, module)| module.clone())
        };
        if let Some(module) = imported(self.unit) {
            let mut global = iterators.clone();
            global.push_import(alias, module);
            let (function, _) = global.get_qualified_fn(call.hashes.native(), false)?;
            let RhaiFunc::Script { fn_def, .. } = &*function else { return None };
            return Some(Target::Imported(*places.get(&Rc::as_ptr(fn_def))?));
        }
        if units.iter().any(|unit| imported(unit).is_some()) {
            return None;
        }
        let function =
            api.available(*is_test).find(|function| function.split_name() == (alias, &call.name))?;
        let is_registered = alias != api::METHODS
            && !matches!(function.body, api::Body::LuaOnly)
            && call.args.len() <= function.parameters.len() + 1;
        is_registered.then(|| Target::Api(Called::new(function)))
    }

    fn operation(&mut self, call: &FnCallExpr, token: &Token, position: Position) -> Option<Node> {
        Some(match (call.args.len(), token) {
            (1, Token::Minus | Token::UnaryMinus) => Node::Negation(self.operands(call, position)),
            (1, Token::Bang) => Node::Not(self.operands(call, position)),
            (2, Token::Custom(_)) => {
                Node::Comparison(comparisons::test_of(&call.name)?, self.operands(call, position))
            }
            (2, _) => Node::Arithmetic(Operator::of(token)?, self.operands(call, position)),
            _ => return None,
        })
    }

    fn operands<const N: usize>(&mut self, call: &FnCallExpr, position: Position) -> Box<Operation<N>> {
        let operands = std::array::from_fn(|place| self.expression(&call.args[place]));
        Box::new(Operation { name: call.name.clone(), operands, position })
    }
}

fn changes_nothing(node: &Node) -> bool {
    match node {
        Node::Number(_) | Node::Literal(_) | Node::Path(_) => true,
        Node::Arithmetic(_, operation) => operation.operands.iter().all(changes_nothing),
        Node::Negation(operation) => operation.operands.iter().all(changes_nothing),
        Node::Call(call) => matches!(call.target, Target::Maths) && call.args.iter().all(changes_nothing),
        _ => false,
    }
}
