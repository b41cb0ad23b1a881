//! What `config.files` adds and removes.

use super::glob::Glob;

pub struct Rule {
    /// As the game gives it, less any `!`.
    pub text: String,
    pub removes: bool,
    /// For a file that it matches, and for those in a folder that it matches.
    pub globs: [Glob; 2],
}

impl Rule {
    fn new(written: &str) -> Self {
        let text = written.strip_prefix('!').unwrap_or(written);
        let removes = text != written;
        // `!*.psd` that missed one in a folder would ship it.
        let glob = if removes && !text.contains('/') { format!("**/{text}") } else { text.to_owned() };
        Self { text: text.to_owned(), removes, globs: [Glob::new(&glob), Glob::new(&format!("{glob}/**"))] }
    }

    pub fn matches(&self, path: &str) -> bool {
        self.globs.iter().any(|glob| glob.matches(path))
    }
}

pub struct Rules(pub Vec<Rule>);

impl Rules {
    pub fn new(files: &[String]) -> Self {
        Self(files.iter().map(|written| Rule::new(written)).collect())
    }

    pub fn additions(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().filter(|rule| !rule.removes)
    }

    /// The last rule that matches decides.
    pub fn that_removes(&self, path: &str) -> Option<&Rule> {
        self.0.iter().rfind(|rule| rule.matches(path)).filter(|rule| rule.removes)
    }
}
