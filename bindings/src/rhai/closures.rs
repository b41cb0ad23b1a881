//! The names of closures and of aliases. Each has a hash, and a closure's differs from run to run, so no script may see one.

use rhai::{Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

/// The method that `rewrite` calls on each caught error.
pub const CLEAN_ERROR: &str = "gamehost_clean_error";

const PREFIX: &str = "anon$";
/// In an alias, it is between the function's name and its file's hash.
pub const ALIAS_MARK: &str = "_gamehost_in_";

pub fn is_alias(name: &str) -> bool {
    name.contains(ALIAS_MARK)
}

pub fn is_written_name(name: &str) -> bool {
    !name.starts_with(PREFIX) && !is_alias(name)
}

/// Empty for a closure.
pub fn written_name(name: &str) -> &str {
    if name.starts_with(PREFIX) {
        ""
    } else {
        name.split_once(ALIAS_MARK).map_or(name, |(written, _)| written)
    }
}

/// `text`, with `anon$` for each closure's name, and the written name for each alias.
pub fn without_hashes(text: &str) -> String {
    without_hashes_after(&without_hashes_after(text, PREFIX, PREFIX), ALIAS_MARK, "")
}

fn without_hashes_after(text: &str, mark: &str, replacement: &str) -> String {
    const HASH_DIGITS: usize = 16;
    let mut pieces = text.split(mark);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let hash = piece
            .split_at_checked(HASH_DIGITS)
            .filter(|(hash, _)| hash.bytes().all(|byte| byte.is_ascii_hexdigit()));
        result.extend(hash.map_or([mark, piece], |(_, rest)| [replacement, rest]));
    }
    result
}

pub fn describe(function: &FnPtr) -> String {
    without_hashes(&format!("Fn({})", function.fn_name()))
}

/// A closure's is where it begins, so that two still have two names.
fn name(call: NativeCallContext<'_>, function: &mut FnPtr) -> String {
    let name = function.fn_name();
    if !function.is_anonymous() {
        return written_name(name).to_owned();
    }
    let mut definitions =
        call.iter_namespaces().flat_map(Module::iter_script_fn_info).map(|(.., definition)| definition);
    let start = definitions
        .find(|definition| definition.name == name)
        .map(|definition| definition.body.start_position());
    let [line, column] = [start.and_then(|start| start.line()), start.and_then(|start| start.position())];
    format!("{PREFIX}{}:{}", line.unwrap_or(0), column.unwrap_or(0))
}

fn clean_error(error: &mut Dynamic) {
    let Ok(mut fields) = error.as_map_mut() else { return };
    for key in ["message", "function"] {
        if let Some(field) = fields.get_mut(key)
            && let Ok(text) = field.clone().into_immutable_string()
        {
            *field = without_hashes(&text).into();
        }
    }
}

pub fn add_to(module: &mut Module) {
    for text in ["print", "debug", "to_string", "to_debug"] {
        FuncRegistration::new(text).set_into_module(module, |function: &mut FnPtr| describe(function));
    }
    FuncRegistration::new("name").set_into_module(module, name);
    FuncRegistration::new_getter("name").set_into_module(module, name);
    FuncRegistration::new(CLEAN_ERROR).set_into_module(module, clean_error);
}
