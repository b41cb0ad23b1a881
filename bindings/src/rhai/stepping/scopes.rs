//! The variables of the innermost call. Rhai keeps those of its callers out of reach.

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::probe::{Local, Scopes};
use gamehost_engine::game::{Runtime, ValueRef};
use gamehost_engine::value::Value;
use rhai::{Dynamic, Expr, Position, StmtBlock, Token};

use super::Context;
use crate::rhai::files::Files;
use crate::rhai::tokens::tokens;
use crate::rhai::view::View;
use crate::rhai::{errors, guards, kept, rewrite};

const THIS: &str = "gamehost_this";

fn naming_this(code: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (token, end) in tokens(code) {
        if matches!(token, Token::Reserved(word) if *word == "this") {
            result.extend([&code[copied..end - "this".len()], THIS]);
            copied = end;
        }
    }
    result + &code[copied..]
}

pub struct RhaiScopes<'r, 'a, 's, 'ps, 'g, 'c, 't> {
    pub context: &'r mut Context<'a, 's, 'ps, 'g, 'c, 't>,
    pub files: &'r Files,
    pub runtime: &'r Runtime,
}

impl RhaiScopes<'_, '_, '_, '_, '_, '_, '_> {
    fn read(&self, value: &Dynamic, name: &str) -> Result<Value> {
        let names = self.runtime.context.borrow().loaded.names.clone();
        Value::read_shown(View::of(value).arg(), name, &names)
    }
}

impl Scopes for RhaiScopes<'_, '_, '_, '_, '_, '_, '_> {
    fn locals(&mut self, _: usize) -> Vec<Local> {
        let mut variables: Vec<_> =
            self.context.scope().iter_raw().map(|(name, _, value)| (name, value)).collect();
        variables.extend(self.context.this_ptr().map(|this| ("this", this)));
        let local = |(name, value): (&str, &Dynamic)| Local {
            name: name.to_owned(),
            value: self
                .read(value, name)
                .unwrap_or_else(|_| Value::Code(View::of(value).arg().describe().into())),
            is_upvalue: false,
        };
        // Rhai lists the newest first.
        variables.into_iter().rev().map(local).collect()
    }

    fn eval(&mut self, _: usize, code: &str, world: Option<&ValueRef>) -> Result<Value> {
        let (context, mut known) = (&mut *self.context, self.files.known());
        let (variables, libraries) = (context.scope().len(), context.namespaces().len());
        if let Some(world) = world.filter(|_| code.contains("world") && !context.scope().contains("world")) {
            context.scope_mut().push_dynamic("world", kept(world).value.borrow().clone());
        }
        // Rhai parses `this` only inside a function.
        if let Some(this) = context.this_ptr().filter(|_| code.contains("this")).cloned() {
            context.scope_mut().push_dynamic(THIS, this);
        }
        let compiled = context.engine().compile(rewrite::rewritten(&naming_this(code)));
        let result = compiled.map_err(Into::into).and_then(|ast| {
            context.global_runtime_state_mut().lib.push(ast.shared_lib().clone());
            let block = Expr::Stmt(Box::new(StmtBlock::new(
                ast.statements().to_vec(),
                Position::NONE,
                Position::NONE,
            )));
            guards::contained(|| context.eval_expression_tree(&(&block).into()))
        });
        if result.is_err() {
            known.names.extend(context.scope().iter_raw().map(|(name, ..)| name.to_owned()));
            known.names.extend(world.map(|_| "world".to_owned()));
            known.fields =
                context.scope().iter_raw().flat_map(|(.., value)| errors::fields_in(value)).collect();
        }
        context.scope_mut().rewind(variables);
        context.global_runtime_state_mut().lib.truncate(libraries);
        match result {
            Ok(value) => self.read(&value, "the result"),
            Err(_) if self.runtime.budget.has_expired() => Err(self.runtime.budget.problem()),
            Err(error) => Err(errors::problem(error.unwrap_inner(), &known)),
        }
    }
}
