//! The description of one script function. Both languages, the reference, the editor stubs and the
//! "did you mean" hints are made from these.

use std::ops::Deref;
use std::rc::Rc;

use gamehost_engine::base::panics;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::{Context, Phase};
use gamehost_engine::value::{Arg, Value};

use super::args::Args;
use super::signature::{Parameter, Signature};

/// What a function does to the game, which decides where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Anywhere.
    Reads,
    /// Only in `init`, a step, `on_reload` and `on_quit`.
    Changes,
    /// Only in `draw` and `post_draw`.
    Draws,
    /// Where `Changes` is, and in `draw` on a stream of its own.
    Random,
    /// Only in a test file.
    Tests,
}

const TOO_MANY: &str = "too many arguments";

pub type Call = fn(&mut Context, Args<'_>) -> Result<Value>;

pub type Closure = dyn Fn(&mut Context, Args<'_>) -> Result<Value>;

#[derive(Clone)]
pub enum Body {
    /// Written once, for both languages.
    Shared(Call),
    /// The same, from an embedding program.
    Added(Rc<Closure>),
    /// Written for each language, because it takes a callback or must keep the VM's own tables.
    PerLanguage,
    /// Rhai has it built in, or does not need it.
    LuaOnly,
}

#[derive(Clone)]
pub struct ApiFunction {
    signature: Signature,
    /// What an embedding program says of its own function. Ours are described in `bindings/reference/`.
    pub doc: &'static str,
    pub access: Access,
    pub body: Body,
    /// The result depends only on the arguments and the game's files, so a binding may keep it.
    pub cached: bool,
    /// The result is a script's own value, in which a table that appears twice is one table.
    pub keeps_identity: bool,
    /// Lua gets these fields of a result that is a map, as several results.
    pub spread: &'static [&'static str],
    /// It draws nothing, and is kept to drawing because a step must be the same on every machine.
    differs_by_machine: bool,
}

impl Deref for ApiFunction {
    type Target = Signature;

    #[inline(always)]
    fn deref(&self) -> &Signature {
        &self.signature
    }
}

impl ApiFunction {
    fn new(signature: &'static str, access: Access, body: Body) -> Self {
        let signature = Signature::parse(signature).expect("our own signatures are well formed");
        Self {
            signature,
            doc: "",
            access,
            body,
            cached: false,
            keeps_identity: false,
            spread: &[],
            differs_by_machine: false,
        }
    }

    /// One that an embedding program adds.
    pub fn added(signature: Signature, doc: &'static str, access: Access, call: Rc<Closure>) -> Self {
        Self {
            signature,
            doc,
            access,
            body: Body::Added(call),
            cached: false,
            keeps_identity: false,
            spread: &[],
            differs_by_machine: false,
        }
    }

    pub fn reads(signature: &'static str, call: Call) -> Self {
        Self::new(signature, Access::Reads, Body::Shared(call))
    }

    pub fn changes(signature: &'static str, call: Call) -> Self {
        Self::new(signature, Access::Changes, Body::Shared(call))
    }

    pub fn draws(signature: &'static str, call: Call) -> Self {
        Self::new(signature, Access::Draws, Body::Shared(call))
    }

    pub fn random(signature: &'static str, call: Call) -> Self {
        Self::new(signature, Access::Random, Body::Shared(call))
    }

    pub fn tests(signature: &'static str, call: Call) -> Self {
        Self::new(signature, Access::Tests, Body::Shared(call))
    }

    pub fn per_language(signature: &'static str) -> Self {
        Self::new(signature, Access::Reads, Body::PerLanguage)
    }

    pub fn lua_only(signature: &'static str) -> Self {
        Self::new(signature, Access::Reads, Body::LuaOnly)
    }

    #[must_use]
    pub fn with_access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    #[must_use]
    pub fn cached(self) -> Self {
        Self { cached: true, ..self }
    }

    #[must_use]
    pub fn keeping_identity(self) -> Self {
        Self { keeps_identity: true, ..self }
    }

    #[must_use]
    pub fn spreading(self, spread: &'static [&'static str]) -> Self {
        Self { spread, ..self }
    }

    #[must_use]
    pub fn differing_by_machine(self) -> Self {
        Self { differs_by_machine: true, ..self }
    }

    /// Whether a call is pointless without its result. A callback may do the work, reading a file early loads it, and
    /// asking for an input checks its name.
    pub fn only_gives_a_result(&self) -> bool {
        let has_use = |parameter: &Parameter| {
            parameter.kind == "function"
                || matches!((parameter.name, parameter.kind), ("path" | "name", "string"))
        };
        self.access == Access::Reads && self.returns.is_some() && !self.parameters.iter().any(has_use)
    }

    #[inline(always)]
    pub fn check_phase(&self, phase: Phase) -> Result<()> {
        let allowed = match self.access {
            Access::Reads | Access::Tests => true,
            Access::Changes => phase == Phase::Update,
            Access::Draws => phase == Phase::Draw,
            Access::Random => matches!(phase, Phase::Update | Phase::Draw),
        };
        if allowed { Ok(()) } else { Err(self.misplaced(phase)) }
    }

    /// Runs a shared function. Arguments beyond its parameters may be cut to one.
    #[inline(always)]
    pub fn call(&self, context: &mut Context, values: &[Arg<'_>]) -> Result<Value> {
        self.check_phase(context.phase)?;
        let args = Args { function: &self.signature, values };
        // A panic must not unwind through a VM. The step that it spoils is dropped, and its state with it.
        let result = panics::caught(|| match &self.body {
            Body::Shared(call) if values.len() <= self.parameters.len() => call(context, args),
            Body::Added(call) if values.len() <= self.parameters.len() => call(context, args),
            _ => Err(Problem::new(TOO_MANY)),
        });
        match result {
            Ok(value) if self.access == Access::Changes => context.outbox.check_count().and(Ok(value)),
            Ok(value) => Ok(value),
            Err(problem) => Err(self.explain(problem)),
        }
    }

    #[cold]
    pub fn too_many_arguments(&self) -> Problem {
        self.explain(Problem::new(TOO_MANY).hint(format!("call it as `{}`", self.usage())))
    }

    /// Names this function in `problem`, and shows how to call it if there is no better hint.
    #[cold]
    pub fn explain(&self, problem: Problem) -> Problem {
        let problem = problem.within(format_args!("`{}`", self.name));
        // A failed expectation is not a wrong call.
        if self.access == Access::Tests {
            problem
        } else {
            problem.or_hint(format!("call it as `{}`", self.usage()))
        }
    }

    #[cold]
    fn misplaced(&self, phase: Phase) -> Problem {
        let name = self.name;
        if self.differs_by_machine {
            return Problem::new(format!(
                "`{name}` differs between machines, so it works only in `draw` and `post_draw`"
            ))
            .hint("ask while drawing: every machine, and every replay, must make the same world");
        }
        if self.access == Access::Draws {
            return Problem::new(format!("`{name}` draws, so it works only in `draw` and `post_draw`"))
                .hint("put what should be seen in the world, and draw it from `draw`");
        }
        let (place, hint) = match phase {
            Phase::Load => {
                ("at the top level of a file", "call it in `init`, and keep the result in the world")
            }
            Phase::Draw => ("while drawing", "call it in `tick`: `draw` may run any number of times a step"),
            _ => ("in `eval`", "`eval` only looks; change the game through its input or its code"),
        };
        Problem::new(format!("`{name}` changes the game's state, so it cannot be called {place}")).hint(hint)
    }
}
