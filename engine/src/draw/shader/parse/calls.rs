//! Calling a function.

use naga::{Expression, Statement};

use super::functions::Parameter;
use super::places::Operand;
use super::types::{Type, listed};
use super::values::Value;
use super::{Parser, built_ins, unknown};
use crate::base::problem::{Problem, Result};

pub struct Argument {
    pub value: Value,
    /// For an `out` parameter to write to.
    operand: Operand,
}

/// How many of the arguments must be converted, if they can all be.
fn conversions(parameters: &[Parameter], arguments: &[Argument]) -> Option<usize> {
    let pairs = || parameters.iter().zip(arguments.iter().map(|argument| &argument.value.ty));
    let fits = |(parameter, given): (&Parameter, &Type)| {
        (!parameter.is_in || given.fits(&parameter.ty)) && (!parameter.is_out || parameter.ty.fits(given))
    };
    (parameters.len() == arguments.len() && pairs().all(fits))
        .then(|| pairs().filter(|(parameter, given)| parameter.ty != **given).count())
}

impl Parser {
    pub(super) fn arguments(&mut self) -> Result<Vec<Argument>> {
        self.list(|parser| {
            let operand = parser.assignment()?;
            Ok(Argument { value: parser.read(&operand)?, operand })
        })
    }

    /// Of arguments or parameters, with its brackets.
    pub(super) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        if self.ahead(1) == ")" {
            self.accept("void");
        }
        let mut items = Vec::new();
        while !self.accept(")") {
            if !items.is_empty() && !self.accept(",") {
                return Err(self.unexpected("`,` or `)`"));
            }
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub(super) fn call(&mut self) -> Result<Value> {
        let (name, line) = (self.take(), self.line);
        let arguments = self.arguments()?;
        self.line = line;
        // The later of two, since the shader's own function hides the prelude's.
        let named = self.functions.iter().enumerate().rev().filter(|(_, function)| function.name == name);
        let best = named
            .filter_map(|(place, function)| Some((place, conversions(&function.parameters, &arguments)?)));
        let best = best.min_by_key(|(_, conversions)| *conversions);
        if best.is_none_or(|(_, conversions)| conversions > 0) {
            let values: Vec<_> = arguments.iter().map(|argument| argument.value.clone()).collect();
            if let Some(result) = self.built_in(&name, &values)? {
                return Ok(result);
            }
        }
        match best {
            Some((place, _)) => self.call_declared(place, arguments),
            None => Err(self.no_such_function(&name, &arguments)),
        }
    }

    fn no_such_function(&self, name: &str, arguments: &[Argument]) -> Problem {
        let declared =
            self.functions.iter().map(|function| &*function.name).filter(|name| !name.starts_with("gh"));
        let known: Vec<_> = declared.chain(built_ins::names()).collect();
        if !known.contains(&name) {
            return unknown("function", name, known).or_hint("define it above the line that uses it");
        }
        let given = listed(arguments.iter().map(|argument| &argument.value.ty));
        let problem = Problem::new(format!("`{name}` does not take `{given}`"));
        match self.functions.iter().find(|function| &*function.name == name) {
            Some(function) if !built_ins::names().any(|known| known == name) => problem.hint(format!(
                "give it `{}`",
                listed(function.parameters.iter().map(|parameter| &parameter.ty))
            )),
            _ => problem,
        }
    }

    /// An `out` argument is copied in and out, so the function never sees one variable under two names.
    fn call_declared(&mut self, place: usize, arguments: Vec<Argument>) -> Result<Value> {
        let declared = &self.functions[place];
        let (function, parameters, ty) =
            (declared.handle, declared.parameters.clone(), declared.result.clone());
        let (mut handles, mut copies) = (Vec::new(), Vec::new());
        for (Parameter { ty, is_out, .. }, Argument { value, operand }) in
            parameters.into_iter().zip(arguments)
        {
            let value = if value.ty.fits(&ty) { self.fit(value, &ty)? } else { Value::zero(ty.clone()) };
            if is_out {
                let copy = self.local(None, ty, Some(value))?;
                handles.push(copy.pointer);
                copies.push((copy, operand));
            } else {
                handles.push(self.handle(&value)?);
            }
        }
        let result = (ty != Type::Void).then(|| self.add(Expression::CallResult(function))).transpose()?;
        self.push(Statement::Call { function, arguments: handles, result });
        self.body.calls.push((function, self.line));
        for (copy, target) in copies {
            let value = self.load(&copy)?;
            self.assign(&target, value)?;
        }
        Ok(result.map_or(Value::zero(Type::Void), |result| Value::computed(ty, result)))
    }
}
