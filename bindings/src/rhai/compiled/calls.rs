//! Calls from compiled code, with the levels, sources and errors that Rhai's have.

use rhai::{Dynamic, EvalAltResult, FnPtr, Map, NativeCallContext, Position};

use super::super::errors::CALL_DEPTH;
use super::super::library::Called;
use super::super::outcome::{Outcome, placed};
use super::frame::Frame;
use super::node::{Call, Method, Node, Target};
use super::paths::Variables;
use super::{Run, lowering};
use crate::api::MOST_ARGUMENTS;

type Values = [Dynamic; MOST_ARGUMENTS];

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn call(&mut self, call: &Call) -> Outcome {
        let (mut values, count) = (Values::default(), call.args.len());
        let later = usize::from(call.starts_with_variable);
        for (value, arg) in values.iter_mut().zip(&call.args).skip(later) {
            *value = self.value(arg)?;
        }
        self.check_limits(call.position)?;
        if let (Target::Api(called), Some(Node::Path(path))) = (&call.target, call.args.first())
            && path.steps.is_empty()
            && self.variables.read(path, |value| Some(is_worth_lending(value))) == Some(true)
            && let Some(first) = self.variables.root_mut(&path.root)
        {
            let mut args = values.each_mut();
            args[0] = first;
            return self.run.call_api(called, call, &mut args[..count]);
        }
        if call.starts_with_variable {
            values[0] = self.value(&call.args[0])?;
        }
        match &call.target {
            Target::Own(function) => {
                self.check_for_races(call, &values[..count])?;
                self.run.call_deeper(*function, None, &mut values[..count], call.position)
            }
            Target::Imported(function) => {
                self.run.call_imported(*function, &mut values[..count], call.position)
            }
            Target::Api(called) => self.run.call_api(called, call, &mut values.each_mut()[..count]),
            Target::Maths => {
                (self.context().call_native_fn_raw(&call.name, false, &mut values.each_mut()[..count]))
                    .map_err(|error| placed(error, call.position))
            }
        }
    }

    /// Rhai refuses an argument that holds a closure whose variable is in use, unless it is a variable that it can lend.
    fn check_for_races(&mut self, call: &Call, values: &[Dynamic]) -> Outcome<()> {
        if !values.iter().any(Dynamic::is_locked) {
            return Ok(());
        }
        let is_lent = matches!(&call.args[0], Node::Path(path) if path.steps.is_empty()
            && self.variables.root_mut(&path.root).is_some_and(|variable| !variable.is_shared()));
        let Some(place) = values.iter().skip(is_lent.into()).position(Dynamic::is_locked) else {
            return Ok(());
        };
        let argument = format!("argument #{} of function '{}'", place + 1, call.name);
        Err(EvalAltResult::ErrorDataRace(argument, Position::NONE).into())
    }

    #[inline(never)]
    pub fn method(&mut self, Method { object, name, function, args, position }: &Method) -> Outcome {
        let mut values = Values::default();
        for (value, arg) in values.iter_mut().zip(args) {
            match self.value(arg) {
                Ok(arg) => *value = arg,
                // An index may fail first.
                Err(_) => return self.walk(&object.parsed),
            }
        }
        let Self { run, variables } = self;
        let values = &mut values[..args.len()];
        let result = variables.write(object, |this| {
            if values.iter().any(Dynamic::is_locked) {
                return None;
            }
            let Some(function) = function else {
                return run.call_pointer(&*this.read_lock()?, values, *position);
            };
            // A map's own field comes before any function.
            let is_field = this.read_lock::<Map>().is_some_and(|fields| fields.contains_key(name.as_str()));
            (!is_field).then(|| run.call_deeper(*function, Some(this), values, *position))
        });
        result.unwrap_or_else(|| self.walk(&object.parsed))
    }
}

/// Takes the values of `args`.
pub fn curried(pointer: &FnPtr, args: &mut [Dynamic]) -> Vec<Dynamic> {
    pointer.iter_curry().cloned().chain(args.iter_mut().map(Dynamic::take)).collect()
}

fn is_worth_lending(value: &Dynamic) -> bool {
    !value.is_shared() && (value.is_array() || value.is_map())
}

impl Run<'_> {
    fn call_api(&mut self, called: &Called, call: &Call, args: &mut [&mut Dynamic]) -> Outcome {
        self.global.level += 1;
        let context = NativeCallContext::new_with_all_fields(
            self.engine,
            &call.name,
            None,
            &self.global,
            call.position,
        );
        let result = called.run(Some(context), args, false);
        self.global.level -= 1;
        result.map(Dynamic::flatten)
    }

    fn call_pointer(&mut self, pointer: &FnPtr, args: &mut [Dynamic], position: Position) -> Option<Outcome> {
        let callee = self.program.callee(&self.global, pointer, args.len())?;
        Some(self.call_deeper(callee.function, None, &mut curried(pointer, args), position))
    }

    /// The function itself enters its file.
    fn call_imported(&mut self, function: usize, args: &mut [Dynamic], position: Position) -> Outcome {
        let (global, program) = (&mut self.global, self.program);
        let file = program.units[program.functions[function].unit].ast.source();
        let source = std::mem::replace(&mut global.source, file.map(Into::into));
        let result = self.call_deeper(function, None, args, position);
        self.global.source = source;
        result
    }

    fn call_deeper(
        &mut self,
        function: usize,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Outcome {
        self.global.level += 1;
        let result = self.call(function, this, args, position);
        self.global.level -= 1;
        result
    }

    /// Takes the values of `args`.
    pub fn call(
        &mut self,
        function: usize,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Outcome {
        let (program, function) = (self.program, &self.program.functions[function]);
        let body = function.body.get_or_init(|| lowering::lower(program, function));
        let mut scope = self.scopes.pop().unwrap_or_default();
        let names = function.definition.params.iter().map(|name| name.as_str());
        scope.extend(names.zip(args.iter_mut().map(Dynamic::take)));
        let (libraries, caches) = (self.global.lib.len(), self.caches.fn_resolution_caches_len());
        let imports = self.global.num_imports();
        let is_deep = self.global.level > CALL_DEPTH;
        // At level 0, Rhai would take a `const` for one of the top level.
        self.global.scope_level += 1;
        let mut frame = Frame { run: self, variables: Variables { scope, this } };
        let result = if is_deep { frame.walk(&body.parsed) } else { frame.block(&body.block) };
        let mut scope = frame.variables.scope;
        scope.clear();
        self.scopes.push(scope);
        self.global.scope_level -= 1;
        self.global.lib.truncate(libraries);
        self.global.truncate_imports(imports);
        self.caches.rewind_fn_resolution_caches(caches);
        result.or_else(|mut error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            _ if error.is_system_exception() => {
                error.set_position(position);
                Err(error)
            }
            _ => {
                let (name, file) = (&function.definition.name, self.global.source().unwrap_or_default());
                Err(EvalAltResult::ErrorInFunctionCall(name.to_string(), file.to_owned(), error, position)
                    .into())
            }
        })
    }
}
