//! The prototypes and definitions of functions.

use std::rc::Rc;

use naga::{
    AddressSpace, Expression, Function, FunctionArgument, FunctionResult, Handle, Span, Statement, TypeInner,
};

use super::declarations::{check_complete, constant_lock};
use super::places::Place;
use super::types::Type;
use super::values::Value;
use super::{Body, Parser, Symbol};
use crate::base::problem::{Problem, Result};

#[derive(Clone)]
pub struct Parameter {
    pub ty: Type,
    pub is_in: bool,
    pub is_out: bool,
    is_const: bool,
    name: Option<Rc<str>>,
}

pub struct Declared {
    pub name: Rc<str>,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub handle: Handle<Function>,
    /// 0 for the prelude's.
    pub line: u32,
    /// What it calls and on which lines, once it is defined.
    pub calls: Option<Vec<(Handle<Function>, u32)>>,
}

impl Parser {
    /// From its name on.
    pub(super) fn function(&mut self, result: Type) -> Result<()> {
        let name = self.name()?;
        if result != Type::Void {
            check_complete(&result)?;
        }
        let (line, parameters) = (self.line, self.list(Self::parameter)?);
        let place = self.declared(name.clone(), line, &parameters, &result)?;
        if self.peek() != "{" || !self.is_at_top_level() {
            return self.expect(";");
        }
        if self.functions[place].calls.is_some() {
            return Err(Problem::new(format!("`{name}` is already defined for these types")));
        }
        let outer = std::mem::replace(&mut self.body, Body { result, ..Body::default() });
        self.scoped(|parser| {
            parameters.into_iter().try_for_each(|parameter| parser.receive(parameter))?;
            parser.statement()
        })?;
        if self.body.result != Type::Void && !self.body.has_return {
            self.line = line;
            return Err(Problem::new(format!("`{name}` never returns its `{}`", self.body.result)));
        }
        self.define(place)?;
        self.body = outer;
        Ok(())
    }

    fn parameter(&mut self) -> Result<Parameter> {
        let (qualifiers, base) = (self.qualifiers(), self.type_specifier()?);
        let name = self.is_name().then(|| self.take());
        let (ty, is_out) = (self.with_length(base)?, qualifiers.is_out);
        check_complete(&ty)?;
        Ok(Parameter { ty, is_in: qualifiers.is_in || !is_out, is_out, is_const: qualifiers.is_const, name })
    }

    /// Its place among the functions, where a prototype may already have put it.
    fn declared(
        &mut self,
        name: Rc<str>,
        line: u32,
        parameters: &[Parameter],
        result: &Type,
    ) -> Result<usize> {
        let is_same = |other: &Declared| {
            other.name == name
                && (other.line == 0) == (line == 0)
                && other.parameters.iter().map(|one| &one.ty).eq(parameters.iter().map(|one| &one.ty))
        };
        let Some(place) = self.functions.iter().position(is_same) else {
            let handle = self.module.functions.append(Function::default(), super::span_of(line));
            let (parameters, result) = (parameters.to_vec(), result.clone());
            self.functions.push(Declared { name, parameters, result, handle, line, calls: None });
            return Ok(handle.index());
        };
        let earlier = &self.functions[place];
        let are_alike = earlier.parameters.iter().zip(parameters).all(|(a, b)| a.is_out == b.is_out);
        if !are_alike || earlier.result != *result {
            return Err(Problem::new(format!("`{name}` is declared another way on line {}", earlier.line)));
        }
        Ok(place)
    }

    fn receive(&mut self, Parameter { ty, is_out, is_const, name, .. }: Parameter) -> Result<()> {
        let mut handle = ty.handle(&mut self.module.types);
        if is_out {
            let inner = TypeInner::Pointer { base: handle, space: AddressSpace::Function };
            handle = self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED);
        }
        let arguments = &mut self.body.function.arguments;
        arguments.push(FunctionArgument {
            name: name.as_deref().map(str::to_owned),
            ty: handle,
            binding: None,
        });
        let (Some(name), place) = (name, arguments.len() as u32 - 1) else { return Ok(()) };
        let given = self.add(Expression::FunctionArgument(place))?;
        let place = if is_out {
            Place { pointer: given, ty, swizzle: None, lock: None }
        } else {
            self.local(Some(&name), ty.clone(), Some(Value::computed(ty, given)))?
        };
        let lock = is_const.then(|| constant_lock(&name));
        self.declare(name, Symbol::Local(Place { lock, ..place }))
    }

    /// Makes what has been written the function at `place`.
    pub(super) fn define(&mut self, place: usize) -> Result<()> {
        if !matches!(self.body.function.body.last(), Some(Statement::Return { .. })) {
            self.return_zero()?;
        }
        let (Body { function, result, calls, .. }, declared) =
            (std::mem::take(&mut self.body), &mut self.functions[place]);
        let result = (result != Type::Void)
            .then(|| FunctionResult { ty: result.handle(&mut self.module.types), binding: None });
        self.module.functions[declared.handle] =
            Function { name: Some(declared.name.to_string()), result, ..function };
        declared.calls = Some(calls);
        Ok(())
    }

    pub(super) fn return_zero(&mut self) -> Result<()> {
        let zero = Value::zero(self.body.result.clone());
        let value = (zero.ty != Type::Void).then(|| self.handle(&zero)).transpose()?;
        self.push(Statement::Return { value });
        Ok(())
    }
}
