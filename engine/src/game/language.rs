//! What the engine needs to know of a script language, besides how to run it.

pub struct Language {
    /// Of its files, the usual one first.
    pub extensions: &'static [&'static str],
    /// Of a list, for paths such as `world.enemies[1]`.
    pub first_index: i64,
    /// Whether a function may declare more parameters than it is given.
    pub allows_spare_parameters: bool,
    /// Whether a probe can read the variables of the calls around the innermost.
    pub shows_callers: bool,
    /// Whether a value that no probe has tainted may hold any bits in that place.
    pub has_stale_taints: bool,
    pub hints: Hints,
}

/// What to try, in the language's own words.
pub struct Hints {
    /// For a handler that returned no world.
    pub return_the_world: &'static str,
    /// For a handler that left a field out.
    pub keep_other_fields: &'static str,
    /// The code that reads a field of a map, or gives a default.
    pub field_or: fn(map: &str, field: &str, default: &str) -> String,
    pub empty_list: &'static str,
    /// The smallest `init`, `tick` and `draw`.
    pub handlers: [&'static str; 3],
    /// How a function that the host cannot see is declared. The first word is what hides it.
    pub hidden_function: &'static str,
    /// The word before a `config` that the host cannot see, and what to write.
    pub hidden_config: (&'static str, &'static str),
    /// What comes before a top-level `config`'s name, and what opens its map.
    pub config_declaration: (&'static str, &'static str),
}

impl Language {
    pub fn has_file(&self, path: &str) -> bool {
        let (_, extension) = path.rsplit_once('.').unwrap_or_default();
        self.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }
}

/// Those that a program can run.
#[derive(Clone, Copy)]
pub struct Languages(pub &'static [&'static Language]);

impl Languages {
    pub fn of(self, path: &str) -> Option<&'static Language> {
        self.0.iter().copied().find(|language| language.has_file(path))
    }

    /// A script whose name ends in `_test`.
    pub fn is_test_file(self, path: &str) -> bool {
        self.of(path).is_some() && path.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with("_test"))
    }

    /// `stem` with each extension, as in "main.a, main.b or main.c".
    pub fn file_names(self, stem: &str) -> String {
        let extensions = self.0.iter().flat_map(|language| language.extensions);
        let names: Vec<_> = extensions.map(|extension| format!("{stem}.{extension}")).collect();
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => names.concat(),
        }
    }
}
