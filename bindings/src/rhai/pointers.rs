//! Function pointers in a world. One is a name, which Rhai looks up when it is called, and the values that it captured.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::sort;
use gamehost_engine::value::{Code, Key, Kind, Names, Written};
use rhai::{AST, Dynamic, FnPtr, ScriptFuncDef};
use rustc_hash::FxHashMap;

use super::aliases::Aliases;
use super::sites::Closures;

#[derive(Default)]
pub struct Pointers {
    pub names: Rc<Names>,
    /// By number.
    all: Vec<FnPtr>,
    /// By their sites' numbers.
    pub blanks: Vec<Blank>,
    /// Whether any world has held a captured variable, which a plain copy of it would share.
    pub has_captured: Cell<bool>,
}

/// A function, to make closures of.
pub struct Blank {
    pub pointer: FnPtr,
    /// For each variable that it captures, the value if that is a top-level constant.
    pub constants: Vec<Option<Dynamic>>,
    /// With those variables.
    pub parameters: usize,
    pub place: Place,
}

/// A file's functions, and the text that they were compiled from.
pub struct File {
    pub functions: AST,
    pub code: String,
    pub aliases: Aliases,
}

impl File {
    /// Nothing for a closure.
    fn pointer(&self, ScriptFuncDef { name, .. }: &ScriptFuncDef) -> Option<FnPtr> {
        self.aliases.get(name.as_str()).cloned().or_else(|| FnPtr::new(name.clone()).ok())
    }
}

impl Pointers {
    /// A function is known by its own name, a closure that captures nothing by any constant that holds it, and any
    /// other by where it is written.
    pub fn new<'a>(
        files: &[File],
        declared: impl Iterator<Item = (&'a str, &'a Dynamic)>,
        constant: impl Fn(&str) -> Option<Dynamic>,
    ) -> Self {
        let (mut names, mut all) = (Names::default(), Vec::new());
        add_functions(files, &mut names, &mut all);
        for (name, value) in declared {
            find_closures(&value.flatten_clone(), name, &mut |path, pointer| {
                add(path, pointer, &mut names, &mut all)
            });
        }
        let mut blanks = Vec::new();
        for file in files {
            add_sites(file, &constant, &mut names, &mut blanks);
        }
        Self { names: Rc::new(names), all, blanks, has_captured: Cell::new(false) }
    }

    pub fn get(&self, code: Code<'_>) -> Option<&FnPtr> {
        self.all.get(self.names.number(code)?)
    }

    pub fn blank(&self, closure: &FnPtr) -> Option<&Blank> {
        self.blanks.get(self.names.site(Code::Pointer(closure.fn_name()))?)
    }
}

fn add(name: &str, pointer: FnPtr, names: &mut Names, all: &mut Vec<FnPtr>) {
    if names.add(None, name, Code::Pointer(pointer.fn_name()), Kind::Function).is_some() {
        all.push(pointer);
    }
}

/// A function whose name another file has too is known as `file:name`. That always finds it, so a world outlives the
/// renaming of the others.
fn add_functions(files: &[File], names: &mut Names, all: &mut Vec<FnPtr>) {
    let mut owners = FxHashMap::<&str, usize>::default();
    for name in files.iter().flat_map(|file| file.aliases.keys()) {
        *owners.entry(name).or_default() += 1;
    }
    for file in files {
        for function in file.functions.iter_fn_def() {
            let (Some(pointer), name) = (file.pointer(function), function.name.as_str()) else { continue };
            if owners.get(name).is_none_or(|count| *count == 1) {
                add(name, pointer.clone(), names, all);
                names.add_pointer(name, pointer.fn_name());
            } else if let Ok(unbound) = FnPtr::new(name) {
                // As a file with no such function makes it. It means the function of the file that calls it.
                add(name, unbound, names, all);
            }
            add(&format!("{}:{name}", file.functions.source().unwrap_or_default()), pointer, names, all);
        }
    }
}

/// A named function is a site too, since `curry` can give it values to keep.
fn add_sites(
    file: &File,
    constant: impl Fn(&str) -> Option<Dynamic>,
    names: &mut Names,
    blanks: &mut Vec<Blank>,
) {
    let (path, closures) = (
        file.functions.source().unwrap_or_default(),
        Closures::find(&file.code, |name| constant(name).is_some()),
    );
    let mut functions: Vec<&Rc<ScriptFuncDef>> = file.functions.iter_fn_def().collect();
    let position = |function: &ScriptFuncDef| function.body.start_position();
    sort::by_key(&mut functions, |function| (position(function).line(), position(function).position()));
    let mut sites = Vec::new();
    for function in functions {
        let (pointer, written, captured, hidden) = if let Some(named) = file.pointer(function) {
            (named, Written::new(function.name.to_string(), &[], function.name.as_bytes()), 0, None)
        } else if let Some((place, captured)) = closures.of(function) {
            let closure = &closures.all[place];
            (function.clone().into(), closure.written.clone(), captured, Some(&closure.hidden))
        } else {
            continue;
        };
        let captured = function.params[..captured].iter().map(|name| name.as_str());
        let is_local = |name: &str| hidden.is_some_and(|hidden| hidden.contains(name));
        let constants: Vec<_> =
            captured.clone().map(|name| constant(name).filter(|_| !is_local(name))).collect();
        let captures =
            captured.zip(&constants).map(|(name, constant)| constant.is_none().then(|| Arc::from(name)));
        sites.push((written, captures.collect()));
        for name in [&function.name, pointer.fn_name()] {
            names.add_site_code(Code::Pointer(name), blanks.len());
        }
        let place = Place::new(path, position(function).line().map(|line| line as u32));
        blanks.push(Blank { pointer, constants, parameters: function.params.len(), place });
    }
    names.sites.add_file(path, sites);
}

fn find_closures(value: &Dynamic, path: &str, add: &mut impl FnMut(&str, FnPtr)) {
    let mut inside = |key: Key, item: &Dynamic| {
        if !item.is_shared() && (item.is_fnptr() || item.is_array() || item.is_map()) && path.len() < 256 {
            let mut path = path.to_owned();
            key.append_to(&mut path);
            find_closures(item, &path, add);
        }
    };
    if let Ok(items) = value.as_array_ref() {
        (0..).zip(items.iter()).for_each(|(index, item)| inside(Key::Int(index), item));
    } else if let Ok(fields) = value.as_map_ref() {
        fields.iter().for_each(|(name, item)| inside(name.as_str().into(), item));
    } else if let Some(pointer) = value.read_lock::<FnPtr>().filter(|pointer| !pointer.is_curried()) {
        add(path, pointer.clone());
    }
}

/// Gives each closure in `value` variables of its own, which it cannot assign.
pub fn freeze_captured(value: &mut Dynamic) {
    if value.is_shared() {
        // A top-level constant is one already.
        if !value.is_read_only() {
            let mut own = value.flatten_clone();
            freeze_captured(&mut own);
            *value = own.into_read_only().into_shared();
        }
    } else if value.is_map() {
        value.as_map_mut().iter_mut().for_each(|fields| fields.values_mut().for_each(freeze_captured));
    } else if value.is_array() {
        value.as_array_mut().iter_mut().for_each(|items| items.iter_mut().for_each(freeze_captured));
    } else if let Some(mut closure) = value.write_lock::<FnPtr>() {
        closure.iter_curry_mut().for_each(freeze_captured);
    }
}
