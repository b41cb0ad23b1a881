//! The functions that the host may call, and which of a game's functions have run.

use std::cell::RefCell;

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::sort;
use gamehost_engine::game::{Coverage, ScriptFunction, ScriptFunctions, ValueRef};
use mlua::{Function, Table, Value};
use rustc_hash::FxHashMap;

use super::{LIBRARY_CHUNK, modules};

pub struct Callables {
    main: String,
    all: RefCell<Vec<Function>>,
    /// Those that were asked for by their name in the world.
    named: RefCell<FxHashMap<usize, ScriptFunction>>,
}

/// Which of those is asked for first differs after a seek, so each is known by its number among the named things.
const FIRST_NAMED: usize = 1 << 30;
/// That of any closure, which its description holds.
const CLOSURE: usize = FIRST_NAMED - 1;

impl Callables {
    pub fn new(main: &str) -> Self {
        Self { main: main.to_owned(), all: RefCell::default(), named: RefCell::default() }
    }

    pub fn add(&self, name: String, code: Function) -> ScriptFunction {
        let function = self.describe(self.all.borrow().len(), name, &code);
        self.all.borrow_mut().push(code);
        function
    }

    fn describe(&self, index: usize, name: String, code: &Function) -> ScriptFunction {
        let place = place_of(code).unwrap_or_else(|| Place::new(&self.main, None));
        ScriptFunction { index, name, parameters: code.info().num_params.into(), place, closure: None }
    }

    pub fn closure(&self, closure: &ValueRef, code: &Function) -> ScriptFunction {
        ScriptFunction { closure: Some(closure.clone()), ..self.describe(CLOSURE, String::new(), code) }
    }

    /// `things` is the list of all that has a name.
    pub fn named(&self, name: &str, number: usize, things: &Table) -> Option<ScriptFunction> {
        if let Some(known) = self.named.borrow().get(&number) {
            return Some(known.clone());
        }
        let function =
            self.describe(FIRST_NAMED + number, name.to_owned(), &things.raw_get(number + 1).ok()?);
        self.named.borrow_mut().insert(number, function.clone());
        Some(function)
    }

    #[inline]
    pub fn code(&self, function: &ScriptFunction, things: Option<&Table>) -> Option<Function> {
        match function.index.checked_sub(FIRST_NAMED) {
            None => self.all.borrow().get(function.index).cloned(),
            Some(number) => things?.raw_get(number + 1).ok(),
        }
    }

    /// Adds the global functions, and those of each module and global table.
    pub fn add_all(&self, globals: &Table, modules: &Table) -> ScriptFunctions {
        let fields = |table: &Table| table.pairs::<String, Value>().flatten().collect::<Vec<_>>();
        let mut named = Vec::new();
        let mut add_table = |prefix: &str, table: &Value| {
            let members = table.as_table().map(fields).unwrap_or_default();
            named.extend(members.into_iter().map(|(name, value)| (format!("{prefix}.{name}"), value)));
        };
        let mut modules = fields(modules);
        sort::by(&mut modules, |(a, _), (b, _)| b.cmp(a));
        // Later names win: a module's last name part, then its whole name, then a global table.
        for whole in [false, true] {
            for (file, module) in &modules {
                let name = modules::name_of(file);
                add_table(if whole { &name } else { name.rsplit('.').next().unwrap_or_default() }, module);
            }
        }
        let globals = fields(globals);
        for (name, value) in globals.iter() {
            add_table(name, value);
        }
        let mut functions = ScriptFunctions::new();
        for (name, value) in named.into_iter().chain(globals) {
            if let Value::Function(code) = value {
                functions.insert(name.clone(), self.add(name, code));
            }
        }
        functions
    }
}

/// Nothing unless it is in one of the game's files.
pub fn place_of(code: &Function) -> Option<Place> {
    let info = code.info();
    let source = info.source.filter(|source| info.what == "Lua" && source != LIBRARY_CHUNK)?;
    Some(Place::new(source.strip_prefix('=')?, info.line_defined.map(|line| line as u32)))
}

/// Leaves out a function that is empty, or inside one that never ran.
pub fn report_coverage(chunk: &Function, coverage: &Coverage) {
    let (Some(Place { file, .. }), mut unreached_below) = (place_of(chunk), i32::MAX) else { return };
    chunk.coverage(|function| {
        let Some(most_hits) = function.hits.iter().max().filter(|hits| **hits >= 0) else { return };
        if function.depth == 0 || function.depth > unreached_below {
            return;
        }
        unreached_below = if *most_hits > 0 { i32::MAX } else { function.depth };
        let place = Place::new(&file, Some(function.line_defined as u32));
        coverage.add(place, function.function.unwrap_or_default(), *most_hits > 0);
    });
}
