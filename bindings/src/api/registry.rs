//! The functions that a game has: ours, and any that an embedding program adds.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, Result, nearest, quoted, shortened};

use super::function::{Access, ApiFunction, Body};
use super::signature::{KINDS, Signature};

/// Arguments are read into an array of fixed size, which is what keeps a draw call cheap.
pub const MOST_PARAMETERS: usize = 7;
/// The prefix of the functions that are a tested game's methods.
pub const METHODS: &str = "game";

/// The functions of the page in `bindings/reference/` that has this title.
#[derive(Clone)]
pub struct Area<Function = ApiFunction> {
    pub title: &'static str,
    pub functions: Vec<Function>,
}

#[derive(Clone, Default)]
pub struct Api {
    areas: Vec<Area<Rc<ApiFunction>>>,
    by_name: BTreeMap<&'static str, Rc<ApiFunction>>,
    tables: BTreeSet<&'static str>,
}

impl Api {
    pub(super) fn of(areas: Vec<Area>) -> Result<Self> {
        let mut api = Self::default();
        for Area { title, functions } in areas {
            api.areas.push(Area { title, functions: Vec::new() });
            for function in functions {
                api.add(title, function)?;
            }
        }
        Ok(api)
    }

    /// Adds `function` under the heading `area`. If it is refused, nothing changes.
    pub fn add(&mut self, area: &'static str, function: ApiFunction) -> Result<()> {
        let within = |problem: Problem| problem.within(format_args!("`{}`", function.name));
        check_parameters(&function).and_then(|()| self.check_name(&function)).map_err(within)?;
        let function = Rc::new(function);
        self.by_name.insert(function.name, function.clone());
        self.tables.extend(Some(function.split_name().0).filter(|table| !["", METHODS].contains(table)));
        match self.areas.iter_mut().rfind(|found| found.title == area) {
            Some(found) => found.functions.push(function),
            None => self.areas.push(Area { title: area, functions: vec![function] }),
        }
        Ok(())
    }

    /// Takes out those of our functions whose name an embedding program's `function` needs.
    pub fn make_way_for(&mut self, function: &Signature) {
        let is_in_the_way = |ours: &ApiFunction| {
            !matches!(ours.body, Body::Added(_)) && [ours.name, ours.split_name().0].contains(&function.name)
        };
        self.areas.iter_mut().for_each(|area| area.functions.retain(|ours| !is_in_the_way(ours)));
        self.by_name.retain(|_, ours| !is_in_the_way(ours));
        self.tables.retain(|table| self.by_name.values().any(|kept| kept.split_name().0 == *table));
    }

    fn check_name(&self, function: &Signature) -> Result<()> {
        let (table, member) = function.split_name();
        if !function.name.split('.').all(is_name) || member.contains('.') {
            return Err(Problem::new("this cannot name a function")
                .hint("use ASCII letters, digits and `_`, with at most one dot, as in `score.bonus`"));
        }
        if self.by_name.contains_key(function.name) || self.by_name.contains_key(table) {
            return Err(Problem::new("a function has that name already").hint("choose another"));
        }
        if self.tables.contains(function.name) {
            return Err(Problem::new("a table has that name already").hint("choose another"));
        }
        Ok(())
    }

    pub fn areas(&self) -> &[Area<Rc<ApiFunction>>] {
        &self.areas
    }

    pub fn functions(&self) -> impl Iterator<Item = &Rc<ApiFunction>> {
        self.areas.iter().flat_map(|area| &area.functions)
    }

    /// What a game has, or a test file.
    pub fn available(&self, is_test: bool) -> impl Iterator<Item = &Rc<ApiFunction>> {
        self.functions().filter(move |function| is_test || function.access != Access::Tests)
    }

    pub fn added(&self) -> impl Iterator<Item = &Rc<ApiFunction>> {
        self.functions().filter(|function| matches!(function.body, Body::Added(_)))
    }

    /// The functions of one table, or the global ones for "".
    pub fn members(&self, table: &str) -> impl Iterator<Item = &ApiFunction> {
        self.functions().filter(move |function| function.split_name().0 == table).map(Rc::as_ref)
    }

    pub fn find(&self, name: &str) -> Option<&ApiFunction> {
        self.by_name.get(name).map(Rc::as_ref)
    }

    /// A function that the bindings themselves name.
    pub fn function(&self, name: &str) -> &ApiFunction {
        &self.by_name[name]
    }

    /// `gfx`, `input` and the rest.
    pub fn tables(&self) -> &BTreeSet<&'static str> {
        &self.tables
    }

    /// The problem with `gfx.cirlce`.
    pub fn unknown_member(&self, table: &str, member: &str) -> Problem {
        let colors = NAMED.iter().map(|(name, _)| *name).filter(|_| table == "colors");
        let members: Vec<_> =
            self.members(table).map(|function| function.split_name().1).chain(colors).collect();
        let problem = Problem::new(format!("`{table}` has no `{}`", shortened(member, 80)));
        match nearest(member, members.iter().copied()) {
            Some(near) => problem.hint(format!("did you mean `{near}`?")),
            None => problem.hint(format!("it has {}", members.join(", "))),
        }
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn check_parameters(function: &Signature) -> Result<()> {
    let parameters = &function.parameters;
    limits::check_count("the number of parameters", parameters.len() as u64, MOST_PARAMETERS)
        .map_err(|problem| problem.hint("take some of them as the fields of one map"))?;
    for (place, parameter) in parameters.iter().enumerate() {
        if !is_name(parameter.name)
            || parameters[..place].iter().any(|earlier| earlier.name == parameter.name)
        {
            return Err(Problem::new(format!("{} cannot name a parameter", quoted(parameter.name)))
                .hint("give each a name of its own, of ASCII letters, digits and `_`"));
        }
    }
    if !parameters.is_sorted_by_key(|parameter| parameter.optional) {
        return Err(
            Problem::new("a required parameter follows an optional one").hint("put the optional ones last")
        );
    }
    let kinds = parameters.iter().map(|parameter| parameter.kind).chain(function.returns);
    match kinds.flat_map(|kinds| kinds.split('|')).find(|kind| !KINDS.contains(kind)) {
        Some(kind) => Err(Problem::unknown("kind", kind, KINDS)),
        None => Ok(()),
    }
}
