//! Finds the functions of a loaded game that the host may call.

use std::cmp::Reverse;

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::sort;
use gamehost_engine::game::ScriptFunction;
use gamehost_engine::value::Code;
use rhai::{AST, FnAccess, FnPtr, Module, ScriptFuncDef};

use super::RhaiScript;
use super::closures::is_written_name;
use super::pointers::Pointers;
use super::reach::MOST_PARAMETERS;

/// The function of a `Callable::Imported`.
pub const IMPORTED: &str = "gamehost_imported";

pub enum Callable {
    /// A function of the main file.
    Own,
    /// A module's function, called through a small script of its own so that it sees its module's imports.
    Imported(AST),
    /// A test, a closure or a private function, with the code of its file.
    Pointer(FnPtr, AST),
    /// Whichever closure its description holds.
    Kept,
}

/// Of several functions with one name, the host calls the one with the most parameters that it can fill.
fn rank(name: &str, parameters: usize) -> usize {
    if parameters <= MOST_PARAMETERS + usize::from(name == "on_menu") { parameters + 1 } else { 0 }
}

impl RhaiScript {
    pub(super) fn register_functions(&mut self, main: &Module) {
        for definition in self.main.clone().iter_fn_def() {
            self.register(definition.name.to_string(), definition, &self.runtime.main.clone(), Callable::Own);
        }
        for (alias, module) in main.iter_sub_modules() {
            // This is what lets the main file's functions see its imports.
            self.engine.register_static_module(alias, module.clone());
            self.modules.push((Some(alias.to_owned()), module.clone()));
            for (.., definition) in
                module.iter_script_fn_info().filter(|(_, _, name, ..)| is_written_name(name))
            {
                let parameters: Vec<_> =
                    (0..definition.params.len()).map(|place| format!("p{place}")).collect();
                let call = format!(
                    "fn {IMPORTED}({0}) {{ {alias}::{1}({0}) }}",
                    parameters.join(", "),
                    definition.name
                );
                if let Ok(ast) = self.engine.compile(call) {
                    let file = module.id().unwrap_or_default();
                    self.register(
                        format!("{alias}.{}", definition.name),
                        definition,
                        file,
                        Callable::Imported(ast),
                    );
                }
            }
        }
    }

    pub(super) fn share_pointed_at(&mut self) {
        for functions in self.files.pointed_at.take() {
            self.engine.register_global_module(functions.clone());
            self.modules.push((None, functions));
        }
    }

    pub(super) fn name_pointers(&mut self) {
        let mut files = self.files.code.take();
        files.reverse();
        let pointers = Pointers::new(
            &files,
            self.files.declared().iter().map(|each| (&*each.name, &each.value)),
            |name| self.files.constant(name),
        );
        self.runtime.context.borrow_mut().loaded.names = pointers.names.clone();
        for loaded in &files {
            let ast = &loaded.functions;
            let file = &ast.source().unwrap_or(&self.runtime.main).to_owned();
            let mut definitions: Vec<_> = ast.iter_fn_def().collect();
            sort::by_key(&mut definitions, |definition| {
                (Reverse(rank(&definition.name, definition.params.len())), definition.body.start_position())
            });
            for definition in definitions {
                let alias = loaded.aliases.get(definition.name.as_str());
                let code = Code::Pointer(alias.map_or(&definition.name, FnPtr::fn_name));
                let Some((name, pointer)) = pointers.names.name(code).zip(pointers.get(code)) else {
                    continue;
                };
                let is_this = |listed: &&ScriptFunction| {
                    listed.place.file == *file && listed.name.rsplit('.').next() == Some(&definition.name)
                };
                let function = self.functions.values().find(is_this).cloned().unwrap_or_else(|| {
                    let callable = Callable::Pointer(pointer.clone(), ast.clone_functions_only());
                    let place =
                        Place::new(file, definition.body.start_position().line().map(|line| line as u32));
                    ScriptFunction {
                        index: self.add_callable(callable, definition, file),
                        name: name.to_string(),
                        parameters: definition.params.len(),
                        place,
                        closure: None,
                    }
                });
                // A name alone, as an older save may have it, is the first file's.
                for name in [name].into_iter().chain(pointers.names.name(Code::Pointer(&definition.name))) {
                    self.unlisted.entry(name.to_string()).or_insert_with(|| function.clone());
                }
            }
        }
        self.game.pointers.replace(pointers);
    }

    fn register(&mut self, name: String, definition: &ScriptFuncDef, file: &str, callable: Callable) {
        let parameters = definition.params.len();
        let is_better = self.functions.get(&name).is_none_or(|other| {
            rank(&definition.name, parameters) > rank(&definition.name, other.parameters)
        });
        if is_better && definition.access == FnAccess::Public && is_written_name(&definition.name) {
            let place = Place::new(file, definition.body.start_position().line().map(|line| line as u32));
            let index = self.add_callable(callable, definition, file);
            self.functions
                .insert(name.clone(), ScriptFunction { index, name, parameters, place, closure: None });
        }
    }

    /// Gives its index.
    fn add_callable(&mut self, callable: Callable, definition: &ScriptFuncDef, file: &str) -> usize {
        let (index, key) = (self.callable.len(), (definition.name.to_string(), definition.params.len()));
        self.callable.push(callable);
        if let Some(reach) = self.files.reaches.borrow().get(file).and_then(|known| known.get(&key)) {
            self.reaches.insert(index, reach.clone());
        }
        index
    }
}
