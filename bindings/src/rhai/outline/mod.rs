//! What the source of a file tells, for `lints`.

mod copies;
mod helpers;
mod keys;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use copies::{Origin, Path, Scope};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::base::sort;
use helpers::Changes;
use rhai::{Engine, Expr, FnCallExpr, OptimizationLevel, Position, Stmt, Token};
use tree::{Link, chain, line, variable};

use super::rewrite;
use crate::lints::{Fact, lost_copy};

/// Rhai's methods that change their object. The last four also give a result.
const CHANGING: [&str; 13] = [
    "push", "append", "insert", "clear", "set", "mixin", "sort", "reverse", "truncate", "retain", "pop",
    "shift", "remove",
];

/// `is_ours` says whether a table or a global function is the API's, in a file that does not hide it itself.
pub fn facts(source: &str, is_ours: &dyn Fn(&str) -> bool) -> Vec<(u32, Fact)> {
    let (source, mut engine) = (rewrite::quoting_call(source), Engine::new_raw());
    engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(0, 0);
    let Ok(ast) = engine.compile(&*source) else { return Vec::new() };
    let mut reader = Reader {
        facts: keys::facts(&source),
        lines: source.lines().map(|line| line.chars().collect()).collect(),
        is_ours,
        own_names: ast.iter_fn_def().map(|function| function.name.to_string()).collect(),
        helpers: helpers::find(&ast),
        shared: BTreeSet::new(),
        scope: Scope::default(),
        function: String::new(),
        block: 0,
        tries: 0,
    };
    // The top level's variables outlive it.
    for statement in ast.statements() {
        reader.statement(statement, Some(""));
    }
    reader.scope = Scope::default();
    // A closure's first parameters are what it captures, so it comes after the code that holds it.
    let mut functions: Vec<_> = ast.iter_fn_def().collect();
    sort::by_key(&mut functions, |function| function.body.start_position());
    for function in functions {
        let (name, start) = (function.name.as_str(), function.body.start_position());
        let is_closure = name.starts_with("anon$");
        reader.function = name.to_owned();
        for (number, parameter) in function.params.iter().enumerate() {
            let place = format!("{}:{number}", place_at(start));
            reader.note(start, Fact::Flow(format!("{name}#{number}"), place.clone()));
            let origin = match is_closure {
                true if reader.shared.contains(parameter.as_str()) => Origin::Own,
                _ => Origin::Parameter((!is_closure).then(|| name.to_owned())),
            };
            reader.scope.declare(parameter, place, origin);
        }
        let body = tree::body(function);
        reader.result(&body, &format!("{name}()"), true);
        reader.end(0);
    }
    sort::by_key(&mut reader.facts, |(line, _)| *line);
    reader.facts
}

fn place_at(position: Position) -> String {
    format!("${}:{}", line(position), position.position().unwrap_or(0))
}

fn path_of(links: &[Link<'_>]) -> Path {
    let step = |link: &Link<'_>| match link {
        Link::Field(name, _) => Some(Some((*name).to_owned())),
        Link::Item(_) => Some(None),
        Link::Method(_) => None,
    };
    links.iter().map_while(step).collect()
}

/// Such as `world.balls`, if it is a part of a variable or of `this`.
fn text_of(expression: &Expr) -> Option<String> {
    let (root, links) = chain(expression);
    let mut text = variable(root).or(matches!(root, Expr::ThisPtr(_)).then_some("this"))?.to_owned();
    for link in links {
        match link {
            Link::Field(name, _) => text += &format!(".{name}"),
            Link::Item(index) => text += &format!("[{}]", variable(index).unwrap_or("...")),
            Link::Method(_) => return None,
        }
    }
    Some(text)
}

struct Reader<'a> {
    facts: Vec<(u32, Fact)>,
    lines: Vec<Vec<char>>,
    is_ours: &'a dyn Fn(&str) -> bool,
    /// The file's functions and imports.
    own_names: BTreeSet<String>,
    helpers: BTreeMap<String, Changes>,
    /// What any closure has captured.
    shared: BTreeSet<String>,
    scope: Scope,
    /// Empty at the top level.
    function: String,
    /// When the innermost block began.
    block: usize,
    /// Inside `try`, a call may be made only to see whether it fails.
    tries: u32,
}

impl Reader<'_> {
    fn note(&mut self, position: Position, fact: Fact) {
        self.facts.push((line(position), fact));
    }

    fn end(&mut self, depth: usize) {
        self.facts.extend(self.scope.end(depth).map(|(line, problem)| (line, Fact::Mistake(problem))));
    }

    /// A block whose last statement's value goes `to` a place, if it `is_used`.
    fn result(&mut self, statements: &[Stmt], to: &str, is_used: bool) {
        self.scope.time += 1;
        let (depth, outer) = (self.scope.depth(), std::mem::replace(&mut self.block, self.scope.time));
        for (number, statement) in (1..).zip(statements) {
            self.statement(statement, (is_used && number == statements.len()).then_some(to));
        }
        self.end(depth);
        self.block = outer;
    }

    /// `to` is nothing if its value is dropped, and empty if that goes to no place with a name.
    fn statement(&mut self, statement: &Stmt, to: Option<&str>) {
        let (place, is_used) = (to.unwrap_or_default(), to.is_some());
        match statement {
            Stmt::If(branches, _) => {
                self.value(&branches.expr, "");
                self.result(branches.body.statements(), place, is_used);
                self.result(branches.branch.statements(), place, is_used);
            }
            Stmt::Switch(switch, _) => {
                self.value(&switch.0, "");
                for case in &switch.1.expressions {
                    self.value(&case.lhs, "");
                    self.expression(&case.rhs, to);
                }
            }
            Stmt::While(control, _) | Stmt::Do(control, ..) => {
                self.scope.loops.push(self.scope.time);
                self.value(&control.expr, "");
                self.result(control.body.statements(), "", false);
                self.scope.loops.pop();
            }
            Stmt::For(each, _) => {
                let ((item, counter, control), depth) = (&**each, self.scope.depth());
                self.value(&control.expr, &place_at(item.pos));
                self.scope.loops.push(self.scope.time);
                let origin = text_of(&control.expr).map_or(Origin::Own, Origin::Item);
                self.scope.declare(&item.name, place_at(item.pos), origin);
                if let Some(counter) = counter {
                    self.scope.declare(&counter.name, String::new(), Origin::Own);
                }
                self.result(control.body.statements(), "", false);
                self.end(depth);
                self.scope.loops.pop();
            }
            Stmt::Var(declared, ..) => {
                let (name, value, _) = &**declared;
                let is_global = self.function.is_empty() && self.block == 0;
                let place = if is_global { name.name.to_string() } else { place_at(name.pos) };
                self.value(value, &place);
                self.scope.declare(&name.name, place, text_of(value).map_or(Origin::Own, Origin::Alias));
            }
            Stmt::Assignment(assignment) => {
                self.assignment(&assignment.1.lhs, &assignment.1.rhs, assignment.0.is_op_assignment())
            }
            Stmt::FnCall(call, position) => self.call(call, *position, to),
            Stmt::Block(block) => self.result(block.statements(), place, is_used),
            Stmt::TryCatch(control, _) => {
                self.tries += 1;
                self.result(control.body.statements(), "", is_used);
                self.tries -= 1;
                self.result(control.branch.statements(), "", is_used);
            }
            Stmt::Expr(expression) => self.expression(expression, to),
            Stmt::Return(Some(value), ..) => self.value(value, &format!("{}()", self.function)),
            Stmt::BreakLoop(Some(value), ..) => self.value(value, ""),
            Stmt::Import(import, _) => _ = self.own_names.insert(import.1.name.to_string()),
            Stmt::Share(names) => {
                for (name, _) in names.iter() {
                    self.scope.share(Some(&name.name));
                    self.shared.insert(name.name.to_string());
                }
            }
            _ => {}
        }
    }

    fn assignment(&mut self, target: &Expr, value: &Expr, is_arithmetic: bool) {
        let ((root, links), place) = (chain(target), self.place_of(target));
        self.value(value, if is_arithmetic { "+" } else { &place });
        if is_arithmetic {
            self.flow(target.position(), place, "+");
        }
        self.links(&links, !is_arithmetic);
        if let Some(name) = variable(root) {
            self.scope.write(name, path_of(&links), self.block, line(root.position()));
        }
    }

    /// Notes the fields of a chain, and reads its indices and arguments.
    fn links(&mut self, links: &[Link<'_>], sets_last: bool) {
        for (number, link) in (1..).zip(links) {
            match link {
                Link::Field(name, at) if sets_last && number == links.len() => {
                    self.note(*at, Fact::FieldSet((*name).to_owned()))
                }
                Link::Field(name, at) => self.note(*at, Fact::FieldUsed((*name).to_owned())),
                Link::Item(index) => self.value(index, ""),
                Link::Method(call) => {
                    for (number, argument) in call.args.iter().enumerate() {
                        self.value(argument, &format!("{}#{number}", call.name));
                    }
                }
            }
        }
    }

    /// An item goes by the name of what holds it.
    fn place_of(&mut self, expression: &Expr) -> String {
        let (root, links) = chain(expression);
        match (links.iter().rfind(|link| !matches!(link, Link::Item(_))), root) {
            (Some(Link::Field(name, _)), _) => format!(".{name}"),
            (Some(Link::Method(call)), _) => format!("{}()", call.name),
            (_, Expr::Variable(named, ..)) if named.2.is_empty() => self
                .scope
                .find(&named.1)
                .map_or_else(|| named.1.to_string(), |variable| variable.place.clone()),
            (_, Expr::Variable(named, ..)) if named.2.root() != "colors" => named.1.to_string(),
            _ => String::new(),
        }
    }

    fn flow(&mut self, position: Position, from: String, to: &str) {
        if !from.is_empty() && !to.is_empty() {
            self.note(position, Fact::Flow(from, to.to_owned()));
        }
    }

    fn value(&mut self, expression: &Expr, to: &str) {
        self.expression(expression, Some(to));
    }

    fn expression(&mut self, expression: &Expr, to: Option<&str>) {
        let (place, position) = (to.unwrap_or_default(), expression.position());
        match expression {
            Expr::IntegerConstant(..) | Expr::FloatConstant(..) => {
                let rest = self
                    .lines
                    .get(line(position) as usize - 1)
                    .and_then(|line| line.get(position.position()? - 1..));
                let digits = rest
                    .unwrap_or_default()
                    .iter()
                    .take_while(|c| c.is_ascii_alphanumeric() || "._".contains(**c));
                self.flow(position, format!("={}", String::from_iter(digits)), place);
            }
            Expr::StringConstant(text, _) => self.note(position, Fact::FieldUsed(text.to_string())),
            Expr::Array(items, _) => {
                let inside = place_at(position) + "[]";
                items.iter().for_each(|item| self.value(item, &inside));
                self.flow(position, inside, place);
            }
            Expr::InterpolatedString(parts, _) => parts.iter().for_each(|part| self.value(part, "")),
            Expr::And(parts, _) | Expr::Or(parts, _) => parts.iter().for_each(|part| self.value(part, "")),
            Expr::Coalesce(parts, _) => parts.iter().for_each(|part| self.value(part, place)),
            Expr::Map(..) => self.map(expression, place, Fact::FieldUsed),
            Expr::Stmt(block) => self.result(block.statements(), place, to.is_some()),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.call(call, position, to),
            Expr::Variable(..) | Expr::Dot(..) | Expr::Index(..) => self.path(expression, to),
            _ => {}
        }
    }

    fn map(&mut self, map: &Expr, to: &str, fact: fn(String) -> Fact) {
        let Expr::Map(fields, _) = map else { return };
        let inside = place_at(map.position()) + "[]";
        self.flow(map.position(), inside.clone(), to);
        for (name, value) in &fields.0 {
            let place = place_at(name.pos);
            self.note(name.pos, fact(name.name.to_string()));
            self.value(value, &place);
            self.flow(name.pos, place.clone(), &format!(".{}", name.name));
            self.flow(name.pos, place, &inside);
        }
    }

    fn path(&mut self, expression: &Expr, to: Option<&str>) {
        let ((root, links), place) = (chain(expression), self.place_of(expression));
        self.flow(root.position(), place, to.unwrap_or_default());
        self.links(&links, false);
        let Some(name) = variable(root) else {
            if !links.is_empty() {
                self.value(root, "");
            }
            return;
        };
        let path = path_of(&links);
        match &links[path.len()..] {
            [Link::Method(call)] if self.only_changes(call, to.is_some()) => {
                // The change is inside it, even if the path is the variable alone.
                self.scope.write(name, [path, vec![None]].concat(), self.block, line(root.position()))
            }
            _ => self.scope.read(name, path),
        }
    }

    fn only_changes(&self, call: &FnCallExpr, is_used: bool) -> bool {
        let methods = &CHANGING[..CHANGING.len() - if is_used { 4 } else { 0 }];
        let name = call.name.as_str();
        match self.own_names.contains(name) {
            true => !is_used && self.helpers.get(name) == Some(&Changes::This),
            false => methods.contains(&name),
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position, to: Option<&str>) {
        if let Some(operator) = &call.op_token {
            return self.operation(operator, &call.args, position, to.is_some());
        }
        let table = if call.namespace.is_empty() { "" } else { call.namespace.root() };
        let first = if table.is_empty() { call.name.as_str() } else { table };
        let is_ours = !self.own_names.contains(first) && (self.is_ours)(first);
        let name = match (is_ours, table) {
            (true, "") | (false, _) => call.name.to_string(),
            _ => format!("{table}.{}", call.name),
        };
        for (number, argument) in call.args.iter().enumerate() {
            if let (true, Expr::StringConstant(text, at)) = (is_ours, argument) {
                self.note(*at, Fact::Argument(name.clone(), text.to_string()));
            }
            // A function of the game's that has the name of ours takes what it likes.
            let is_mistakable = !is_ours && name == "rgb";
            self.value(argument, &if is_mistakable { String::new() } else { format!("{name}#{number}") });
        }
        if call.capture_parent_scope {
            self.scope.share(None);
        }
        match to {
            Some(to) => self.flow(position, format!("{name}()"), to),
            None if is_ours && self.tries == 0 => self.note(position, Fact::Discarded(name)),
            None if table.is_empty()
                && self.tries == 0
                && self.helpers.get(&name) == Some(&Changes::ItsResult) =>
            {
                let changed = call.args.first().and_then(text_of).unwrap_or("thing".to_owned());
                self.note(position, Fact::Mistake(lost_copy(&name, &format!("{changed} = {name}(...);"))));
            }
            None => {}
        }
    }

    fn operation(&mut self, operator: &Token, operands: &[Expr], position: Position, is_used: bool) {
        if let (Token::Plus, [map, changes @ Expr::Map(..)]) = (operator, operands) {
            self.value(map, "");
            self.map(changes, "", Fact::FieldSet);
            if !is_used && self.tries == 0 {
                let map = text_of(map).unwrap_or("map".to_owned());
                let problem = Problem::new("the result of `+` is not used, and it changes nothing itself");
                self.note(position, Fact::Mistake(problem.hint(format!("write `{map} += #{{ ... }}`"))));
            }
            return;
        }
        let is_comparison = matches!(operator, Token::EqualsTo | Token::NotEqualsTo);
        operands.iter().for_each(|operand| self.value(operand, if is_comparison { "" } else { "+" }));
    }
}
