//! The layout that `docs/architecture.md` describes, read from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::UseTree;
use syn::visit::{self, Visit};

use crate::support::{Sandbox, project};

const ENGINE: [&str; 10] =
    ["base", "value", "assets", "kit", "draw", "sim", "ui", "game", "timeline", "online"];
const CRATES: [&str; 6] = ["engine/src", "host/src", "bindings/src", "luau/src", "web/src", "cli"];
const SYSTEM_PATHS: [&str; 13] = [
    "std::env",
    "std::fs",
    "std::io::stderr",
    "std::io::stdin",
    "std::io::stdout",
    "std::net",
    "std::os",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "notify",
    "sdl2",
];
/// Macros, and methods of `Path`, that reach the system with no import to show it.
const SYSTEM_CALLS: [&str; 11] = [
    "dbg!",
    "eprint!",
    "eprintln!",
    "print!",
    "println!",
    "canonicalize",
    "exists",
    "is_symlink",
    "read_dir",
    "read_link",
    "try_exists",
];

type Names = Vec<String>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Module {
    imports: BTreeMap<String, Names>,
    paths: Vec<Names>,
    calls: BTreeSet<String>,
}

impl Module {
    fn import(&mut self, mut path: Names, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.import(path.clone(), item);
                }
                return;
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(last) => (last.ident.to_string(), None),
            UseTree::Rename(last) => (last.ident.to_string(), Some(last.rename.to_string())),
        };
        if name != "self" {
            path.push(name);
        }
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|it| it.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test"))
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.args.is_empty() {
            self.calls.insert(call.method.to_string());
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.calls.extend(call.path.get_ident().map(|name| format!("{name}!")));
        let arguments = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        for argument in call.parse_body_with(arguments).unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}

/// Modules by their paths, which start with "crate".
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(root: &Path) -> Self {
        let mut modules = BTreeMap::new();
        for file in walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path()) {
            if file.extension().is_some_and(|extension| extension == "rs") && !file.ends_with("main.rs") {
                let mut module = Module::default();
                module.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
                let inside = Path::new("crate").join(file.strip_prefix(root).unwrap()).with_extension("");
                let names = inside.iter().map(|name| name.to_str().unwrap().to_owned());
                modules.insert(names.filter(|name| name != "mod" && name != "lib").collect(), module);
            }
        }
        Self(modules)
    }

    /// Where `path` is defined, through any imports on the way.
    fn resolve(&self, from: &[String], path: &[String]) -> Names {
        let mut place = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&place[..], std::slice::from_ref(name)].concat();
            let import = self.0.get(&place).and_then(|module| module.imports.get(name));
            place = match (name.as_str(), import) {
                ("crate", _) => vec![name.clone()],
                ("self", _) => place,
                ("super", _) => place[..place.len() - 1].to_vec(),
                _ if self.0.contains_key(&child) => child,
                (_, Some(import)) if import[0] != *name => self.resolve(&place, import),
                _ if index == 0 => vec![name.clone()],
                _ => child,
            };
        }
        place
    }

    /// Each module with each item that it names.
    fn uses(&self) -> impl Iterator<Item = (&Names, Names)> {
        self.0
            .iter()
            .flat_map(|(from, module)| module.paths.iter().map(move |path| (from, path)))
            .map(|(from, path)| (from, self.resolve(from, path)))
    }

    /// Which modules use which of their siblings, themselves or through their children.
    fn edges(&self) -> BTreeSet<(String, String)> {
        let mut edges = BTreeSet::new();
        for (from, to) in self.uses() {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if shared > 0 && shared < from.len().min(to.len()) && self.0.contains_key(&to[..=shared]) {
                edges.insert((from[..=shared].join("::"), to[..=shared].join("::")));
            }
        }
        edges
    }

    /// What is left when every edge that starts or ends a chain is taken away.
    fn circles(&self) -> BTreeSet<(String, String)> {
        let mut edges = self.edges();
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| {
                before.iter().any(|(_, b)| b == from) && before.iter().any(|(a, _)| a == to)
            });
            if edges == before {
                return edges;
            }
        }
    }

    fn upward_uses(&self, layers: &[&str]) -> Vec<(String, String)> {
        let layer = |module: &str| layers.iter().position(|name| module == format!("crate::{name}"));
        self.edges().into_iter().filter(|(from, to)| layer(from) < layer(to)).collect()
    }

    /// Outside the module `desktop`.
    fn system_uses(&self) -> Vec<String> {
        let is_desktop = |module: &Names| module.get(1).is_some_and(|name| name == "desktop");
        let mut found = Vec::new();
        for (from, to) in self.uses().filter(|(from, _)| !is_desktop(from)) {
            let text = to.join("::") + "::";
            let mut forbidden = SYSTEM_PATHS.iter().chain(&["crate::desktop"]);
            if forbidden.any(|path| text.starts_with(&format!("{path}::"))) {
                found.push(format!("{} uses {}", from.join("::"), to.join("::")));
            }
        }
        for (from, module) in self.0.iter().filter(|(from, _)| !is_desktop(from)) {
            let calls = SYSTEM_CALLS.iter().filter(|call| module.calls.contains(**call));
            found.extend(calls.map(|call| format!("{} calls {call}", from.join("::"))));
        }
        found
    }
}

#[test]
fn each_module_of_the_engine_uses_only_those_before_it() {
    let engine = Crate::read(&project("engine/src"));
    let modules = engine.0.keys().filter(|path| path.len() == 2).map(|path| path[1].as_str());
    assert_eq!(modules.collect::<BTreeSet<_>>(), ENGINE.into());
    assert_eq!(engine.upward_uses(&ENGINE), []);
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circles = CRATES.map(|root| (root, Crate::read(&project(root)).circles()));
    assert!(circles.iter().all(|(_, edges)| edges.is_empty()), "{circles:#?}");
}

#[test]
fn only_desktop_reaches_the_operating_system() {
    let found = CRATES[..4].iter().flat_map(|root| Crate::read(&project(root)).system_uses());
    assert_eq!(found.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_engine_names_no_language() {
    let mut found = Vec::new();
    for file in walkdir::WalkDir::new(project("engine")).into_iter().map(|entry| entry.unwrap().into_path()) {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let code = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"));
        for line in code {
            let is_language = |word: &str| ["lua", "luau", "mlua", "rhai"].contains(&&*word.to_lowercase());
            if line.split(|letter: char| !letter.is_alphabetic()).any(is_language) {
                found.push(format!("{}: {line}", file.display()));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn planted_faults_are_found() {
    let sandbox = Sandbox::with(&[
        ("lib.rs", "mod low; mod high; pub use high::Tall;"),
        ("low/mod.rs", "mod inner;"),
        (
            "low/inner.rs",
            "use std::{time}; fn f(_: crate::Tall) { println!(\"{:?}\", time::Instant::now()); }",
        ),
        ("high.rs", "use super::low::{self}; #[cfg(test)] mod tests { use std::fs; }"),
    ]);
    let planted = Crate::read(&sandbox.path(""));
    assert_eq!(planted.upward_uses(&["low", "high"]), [("crate::low".into(), "crate::high".into())]);
    assert_eq!(planted.circles().len(), 2);
    assert_eq!(
        planted.system_uses(),
        ["crate::low::inner uses std::time::Instant::now", "crate::low::inner calls println!"]
    );
}
