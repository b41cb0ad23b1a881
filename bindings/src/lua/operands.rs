//! Saying which value was nil, or which table could not be written to.

use std::collections::BTreeSet;

use gamehost_engine::base::problem::{Problem, nearest, shortened};
use gamehost_engine::value::{Code, Names};
use mlua::{Lua, Table, Value};

use super::error_site::Operand;
use super::marks::{CONSTANT, SEALED};
use super::slots;
use crate::api::Api;
use crate::words::{DEFAULT_CONFIG_HINT, bare_color_hint};

/// Names that other Luas and LÖVE have.
const FOREIGN_NAMES: [(&[&str], &str); 8] = [
    (&["love"], "this is gamehost, not LÖVE: define `init`, `tick` and `draw`, and draw with `gfx`"),
    (
        &["io", "dofile", "loadfile"],
        "games cannot open files. Use `assets.text`, `assets.json`, `save` and `require`",
    ),
    (
        &["getfenv", "setfenv", "_ENV", "package", "module"],
        "keep a module's functions in a table, and return that",
    ),
    (
        &["os.date", "os.getenv", "os.execute", "os.remove", "os.rename"],
        "`os` has only `clock` and `time`, which read game time",
    ),
    (&["os.exit"], "call `app.quit()`"),
    (
        &["math.tointeger", "math.type"],
        "every Luau number is a double. Use `math.floor(x)`, or test `x % 1 == 0`",
    ),
    (&["math.maxinteger", "math.mininteger"], "every Luau number is a double. Use `math.huge` or `2^53`"),
    (&["vector"], "use `vec2(x, y)`"),
];
const MOST_NAMES: usize = 10_000;

pub struct Operands<'a> {
    pub lua: &'a Lua,
    pub environment: &'a Table,
    pub api: &'a Api,
    pub names: &'a Names,
    pub all: &'a [Operand],
    /// The names that the game's files use, which include those of its locals.
    pub words: &'a dyn Fn() -> BTreeSet<String>,
}

impl Operands<'_> {
    fn of_role<'b>(&'b self, roles: &'b [&str]) -> impl Iterator<Item = &'b Operand> {
        self.all.iter().filter(|operand| roles.contains(&operand.role.as_str()))
    }

    /// The nil that `message` is about.
    fn nil(&self, message: &str) -> Option<&Operand> {
        let is_about = |marks: &[&str]| marks.iter().any(|mark| message.contains(mark));
        let roles: &'static [&str] = if message.starts_with("attempt to call") {
            &["callee"]
        } else if is_about(&["attempt to ", "invalid 'for'", "index is nil"]) && is_about(&["nil"]) {
            &["operand"]
        } else if is_about(&["got nothing", "got nil", "missing argument"])
            && !is_about(&["`expect.", "`game."])
        {
            &["argument"]
        } else {
            &[]
        };
        let is_nil = |operand: &&Operand| roles.contains(&operand.role.as_str()) && operand.value.is_nil();
        self.all.iter().find(is_nil).filter(|operand| !["", "constant"].contains(&operand.kind.as_str()))
    }

    pub fn missing_field(&self, message: &str) -> Option<String> {
        self.nil(message)
            .filter(|nil| nil.kind == "field")?
            .key
            .as_string()
            .map(|name| name.to_string_lossy())
    }

    pub fn explain_nil(&self, message: &str) -> Option<Problem> {
        let Operand { kind, text, holder, holder_text, key, role, .. } = self.nil(message)?;
        let (text, holder_text) = (shortened(text, 100), shortened(holder_text, 100));
        let name = key.as_string().map(|name| shortened(&name.to_string_lossy(), 80));
        let problem = match (kind.as_str(), holder.as_table(), name) {
            ("global", _, Some(name)) => {
                const USUAL: &str = "check its spelling. A `local` must come before the code that uses it";
                let mut known = (self.words)();
                known.extend(names_in(self.environment));
                known.remove(&name);
                let hint = match nearest(&name, known.iter().map(String::as_str)) {
                    _ if let Some(hint) = bare_color_hint(&name, ".", &known, USUAL) => hint,
                    Some(near) => format!("did you mean `{near}`?"),
                    None if role == "callee" => {
                        "check its spelling. A `local function` must come before the code that calls it"
                            .to_owned()
                    }
                    None => USUAL.to_owned(),
                };
                Problem::new(format!("there is no variable `{name}`")).hint(hint)
            }
            ("field" | "method", Some(table), Some(name)) => {
                let known = names_in(table);
                let hint = match nearest(&name, known.iter().map(String::as_str)) {
                    _ if holder_text == "config" && ["width", "height"].contains(&name.as_str()) => {
                        DEFAULT_CONFIG_HINT.to_owned()
                    }
                    Some(near) => format!("did you mean `{near}`?"),
                    None if (1..=12).contains(&known.len()) => {
                        format!("it has {}", Vec::from_iter(known).join(", "))
                    }
                    None => "check its spelling, and that it is set before this point".to_owned(),
                };
                Problem::new(format!("`{holder_text}` has no `{name}`")).hint(hint)
            }
            ("field", Some(list), None)
                if let Some(index) = key.as_f64().or(key.as_integer().map(|index| index as f64)) =>
            {
                let hint = match list.raw_len() {
                    0 => "it has no items: check `#` first".to_owned(),
                    _ if index == 0.0 => "Lua's lists start at 1".to_owned(),
                    _ if index.fract() != 0.0 => "round the index down with `math.floor`".to_owned(),
                    length => format!("its items are at 1 to {length}"),
                };
                Problem::new(format!("`{holder_text}` has no item {index}")).hint(hint)
            }
            ("call", ..) => Problem::new(format!("`{text}` returned nothing"))
                .hint("end every path through that function with `return`"),
            _ if text == "self" => {
                Problem::new("`self` is nil").hint("call a method with a colon, as in `enemy:update(dt)`")
            }
            _ => Problem::new(format!("`{text}` is nil"))
                .hint("look at where it is set, and at what this function's caller passed"),
        };
        let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&text.as_str()));
        let hint = match foreign {
            Some((_, hint)) => Some((*hint).into()),
            None if text == "config" => Some(DEFAULT_CONFIG_HINT.into()),
            None => problem.hint,
        };
        Some(Problem { message: format!("{}: {message}", problem.message).into(), hint })
    }

    /// For `gfx:circle(...)`, which passes `gfx` as the first argument.
    pub fn colon_hint(&self) -> Option<String> {
        let Operand { text, holder_text, .. } =
            self.of_role(&["callee"]).find(|callee| callee.kind == "method")?;
        let name = text.replace(':', ".");
        (self.api.tables().contains(holder_text.as_str()) && self.api.find(&name).is_some())
            .then(|| format!("write `{name}`, with a dot rather than a colon"))
    }

    /// Luau has one message for every read-only table.
    pub fn explain_write(&self, earlier: Earlier) -> Problem {
        let is_read_only = |value: &Value| value.as_table().is_some_and(Table::is_readonly);
        let assigned = self
            .of_role(&["target"])
            .map(|target| (&target.holder, &target.holder_text, &target.text, &target.key));
        let passed =
            self.of_role(&["argument"]).map(|table| (&table.value, &table.text, &table.text, &Value::Nil));
        let found = assigned.chain(passed.filter(|(table, ..)| is_read_only(table))).next();
        let Some((table, table_text, text, key)) = found else { return frozen_world("this table") };
        let quoted = |text: &str| {
            if text.is_empty() { "this table".to_owned() } else { format!("`{}`", shortened(text, 100)) }
        };
        let name = key.as_string().map(|name| shortened(&name.to_string_lossy(), 80));
        let mut libraries =
            self.lua.globals().pairs::<String, Value>().flatten().collect::<Vec<_>>().into_iter();
        if table.as_table() == Some(self.environment)
            || self.of_role(&["target"]).any(|target| target.kind == "global")
        {
            return match name {
                Some(name) => Problem::new(format!("a handler cannot assign the global `{name}`"))
                    .hint(format!("write `local {name}` if it is needed only here, or keep it in the world if it must last")),
                None => Problem::new("a handler cannot assign a global").hint("keep it in the world"),
            };
        }
        if let Some((library, _)) = libraries.find(|(_, library)| library == table) {
            return Problem::new(format!("`{library}` is a built-in library, and cannot be changed")).hint(
                format!(
                    "write `local function {}`, or put it in a table of your own",
                    name.as_deref().unwrap_or("name")
                ),
            );
        }
        let origin = slots::with_slot(self.lua, table, |slot| {
            (slot.table().map(|table| (table.has(SEALED), table.has(CONSTANT))), slot.identity())
        });
        match origin.unwrap_or_default() {
            (Some((true, false)), _) => frozen_write(&quoted(text), &quoted(table_text), earlier),
            (Some((true, true)), address) => {
                let name = self
                    .names
                    .name(Code::Address(address))
                    .map_or("it", |name| name.rsplit(':').next().unwrap_or(name));
                frozen_world(&quoted(text)).hint(format!(
                    "{} comes from the top level, and froze when it was put in the world. Change it there with `with`, or put a copy there, as `thaw({name})`",
                    quoted(table_text)
                ))
            }
            _ => Problem::new(format!("{} is frozen, and cannot be changed", quoted(table_text)))
                .hint("change a copy, from `table.clone`"),
        }
    }
}

/// Why a frozen thing that a handler writes to may not be the one that its author meant.
#[derive(Clone, Copy, Default)]
pub enum Earlier {
    #[default]
    No,
    /// The handler has thawed its world.
    Thawed,
    /// It is a closure that a timer or the like has kept.
    Kept,
}

/// For a write to `what`, which is in `holder`.
pub fn frozen_write(what: &str, holder: &str, earlier: Earlier) -> Problem {
    let problem = frozen_world(what);
    match earlier {
        Earlier::No => problem,
        Earlier::Thawed => problem.hint(format!(
            "{holder} is from an earlier step, and this step has a new copy. Reach it through the thawed world, and keep \
             whatever holds on to it, such as a list of timers or tweens, in the world too"
        )),
        Earlier::Kept => problem.hint(format!(
            "{holder} is from an earlier step, when this closure was made. Change the world that the closure is given, \
             finding things there by an `id`. Or keep a list of timers in the world, whose closures are thawed with it"
        )),
    }
}

fn frozen_world(what: &str) -> Problem {
    Problem::new(format!("the world is frozen, so {what} cannot be changed"))
        .hint("return a changed copy with `with(world, { x = 1 })`, or get a writable one with `thaw(world)`")
}

/// A table's own, and those that it inherits.
fn names_in(table: &Table) -> BTreeSet<String> {
    let parent = |table: &Table| table.metatable()?.raw_get::<Table>("__index").ok();
    let mut names = BTreeSet::new();
    for table in std::iter::successors(Some(table.clone()), parent).take(16) {
        let keys = table.pairs::<Value, Value>().take(MOST_NAMES).flatten();
        names.extend(
            keys.filter_map(|(key, _)| Some(key.as_string()?.to_string_lossy()))
                .filter(|name| !name.starts_with("__")),
        );
    }
    names
}
