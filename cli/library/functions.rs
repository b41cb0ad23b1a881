//! A program's own closures, as functions that a script can call.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gamehost_bindings::api::{Access, ApiFunction, Args, Signature};
use gamehost_engine::base::panics;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Context;
use gamehost_engine::game::outbox;
use gamehost_engine::value::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kinds::Kind;

/// Roughly what one value takes in a program's own types.
const BYTES_A_VALUE: usize = 16;

/// A closure's parameters, as a tuple. Each is any type that serde can read.
pub trait Parameters: sealed::Parameters {}

/// A closure for [`Builder::function`](crate::Builder::function).
pub trait Function<P: Parameters>: 'static {
    /// What it returns.
    type Output: Serialize + 'static;

    #[doc(hidden)]
    fn call(&self, parameters: P) -> Self::Output;
}

/// A closure for [`Builder::effect`](crate::Builder::effect).
pub trait Effect<P: Parameters>: 'static {
    /// `()`, or a `Result` whose error is reported.
    type Output: Serialize;

    #[doc(hidden)]
    fn call(&mut self, parameters: P) -> Self::Output;
}

mod sealed {
    use super::{Kind, Reader, Result};

    pub trait Parameters: Sized + 'static {
        fn kinds() -> Vec<Kind>;
        fn read(reader: &mut Reader<'_>) -> Result<Self>;
    }
}

/// Reads a call's arguments in turn.
pub struct Reader<'a> {
    args: Args<'a>,
    first_index: i64,
    place: usize,
    values: u64,
}

impl<'a> Reader<'a> {
    fn new(context: &Context, args: Args<'a>) -> Self {
        Self { args, first_index: context.loaded.first_index, place: 0, values: 0 }
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (place, value) = (self.place, self.args.data(self.place)?);
        self.place += 1;
        let argument = self.args.get(place, |_| value.to_rust("", self.first_index))?;
        self.values += value.unshared_size();
        Ok(argument)
    }
}

macro_rules! arities {
    () => {
        arities!(@one);
    };
    ($first:ident $($rest:ident)*) => {
        arities!(@one $first $($rest)*);
        arities!($($rest)*);
    };
    (@one $($name:ident)*) => {
        impl<$($name: DeserializeOwned + 'static),*> Parameters for ($($name,)*) {}

        impl<$($name: DeserializeOwned + 'static),*> sealed::Parameters for ($($name,)*) {
            fn kinds() -> Vec<Kind> {
                vec![$(Kind::of::<$name>()),*]
            }

            fn read(_reader: &mut Reader<'_>) -> Result<Self> {
                Ok(($(_reader.next::<$name>()?,)*))
            }
        }

        #[allow(non_snake_case, reason = "each type's name serves for its value")]
        impl<Closure, Output, $($name: DeserializeOwned + 'static),*> Function<($($name,)*)> for Closure
        where
            Closure: Fn($($name),*) -> Output + 'static,
            Output: Serialize + 'static,
        {
            type Output = Output;

            fn call(&self, ($($name,)*): ($($name,)*)) -> Output {
                self($($name),*)
            }
        }

        #[allow(non_snake_case, reason = "each type's name serves for its value")]
        impl<Closure, Output, $($name: DeserializeOwned + 'static),*> Effect<($($name,)*)> for Closure
        where
            Closure: FnMut($($name),*) -> Output + 'static,
            Output: Serialize,
        {
            type Output = Output;

            fn call(&mut self, ($($name,)*): ($($name,)*)) -> Output {
                self($($name),*)
            }
        }
    };
}

// More than a function may have, so that too many get our message rather than the compiler's.
arities!(A B C D E F G H I J K L);

/// Fills in the kinds that `text` leaves out.
fn signature<P: Parameters>(text: &'static str) -> Result<Signature> {
    let refusal = |why: &str| {
        Problem::new(format!("`{text}`: {why}")).hint("write it as in `score.bonus(level, combo) -> number`")
    };
    let mut signature = Signature::parse(text).ok_or_else(|| refusal("this is not a signature"))?;
    let kinds = P::kinds();
    if kinds.len() != signature.parameters.len() {
        return Err(refusal(&format!(
            "the closure takes {} parameters, and this names {}",
            kinds.len(),
            signature.parameters.len()
        )));
    }
    let mut is_at_the_end = true;
    for (parameter, kind) in signature.parameters.iter_mut().zip(kinds).rev() {
        parameter.optional |= kind.is_optional && is_at_the_end;
        is_at_the_end = parameter.optional;
        if parameter.kind.is_empty() {
            parameter.kind = kind.name;
        }
    }
    Ok(signature)
}

pub(super) fn pure<P: Parameters, F: Function<P>>(
    text: &'static str,
    doc: &'static str,
    function: F,
) -> Result<ApiFunction> {
    let mut signature = signature::<P>(text)?;
    if TypeId::of::<F::Output>() != TypeId::of::<()>() {
        signature.returns.get_or_insert("any");
    }
    let call = move |context: &mut Context, args: Args<'_>| {
        Value::from_rust(&function.call(P::read(&mut Reader::new(context, args))?), "the result")
    };
    Ok(ApiFunction::added(signature, doc, Access::Reads, Rc::new(call)))
}

pub(super) fn effect<P: Parameters, F: Effect<P>>(
    text: &'static str,
    doc: &'static str,
    effect: F,
) -> Result<ApiFunction> {
    let signature = signature::<P>(text)?;
    if signature.returns.is_some() {
        return Err(Problem::new(format!(
            "`{text}`: an effect happens after the step, so it cannot return anything"
        ))
        .hint("answer with a message, which the game gets in `on_message`"));
    }
    let (name, effect) = (signature.name, Rc::new(RefCell::new(effect)));
    let call = move |context: &mut Context, args: Args<'_>| {
        let mut reader = Reader::new(context, args);
        // Read now, so that a wrong argument is an error at its line.
        let (parameters, effect) = (Cell::new(Some(P::read(&mut reader)?)), effect.clone());
        let deliver = move || {
            let Some(parameters) = parameters.take() else { return Ok(()) };
            let outcome =
                panics::caught(|| Value::from_rust(&effect.borrow_mut().call(parameters), "the result"));
            outcome.map(drop).map_err(|problem| problem.within(format_args!("`{name}`")))
        };
        context
            .outbox
            .send(outbox::Effect::Call(Rc::new(deliver)), reader.values as usize * BYTES_A_VALUE)
            .map(Value::from)
    };
    Ok(ApiFunction::added(signature, doc, Access::Changes, Rc::new(call)))
}
