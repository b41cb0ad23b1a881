//! A function pointer is only a name, which Rhai looks up wherever it is called. So in a game with modules each function
//! has a twin whose name says its file, and a pointer is given that name as it is made.

use std::rc::Rc;

use rhai::{AST, FnPtr, Module, ScriptFuncDef, Token};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::closures::{ALIAS_MARK, is_written_name};
use super::tokens::{added, closers, edited, tokens};

/// The method that gives a pointer its alias.
pub const BIND: &str = "gamehost_bind";

/// A pointer to each function of one file, by the function's written name.
pub type Aliases = FxHashMap<String, FnPtr>;

/// Calls `BIND` on the result of each `Fn(name)`.
pub fn rewritten(code: &str) -> String {
    let (tokens, ends): (Vec<_>, Vec<_>) =
        tokens(code).into_iter().filter(|(token, _)| !matches!(token, Token::Comment(_))).unzip();
    let closers = closers(&tokens);
    let calls = tokens.windows(2).enumerate().filter_map(|(place, pair)| {
        let is_call = matches!(pair, [Token::Reserved(word), Token::LeftParen] if **word == "Fn");
        let closer =
            Some(closers[place + 1]).filter(|closer| is_call && tokens[*closer] == Token::RightParen)?;
        Some(added(ends[closer], &format!(".{BIND}()")))
    });
    edited(code, calls.collect())
}

/// Adds the twins to `ast`.
pub fn add_to(ast: &mut AST, file: &str) -> Aliases {
    let (mut twins, mut aliases, hash) = (Module::new(), Aliases::default(), xxh3_64(file.as_bytes()));
    for function in ast.iter_fn_def().filter(|function| is_written_name(&function.name)) {
        let name = format!("{}{ALIAS_MARK}{hash:016x}", function.name);
        let Ok(pointer) = FnPtr::new(&name) else { continue };
        aliases.insert(function.name.to_string(), pointer);
        twins.set_script_fn(ScriptFuncDef { name: name.into(), ..(**function).clone() });
    }
    *ast += AST::new([], twins);
    aliases
}

/// A file's twins and closures. Rhai looks only in the files whose functions are running, and a pointer goes anywhere.
pub fn pointed_at(ast: &AST, file: &str) -> Rc<Module> {
    let mut shared = Module::new();
    shared.set_id(file);
    for function in ast.iter_fn_def().filter(|function| !is_written_name(&function.name)) {
        shared.set_script_fn(function.clone());
    }
    Rc::new(shared)
}
