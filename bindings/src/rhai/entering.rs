//! Rhai looks a name up in the file of whoever called, and remembers what it found for all files at once. `helper()`
//! could then run another file's `helper`. So in a game with modules, each function, closure and top level begins by
//! entering its file. That also brings in the game's constants, which Rhai keeps for each file apart, as `global::NAME`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{
    AST, Dynamic, Engine, Expr, FnPtr, GlobalRuntimeState, ImmutableString, Module, NativeCallContext, Token,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::aliases::{Aliases, BIND};
use super::rewrite;
use super::sites::Closures;
use super::tokens::{added, edited, tokens};

const ENTER: &str = "gamehost_enter";

struct Environment {
    functions: Rc<Module>,
    aliases: Aliases,
    /// None until its top level has run. Its imports are in force meanwhile.
    imports: Vec<(ImmutableString, Rc<Module>)>,
    /// Put after the functions, it shows that the file has been entered. Rhai takes both away as a function returns.
    mark: Rc<Module>,
}

#[derive(Default)]
pub struct Environments {
    /// By each file's number.
    files: RefCell<FxHashMap<i64, Environment>>,
    /// Rhai adds to them as a top level runs.
    constants: Rc<RefCell<BTreeMap<ImmutableString, Dynamic>>>,
}

fn number_of(file: &str) -> i64 {
    (xxh3_64(file.as_bytes()) >> 1) as i64
}

impl Environments {
    pub fn add(&self, file: &str, ast: &AST, aliases: Aliases) {
        let (functions, (imports, mark)) = (ast.shared_lib().clone(), Default::default());
        self.files.borrow_mut().insert(number_of(file), Environment { functions, aliases, imports, mark });
    }

    /// `module` is what the file's top level made.
    pub fn set_imports(&self, file: &str, module: &Module) {
        if let Some(environment) = self.files.borrow_mut().get_mut(&number_of(file)) {
            environment.imports =
                module.iter_sub_modules().map(|(alias, module)| (alias.into(), module.clone())).collect();
        }
    }

    /// Rhai leaves out those of a file that has no functions.
    pub fn add_constant(&self, name: &str, value: &Dynamic) {
        self.constants.borrow_mut().entry(name.into()).or_insert_with(|| value.clone());
    }

    /// A pointer to the function that a call of `name` would run here.
    pub fn pointer(&self, name: &str, global: &GlobalRuntimeState) -> Option<FnPtr> {
        let all = self.files.borrow();
        let running = |functions| all.values().find(|file| Rc::ptr_eq(&file.functions, functions));
        global.lib.iter().rev().find_map(|functions| running(functions)?.aliases.get(name).cloned())
    }

    /// Says whether the file is another than before, so that names must be looked up afresh.
    pub fn enter(&self, file: i64, global: &mut GlobalRuntimeState) -> bool {
        let all = self.files.borrow();
        let is_entered =
            |file: &&Environment| global.lib.last().is_some_and(|last| Rc::ptr_eq(last, &file.mark));
        let Some(file) = all.get(&file).filter(|file| !is_entered(file)) else { return false };
        global.constants = Some(self.constants.clone());
        global.lib.extend([file.functions.clone(), file.mark.clone()]);
        for (alias, module) in &file.imports {
            global.push_import(alias.clone(), module.clone());
        }
        true
    }
}

pub fn add_syntax(engine: &mut Engine, environments: Rc<Environments>) {
    let known = environments.clone();
    engine.register_fn(BIND, move |call: NativeCallContext<'_>, pointer: FnPtr| {
        known.pointer(pointer.fn_name(), call.global_runtime_state()).unwrap_or(pointer)
    });
    engine
        .register_custom_syntax([ENTER, "$int$"], false, move |context, inputs| {
            if environments
                .enter(inputs[0].get_literal_value().unwrap_or(0), context.global_runtime_state_mut())
            {
                // The function's body drops the layer as it ends.
                std::mem::forget(context.new_frame().with_new_caching_layer());
            }
            Ok(Dynamic::UNIT)
        })
        .expect("the name is free");
}

/// The number of the file that an expression enters.
pub fn entered_by(expression: &Expr) -> Option<i64> {
    let Expr::Custom(custom, _) = expression else { return None };
    if let [Expr::IntegerConstant(file, _)] = custom.inputs[..] { Some(file) } else { None }
}

/// By a main file.
pub fn is_needed(code: &str) -> bool {
    let needs_it = |pair: &[(Token, usize)]| match pair {
        [(Token::Identifier(module), _), (Token::DoubleColon, _)] => **module == "global",
        _ => pair[0].0 == Token::Import,
    };
    tokens(code).windows(2).any(needs_it)
}

/// The one that enters `file`, without its semicolon.
pub fn statement(file: &str) -> String {
    format!("{ENTER} {}", number_of(file))
}

/// `ast` is of `code`, and says which bars begin closures. Lines stay as they are.
pub fn rewritten(code: &str, ast: &AST, file: &str) -> String {
    let (statement, closures) = (statement(file), Closures::find(code, |_| false));
    let mut additions = Vec::new();
    for function in ast.iter_fn_def().filter(|function| function.name.starts_with("anon$")) {
        let Some((place, _)) = closures.of(function) else { continue };
        let body = &closures.all[place].body;
        let start = body.end - code[body.clone()].trim_start().len();
        additions.extend([added(start, &format!("{{ {statement};")), added(body.end, "}")]);
    }
    rewrite::beginning_functions(&edited(code, additions), |_, _| statement.clone())
}

/// Its functions.
pub fn running_file(global: &GlobalRuntimeState) -> Option<&Rc<Module>> {
    global.lib.iter().rfind(|functions| functions.id().is_some())
}
