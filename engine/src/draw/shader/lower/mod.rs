//! From naga's module to a `Program`: every call is written out, and every vector split into scalars.
//!
//! This file has variables and control flow. A variable's register is read only where its value is not known from the
//! last store, so straight code never touches one.

mod expressions;
mod functions;

use naga::valid::FunctionInfo;
use naga::{Block, Expression, Function, Handle, Span, Statement, SwitchCase, SwitchValue};
use rustc_hash::FxHashMap;

use super::dialect::Parsed;
use super::guard;
use super::parse::line_of;
use super::program::{ALL, Builder, NONE, Op, Origin, Program, Register};
use super::scalars::{self, unsupported};
use super::uniforms::Uniform;
use crate::base::limits::{SHADER_OPERATIONS, SHADER_WORK};
use crate::base::problem::{Problem, Result};

/// One of several lists of registers: the only one, or the one that `index` picks.
#[derive(Clone)]
struct Place {
    choices: Vec<Vec<Register>>,
    index: Option<Register>,
}

#[derive(Clone)]
enum Value {
    Data(Vec<Register>),
    Pointer(Place),
}

#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Break,
    Continue,
    Return,
}

/// Where a jump goes.
struct Exit {
    jump: Jump,
    /// A variable: the mask of the pixels that have taken it.
    taken: Register,
    uses: usize,
}

/// A function that is being written out.
struct Call<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    arguments: Vec<Value>,
    locals: Vec<Vec<Register>>,
    values: FxHashMap<Handle<Expression>, Value>,
    /// Innermost last. The first is the function's own.
    exits: Vec<Exit>,
    result: Vec<Register>,
    mask_at_start: Register,
    /// By a `return` that every pixel reaches, which needs no jump.
    has_ended: bool,
}

impl Call<'_> {
    fn jumps(&self) -> usize {
        self.exits.iter().map(|exit| exit.uses).sum()
    }
}

/// What was known of the variables at some point, and how many stores there had been.
struct Knowledge(FxHashMap<Register, Register>, usize);

struct Lowering<'a> {
    parsed: &'a Parsed<'a>,
    code: Builder,
    globals: Vec<Vec<Register>>,
    /// The pixels that run the code being written.
    mask: Register,
    /// What variables hold, for those pixels.
    known: FxHashMap<Register, Register>,
    stored: Vec<Register>,
    discarded: Register,
    /// For errors.
    span: Span,
}

pub fn program(parsed: &Parsed<'_>, uniforms: &[Uniform]) -> Result<Program> {
    let mut code = Builder::new();
    let discarded = code.register(Origin::Variable);
    let (globals, known, stored, span) = Default::default();
    let mut lowering = Lowering { parsed, code, globals, mask: ALL, known, stored, discarded, span };
    match lowering.main(uniforms) {
        Ok((inputs, pixel, runaway)) => Ok(lowering.code.finish(&inputs, pixel, runaway)),
        Err(problem) => Err(parsed.source.blame(lowering.span, problem)),
    }
}

impl<'a> Lowering<'a> {
    /// Gives the inputs, the pixel, and the mask of runaways.
    fn main(&mut self, uniforms: &[Uniform]) -> Result<(Vec<Register>, Register, Register)> {
        let (parsed, module) = (self.parsed, &self.parsed.module);
        let inputs = ["ghTint", "ghPlace", "ghScreen"].map(|name| parsed.global(name));
        self.write(self.discarded, NONE);
        for (handle, global) in module.global_variables.iter() {
            self.span = module.global_variables.get_span(handle);
            if let Some(uniform) = uniforms.iter().find(|uniform| uniform.global == handle) {
                self.globals.push(
                    uniform.words.clone().map(|word| self.code.register(Origin::Uniform(word))).collect(),
                );
                continue;
            }
            let variables = self.variables(scalars::count(module, global.ty)?)?;
            let first =
                global.init.map(|init| scalars::constant(module, init)).transpose()?.unwrap_or_default();
            for (place, variable) in variables.iter().enumerate().filter(|_| !inputs.contains(&handle)) {
                let value = self.code.constant(first.get(place).copied().unwrap_or(0));
                self.write(*variable, value);
            }
            self.globals.push(variables);
        }
        self.call(parsed.run(), Vec::new())?;
        let [color, work] =
            ["ghColor", "ghWork"].map(|name| self.globals[parsed.global(name).index()].clone());
        let [r, g, b, a, work, discarded] = [color[0], color[1], color[2], color[3], work[0], self.discarded]
            .map(|variable| self.read(variable));
        let rgb = self.code.compute(Op::Pack, &[r, g, b]);
        let mut pixel = self.code.compute(Op::PackAlpha, &[rgb, a]);
        let mut runaway = NONE;
        if work != NONE {
            let [limit, magenta] = [SHADER_WORK as u32, super::RUNAWAY].map(|bits| self.code.constant(bits));
            runaway = self.code.compute(Op::IntLess, &[limit, work]);
            pixel = self.code.compute(Op::Select, &[runaway, magenta, pixel]);
        }
        let inputs = inputs.iter().flat_map(|input| &self.globals[input.index()]).copied().collect();
        Ok((inputs, self.code.compute(Op::AndNot, &[pixel, discarded]), runaway))
    }

    fn check_size(&self) -> Result<()> {
        // An operation on vectors is several instructions.
        if self.code.size > SHADER_OPERATIONS * 4 { Err(guard::too_long()) } else { Ok(()) }
    }

    fn variables(&mut self, count: usize) -> Result<Vec<Register>> {
        self.check_size()?;
        Ok((0..count).map(|_| self.code.register(Origin::Variable)).collect())
    }

    fn read(&mut self, register: Register) -> Register {
        if self.code.origin(register) != Origin::Variable {
            return register;
        }
        *self.known.entry(register).or_insert_with(|| self.code.compute(Op::Copy, &[register]))
    }

    fn write(&mut self, variable: Register, value: Register) {
        if self.mask == ALL {
            self.code.emit(Op::Copy, variable, &[value]);
        } else {
            self.code.emit(Op::Store, variable, &[self.mask, value]);
        }
        self.known.insert(variable, value);
        self.stored.push(variable);
    }

    fn load(&mut self, place: &Place) -> Vec<Register> {
        let parts = 0..place.choices[0].len();
        match place.index {
            None => parts.map(|part| self.read(place.choices[0][part])).collect(),
            Some(index) => parts
                .map(|part| self.code.pick(index, place.choices.iter().map(|choice| choice[part]).collect()))
                .collect(),
        }
    }

    fn store(&mut self, place: &Place, values: &[Register]) {
        let Some(index) = place.index else {
            for (variable, value) in place.choices[0].iter().zip(values) {
                self.write(*variable, *value);
            }
            return;
        };
        for (number, choice) in (0..).zip(&place.choices) {
            let number = self.code.constant(number);
            let is_chosen = self.code.compute(Op::IntEqual, &[index, number]);
            let mask = self.code.compute(Op::And, &[self.mask, is_chosen]);
            for (variable, value) in choice.iter().zip(values) {
                self.code.emit(Op::Store, *variable, &[mask, *value]);
                self.known.remove(variable);
                self.stored.push(*variable);
            }
        }
    }

    fn knowledge(&self) -> Knowledge {
        Knowledge(self.known.clone(), self.stored.len())
    }

    /// Where pixels that went different ways meet again, only what none of them changed is known.
    fn rejoin(&mut self, Knowledge(mut known, stores): Knowledge) {
        for variable in &self.stored[stores..] {
            known.remove(variable);
        }
        self.known = known;
    }

    fn open_exit(&mut self, call: &mut Call<'a>, jump: Jump) {
        let taken = self.code.register(Origin::Variable);
        self.code.emit(Op::Copy, taken, &[NONE]);
        call.exits.push(Exit { jump, taken, uses: 0 });
    }

    /// The pixels of `mask` that have not jumped away.
    fn remaining(&mut self, call: &Call<'a>, mask: Register) -> Register {
        let used = call.exits.iter().filter(|exit| exit.uses > 0);
        used.fold(mask, |mask, exit| self.code.compute(Op::AndNot, &[mask, exit.taken]))
    }

    fn jump(&mut self, call: &mut Call<'a>, jump: Jump) {
        if let Some(exit) = call.exits.iter_mut().rfind(|exit| exit.jump == jump) {
            exit.uses += 1;
            self.code.emit(Op::Store, exit.taken, &[self.mask, ALL]);
        }
    }

    fn call(&mut self, handle: Handle<Function>, arguments: Vec<Value>) -> Result<Vec<Register>> {
        let (module, mask) = (&self.parsed.module, self.mask);
        let function = &module.functions[handle];
        if let [Value::Data(unit), Value::Data(uv)] = &arguments[..]
            && function.name.as_deref() == Some("ghFetch")
        {
            let pixel = self.code.compute(Op::Sample, &[unit[0], uv[0], uv[1]]);
            return Ok([16, 8, 0, 24].map(|shift| self.code.compute(Op::Channel(shift), &[pixel])).to_vec());
        }
        let result = function.result.as_ref().map_or(Ok(0), |result| scalars::count(module, result.ty))?;
        let (info, result, (locals, values, exits)) =
            (&self.parsed.info[handle], self.variables(result)?, Default::default());
        let mut call = Call {
            function,
            info,
            arguments,
            locals,
            values,
            exits,
            result,
            mask_at_start: mask,
            has_ended: false,
        };
        for (_, local) in function.local_variables.iter() {
            let variables = self.variables(scalars::count(module, local.ty)?)?;
            let first = match local.init {
                Some(init) => self.data(&mut call, init)?,
                None => vec![NONE; variables.len()],
            };
            self.store(&Place { choices: vec![variables.clone()], index: None }, &first);
            call.locals.push(variables);
        }
        for variable in call.result.clone() {
            self.write(variable, NONE);
        }
        let before = self.knowledge();
        self.open_exit(&mut call, Jump::Return);
        self.block(&mut call, &function.body)?;
        self.mask = mask;
        if call.jumps() > 0 {
            self.rejoin(before);
        }
        Ok(call.result.iter().map(|register| self.read(*register)).collect())
    }

    fn block(&mut self, call: &mut Call<'a>, block: &'a Block) -> Result<()> {
        let (mask, mut skips) = (self.mask, 0);
        for (place, (statement, span)) in block.span_iter().enumerate() {
            self.note(*span);
            self.check_size()?;
            let jumps = call.jumps();
            self.statement(call, statement, *span)?;
            if call.has_ended
                || matches!(statement, Statement::Break | Statement::Continue | Statement::Return { .. })
            {
                break;
            }
            if call.jumps() > jumps && place + 1 < block.len() {
                self.mask = self.remaining(call, mask);
                self.code.emit(Op::If(0), NONE, &[self.mask]);
                skips += 1;
            }
        }
        for _ in 0..skips {
            self.code.emit(Op::End, NONE, &[]);
        }
        self.mask = mask;
        Ok(())
    }

    fn note(&mut self, span: Span) {
        if span.is_defined() {
            self.span = span;
        }
    }

    /// `block`, for the pixels of `mask` alone.
    fn branch(&mut self, call: &mut Call<'a>, mask: Register, block: &'a Block) -> Result<()> {
        if block.is_empty() {
            return Ok(());
        }
        // Its own register, so that a `return` in here is never taken for one that every pixel reaches.
        let mask = self.code.compute(Op::Copy, &[mask]);
        let (outer, before) = (std::mem::replace(&mut self.mask, mask), self.knowledge());
        self.code.emit(Op::If(0), NONE, &[mask]);
        self.block(call, block)?;
        self.code.emit(Op::End, NONE, &[]);
        self.mask = outer;
        self.rejoin(before);
        Ok(())
    }

    fn statement(&mut self, call: &mut Call<'a>, statement: &'a Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Emit(range) => {
                for handle in range.clone() {
                    self.note(call.function.expressions.get_span(handle));
                    self.check_size()?;
                    let value = self.evaluate(call, handle)?;
                    call.values.insert(handle, value);
                }
            }
            Statement::If { condition, accept, reject } => {
                let condition = self.data(call, *condition)?[0];
                for (op, block) in [(Op::And, accept), (Op::AndNot, reject)] {
                    let mask = self.code.compute(op, &[self.mask, condition]);
                    self.branch(call, mask, block)?;
                }
            }
            Statement::Switch { selector, cases } => {
                let selector = self.data(call, *selector)?[0];
                self.switch(call, selector, cases)?;
            }
            Statement::Loop { body, continuing, break_if: None } => {
                self.repeat(call, body, continuing, span)?
            }
            Statement::Break => self.jump(call, Jump::Break),
            Statement::Continue => self.jump(call, Jump::Continue),
            Statement::Return { value } => {
                let value = value.map(|value| self.data(call, value)).transpose()?.unwrap_or_default();
                self.store(&Place { choices: vec![call.result.clone()], index: None }, &value);
                call.has_ended = self.mask == call.mask_at_start;
                if !call.has_ended {
                    self.jump(call, Jump::Return);
                }
            }
            Statement::Kill => self.write(self.discarded, ALL),
            Statement::Store { pointer, value } => {
                let (place, value) = (self.pointer(call, *pointer)?, self.data(call, *value)?);
                self.store(&place, &value);
            }
            Statement::Call { function, arguments, result } => {
                let arguments =
                    arguments.iter().map(|argument| self.value(call, *argument)).collect::<Result<_>>()?;
                let value = Value::Data(self.call(*function, arguments)?);
                call.values.extend(result.map(|result| (result, value)));
            }
            _ => return Err(unsupported("this statement")),
        }
        Ok(())
    }

    fn switch(&mut self, call: &mut Call<'a>, selector: Register, cases: &'a [SwitchCase]) -> Result<()> {
        let mut matches = |case: &SwitchCase| {
            let bits = match case.value {
                SwitchValue::I32(number) => number as u32,
                SwitchValue::U32(number) => number,
                SwitchValue::Default => return None,
            };
            let number = self.code.constant(bits);
            Some(self.code.compute(Op::IntEqual, &[selector, number]))
        };
        let matching: Vec<_> = cases.iter().map(&mut matches).collect();
        let others =
            matching.iter().flatten().fold(ALL, |rest, taken| self.code.compute(Op::AndNot, &[rest, *taken]));
        self.open_exit(call, Jump::Break);
        let mut falling = NONE;
        for (case, matching) in cases.iter().zip(matching) {
            let entering = self.code.compute(Op::Or, &[falling, matching.unwrap_or(others)]);
            let mask = self.code.compute(Op::And, &[self.mask, entering]);
            let mask = self.remaining(call, mask);
            self.branch(call, mask, &case.body)?;
            falling = if case.fall_through { entering } else { NONE };
        }
        call.exits.pop();
        Ok(())
    }

    fn repeat(
        &mut self,
        call: &mut Call<'a>,
        body: &'a Block,
        continuing: &'a Block,
        span: Span,
    ) -> Result<()> {
        let (outer, before) = (self.mask, self.knowledge());
        let running = self.code.register(Origin::Variable);
        self.code.emit(Op::Copy, running, &[outer]);
        self.open_exit(call, Jump::Break);
        self.code.emit(Op::Loop(line_of(span).unwrap_or(1)), NONE, &[]);
        self.known.clear();
        self.open_exit(call, Jump::Continue);
        self.mask = self.code.compute(Op::Copy, &[running]);
        self.block(call, body)?;
        call.exits.pop();
        self.known.clear();
        self.mask = self.remaining(call, self.mask);
        self.block(call, continuing)?;
        self.code.emit(Op::Copy, running, &[self.mask]);
        self.code.emit(Op::Repeat(0), NONE, &[self.mask]);
        call.exits.pop();
        self.mask = outer;
        self.rejoin(before);
        Ok(())
    }

    fn value(&mut self, call: &mut Call<'a>, handle: Handle<Expression>) -> Result<Value> {
        // Constants, arguments and variables are not emitted.
        match call.values.get(&handle) {
            Some(value) => Ok(value.clone()),
            None => self.evaluate(call, handle),
        }
    }

    fn data(&mut self, call: &mut Call<'a>, handle: Handle<Expression>) -> Result<Vec<Register>> {
        match self.value(call, handle)? {
            Value::Data(registers) => Ok(registers),
            Value::Pointer(_) => Err(misplaced()),
        }
    }

    fn pointer(&mut self, call: &mut Call<'a>, handle: Handle<Expression>) -> Result<Place> {
        match self.value(call, handle)? {
            Value::Pointer(place) => Ok(place),
            Value::Data(_) => Err(misplaced()),
        }
    }
}

fn misplaced() -> Problem {
    unsupported("this use of a variable")
}
