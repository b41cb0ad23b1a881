//! Where a game is.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::language::{Language, Languages};
use crate::assets::Source;
use crate::base::fault::Fault;
use crate::base::problem::Problem;

#[derive(Clone)]
pub struct Location {
    pub source: Rc<dyn Source>,
    /// The main file, within `source`.
    pub main: String,
    /// The default for `config.title`, and for `config.id` where there is no folder to keep saves beside.
    pub name: String,
    pub language: &'static Language,
}

impl Location {
    /// Fails if `main` is in none of `languages`.
    pub fn new(source: Rc<dyn Source>, main: &str, name: &str, languages: Languages) -> Result<Self, Fault> {
        let language = languages.of(main).ok_or_else(|| {
            let kinds = languages.file_names("");
            let problem = Problem::new("this is not a kind of file that gamehost can run")
                .hint(format!("give a {kinds} file, or a folder with a main file of those kinds"));
            Fault::in_file(Path::new(&source.display(main)), None, problem)
        })?;
        Ok(Self { source, main: main.to_owned(), name: name.to_owned(), language })
    }

    /// The main file's path, as messages show it.
    pub fn path(&self) -> PathBuf {
        self.source.display(&self.main).into()
    }
}
