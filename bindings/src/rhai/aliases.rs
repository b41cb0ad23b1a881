//! A function pointer is only a name, which Rhai looks up wherever it is called. So in a game with modules each function
//! has a twin whose name says its file, and a pointer is given that name as it is made.

use std::rc::Rc;

use rhai::{AST, Dynamic, EvalAltResult, EvalContext, FnPtr, Module, ScriptFuncDef, Token};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::closures::{ALIAS_MARK, is_alias, is_written_name, written_name};
use super::tokens::{added, closers, edited, without_comments};

/// The method that gives a pointer its alias.
pub const BIND: &str = "gamehost_bind";

/// A pointer to each function of one file, by the function's written name.
pub type Aliases = FxHashMap<String, FnPtr>;

/// Calls `BIND` on the result of each `Fn(name)`.
pub fn rewritten(code: &str) -> String {
    let (tokens, ends) = without_comments(code);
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

/// For a call that Rhai found no function for. The engine has what is `pointed_at` only once the game has loaded.
/// And where no twin fits the arguments, the written name may mean a built-in function, or another file's.
pub fn call_missing(
    pointed_at: &[Rc<Module>],
    name: &str,
    args: &mut [&mut Dynamic],
    is_method: bool,
    mut context: EvalContext<'_, '_, '_, '_, '_, '_>,
) -> Result<Option<Dynamic>, Box<EvalAltResult>> {
    let parameters = args.len().saturating_sub(is_method.into());
    let functions = pointed_at.iter().find(|functions| functions.get_script_fn(name, parameters).is_some());
    let name = match functions {
        Some(_) => name,
        None if is_alias(name) => written_name(name),
        None => return Ok(None),
    };
    let count = context.global_runtime_state().lib.len();
    context.global_runtime_state_mut().lib.extend(functions.cloned());
    let result =
        context.new_frame().with_new_caching_layer().call_fn_raw(name, !args.is_empty(), is_method, args);
    context.global_runtime_state_mut().lib.truncate(count);
    match result {
        // Rhai's own error has the place.
        Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => Ok(None),
        result => result.map(Some),
    }
}
