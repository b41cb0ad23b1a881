//! Rhai looks a name up in the file of whoever called, and remembers what it found for all files at once. `helper()`
//! could then run another file's `helper`. So in a game with modules, each function and closure begins by entering its file.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::base::sort;
use rhai::{AST, Dynamic, Engine, Expr, FnPtr, GlobalRuntimeState, ImmutableString, Module, Token};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::rewrite;
use super::sites::Closures;
use super::tokens::{ADDED, tokens};

const ENTER: &str = "gamehost_enter";

struct Environment {
    functions: Rc<Module>,
    imports: Vec<(ImmutableString, Rc<Module>)>,
    /// Put after the functions, it shows that the file has been entered. Rhai takes both away as a function returns.
    mark: Rc<Module>,
}

/// By each file's number.
#[derive(Default)]
pub struct Environments(RefCell<FxHashMap<i64, Environment>>);

fn number_of(file: &str) -> i64 {
    (xxh3_64(file.as_bytes()) >> 1) as i64
}

impl Environments {
    /// A file has no `module` until its top level has run, and its imports are in force meanwhile.
    pub fn set(&self, file: &str, ast: &AST, module: Option<&Module>) {
        let imports = module.into_iter().flat_map(Module::iter_sub_modules);
        let imports = imports.map(|(alias, module)| (alias.into(), module.clone())).collect();
        let environment = Environment { functions: ast.shared_lib().clone(), imports, mark: Rc::default() };
        self.0.borrow_mut().insert(number_of(file), environment);
    }

    /// Says whether the file is another than before, so that names must be looked up afresh.
    pub fn enter(&self, file: i64, global: &mut GlobalRuntimeState) -> bool {
        let all = self.0.borrow();
        let is_entered =
            |file: &&Environment| global.lib.last().is_some_and(|last| Rc::ptr_eq(last, &file.mark));
        let Some(file) = all.get(&file).filter(|file| !is_entered(file)) else { return false };
        global.lib.extend([file.functions.clone(), file.mark.clone()]);
        for (alias, module) in &file.imports {
            global.push_import(alias.clone(), module.clone());
        }
        true
    }
}

pub fn add_syntax(engine: &mut Engine, environments: Rc<Environments>) {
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

pub fn has_import(code: &str) -> bool {
    code.contains("import") && tokens(code).iter().any(|(token, _)| *token == Token::Import)
}

/// `ast` is of `code`, and says which bars begin closures. Lines stay as they are.
pub fn rewritten(code: &str, ast: &AST, file: &str) -> String {
    let (statement, closures) = (format!("{ENTER} {}", number_of(file)), Closures::find(code, |_| false));
    let mut additions = Vec::new();
    for function in ast.iter_fn_def().filter(|function| function.name.starts_with("anon$")) {
        let Some((place, _)) = closures.of(function) else { continue };
        let body = &closures.all[place].body;
        let start = body.end - code[body.clone()].trim_start().len();
        additions.extend([(start, format!("{{ {statement};")), (body.end, "}".to_owned())]);
    }
    sort::by_key(&mut additions, |(at, _)| *at);
    let (mut result, mut copied) = (String::new(), 0);
    for (at, addition) in &additions {
        result.extend([&code[copied..*at], ADDED[0], addition, ADDED[1]]);
        copied = *at;
    }
    rewrite::beginning_functions(&(result + &code[copied..]), |_, _| statement.clone())
}

/// The running file's own function, as a value. Rhai would give one of that name in the first file that ran.
pub fn own_pointer(name: &str, global: &GlobalRuntimeState) -> Option<Dynamic> {
    let own = running_file(global).filter(|own| !Rc::ptr_eq(own, &global.lib[0]))?;
    own.iter_script_fn_info().find(|(_, _, function, ..)| *function == name)?;
    FnPtr::new(name).ok().map(Dynamic::from)
}

/// Its functions.
pub fn running_file(global: &GlobalRuntimeState) -> Option<&Rc<Module>> {
    global.lib.iter().rfind(|functions| functions.id().is_some())
}
