//! What is known of a game's code once it has loaded.

use std::rc::Rc;
use std::sync::Arc;

use super::function::ScriptFunctions;
use crate::base::problem::{Problem, Result, nearest, quoted};
use crate::ui::Theme;
use crate::value::{Arg, Code, NOT_THE_GAMES, Names};

#[derive(Default)]
pub struct Loaded {
    /// What a timer or system may name.
    pub functions: Rc<ScriptFunctions>,
    /// What a world may name.
    pub names: Rc<Names>,
    /// `config.theme`, over ours.
    pub theme: Option<Rc<Theme>>,
    /// Of a list in the game's language, for messages.
    pub first_index: i64,
    /// What the top level seeded the random stream with.
    pub first_seed: Option<u64>,
}

impl Loaded {
    /// The name of a function that a script passed or named. It is checked now, so that the error is at this call and
    /// not when the function is due.
    pub fn function_name(&self, function: Arg<'_>) -> Result<Arc<str>> {
        let name = match function {
            Arg::Code(Code::Pointer(name)) if let [a, b, ..] = self.functions_called(name)[..] => {
                return Err(Problem::new(format!(
                    "a function pointer is only a name, and this one may be `{a}` or `{b}`"
                ))
                .hint(format!("give the one that you mean in quotes, as \"{b}\"")));
            }
            Arg::Code(code) => return self.name(Some(code)),
            Arg::Closure(closure) => return self.name(closure.code()),
            _ => function.text().map_err(|_| function.mismatch("a function, or the name of one"))?,
        };
        if self.functions.contains_key(name) {
            return Ok(name.into());
        }
        let problem = Problem::new(format!("there is no function named {}", quoted(name)));
        Err(match nearest(name, self.functions.keys().map(String::as_str)) {
            Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
            None => problem.hint("pass the function itself, with no quotes. A name is a global function's, or a module's, as in \"enemies.add\""),
        })
    }

    fn name(&self, code: Option<Code<'_>>) -> Result<Arc<str>> {
        let name = code.and_then(|code| self.names.name(code)).cloned();
        name.ok_or_else(|| {
            Problem::new(format!("this is {NOT_THE_GAMES}")).hint("pass one of your own, which may call it")
        })
    }

    fn functions_called(&self, name: &str) -> Vec<&str> {
        self.functions
            .keys()
            .map(String::as_str)
            .filter(|whole| whole.rsplit('.').next() == Some(name))
            .collect()
    }
}
