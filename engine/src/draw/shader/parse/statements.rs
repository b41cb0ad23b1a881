//! Statements.

use naga::{Block, Expression, Handle, Statement, SwitchCase, SwitchValue};

use super::Parser;
use super::types::{BOOL, INT, Type};
use super::values::Value;
use crate::base::problem::{Problem, Result};
use crate::draw::shader::scalars::TRUE;

impl Parser {
    pub(super) fn statement(&mut self) -> Result<()> {
        match self.peek() {
            "{" => return self.scoped(Self::braces),
            "if" => return self.nested(Self::if_else),
            "switch" => return self.scoped(Self::switch),
            "while" | "for" => return self.nested(|parser| parser.scoped(Self::repeat)),
            "do" => return self.nested(Self::do_while),
            "break" | "continue" | "return" | "discard" => self.jump()?,
            "else" | "case" | "default" => return Err(self.unexpected("a statement")),
            _ => return self.simple_statement(),
        }
        self.expect(";")
    }

    fn simple_statement(&mut self) -> Result<()> {
        if self.is_declaration() {
            return self.declaration();
        }
        if self.peek() != ";" {
            self.sequence()?;
        }
        self.expect(";")
    }

    fn braces(&mut self) -> Result<()> {
        self.expect("{")?;
        while !self.accept("}") {
            self.statement()?;
        }
        Ok(())
    }

    fn inner_statement(&mut self) -> Result<Block> {
        Ok(self.block(|parser| parser.scoped(Self::statement))?.0)
    }

    /// An expression, or a new variable with its value.
    fn condition(&mut self) -> Result<Handle<Expression>> {
        let value = if self.is_declaration() {
            let (qualifiers, ty) = (self.qualifiers(), self.type_specifier()?);
            self.variable_declaration(qualifiers, &ty)?.ok_or_else(|| self.unexpected("`=`"))?
        } else {
            self.expression()?
        };
        if value.ty != BOOL {
            return Err(Problem::new(format!("a condition must be a `bool`, and this is a `{}`", value.ty)));
        }
        self.handle(&value)
    }

    fn bracketed_condition(&mut self) -> Result<Handle<Expression>> {
        self.expect("(")?;
        let condition = self.condition()?;
        self.expect(")").map(|()| condition)
    }

    fn break_unless(&mut self, condition: Handle<Expression>) {
        self.push(Statement::If {
            condition,
            accept: Block::new(),
            reject: Block::from_vec(vec![Statement::Break]),
        });
    }

    fn if_else(&mut self) -> Result<()> {
        self.take();
        let (condition, accept) = (self.bracketed_condition()?, self.inner_statement()?);
        let reject = if self.accept("else") { self.inner_statement()? } else { Block::new() };
        self.push(Statement::If { condition, accept, reject });
        Ok(())
    }

    /// `while` and `for`.
    fn repeat(&mut self) -> Result<()> {
        let (is_for, span) = (&*self.take() == "for", self.span());
        self.expect("(")?;
        if is_for {
            self.simple_statement()?;
        }
        self.body.loops += 1;
        let (mut body, ()) = self.block(|parser| {
            if !(is_for && parser.peek() == ";") {
                let condition = parser.condition()?;
                parser.break_unless(condition);
            }
            Ok(())
        })?;
        let (continuing, ()) = self.block(|parser| {
            if is_for {
                parser.expect(";")?;
                if parser.peek() != ")" {
                    parser.sequence()?;
                }
            }
            parser.expect(")")
        })?;
        body.extend_block(self.inner_statement()?);
        self.body.loops -= 1;
        self.body.function.body.push(Statement::Loop { body, continuing, break_if: None }, span);
        Ok(())
    }

    /// The condition is tested at the start of each round but the first, so that `continue` reaches it.
    fn do_while(&mut self) -> Result<()> {
        self.take();
        let (span, has_begun) = (self.span(), self.local(None, BOOL, Some(Value::zero(BOOL)))?);
        self.body.loops += 1;
        let round = self.inner_statement()?;
        self.expect("while")?;
        let (accept, ()) =
            self.block(|parser| parser.bracketed_condition().map(|goes_on| parser.break_unless(goes_on)))?;
        let (mut body, ()) = self.block(|parser| {
            let condition = parser.load(&has_begun).and_then(|value| parser.handle(&value))?;
            parser.push(Statement::If { condition, accept, reject: Block::new() });
            parser.store(&has_begun, &Value::constant(BOOL, &[TRUE]))
        })?;
        body.extend_block(round);
        self.body.loops -= 1;
        self.body
            .function
            .body
            .push(Statement::Loop { body, continuing: Block::new(), break_if: None }, span);
        self.expect(";")
    }

    fn switch(&mut self) -> Result<()> {
        self.take();
        self.expect("(")?;
        let value = self.expression()?;
        if !value.is_whole_number() {
            return Err(Problem::new(format!("`switch` needs an `int`, and this is a `{}`", value.ty)));
        }
        let (selector, mut cases) = (self.handle(&value)?, Vec::<SwitchCase>::new());
        self.expect(")")?;
        self.expect("{")?;
        self.body.switches += 1;
        while !self.accept("}") {
            let label = self.label(&value.ty)?;
            if cases.iter().any(|case| case.value == label) {
                return Err(Problem::new("this `switch` already has this case"));
            }
            let (body, ()) = self.block(|parser| {
                while !matches!(parser.peek(), "case" | "default" | "}") {
                    parser.statement()?;
                }
                Ok(())
            })?;
            cases.push(SwitchCase { value: label, body, fall_through: true });
        }
        self.body.switches -= 1;
        if !cases.iter().any(|case| case.value == SwitchValue::Default) {
            cases.push(SwitchCase { value: SwitchValue::Default, body: Block::new(), fall_through: true });
        }
        if let Some(last) = cases.last_mut() {
            last.fall_through = false;
        }
        self.push(Statement::Switch { selector, cases });
        Ok(())
    }

    fn label(&mut self, ty: &Type) -> Result<SwitchValue> {
        let mut label = SwitchValue::Default;
        if !self.accept("default") {
            self.expect("case")?;
            let bits = self.constant_integer("a case")?;
            label = if *ty == INT { SwitchValue::I32(bits as i32) } else { SwitchValue::U32(bits) };
        }
        self.expect(":").map(|()| label)
    }

    fn jump(&mut self) -> Result<()> {
        match &*self.take() {
            "break" if self.body.loops + self.body.switches > 0 => self.push(Statement::Break),
            "continue" if self.body.loops > 0 => self.push(Statement::Continue),
            "discard" => {
                self.push(Statement::Kill);
                // The rasteriser goes on running a discarded pixel, which must not hold a loop open.
                if self.body.loops > 0 {
                    self.return_zero()?;
                }
            }
            "return" => {
                let (given, ty) = (
                    if self.peek() == ";" { Value::zero(Type::Void) } else { self.expression()? },
                    self.body.result.clone(),
                );
                let given = self.fit(given, &ty).map_err(|problem| problem.within("`return`"))?;
                let value = (ty != Type::Void).then(|| self.handle(&given)).transpose()?;
                self.push(Statement::Return { value });
                self.body.has_return = true;
            }
            word => return Err(Problem::new(format!("this `{word}` is not in a loop"))),
        }
        Ok(())
    }
}
