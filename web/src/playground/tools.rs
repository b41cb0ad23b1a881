//! Testing, exporting and inspecting the project's files.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::FILE_BYTES;
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::game::{LoadOptions, Location, Warnings};
use gamehost_host::log::Log;
use gamehost_host::pack::export::{Export, export};
use gamehost_host::system::System;
use gamehost_host::testing::{TestOptions, run_each};

use super::project::{self, Project};
use super::protocol::{Diagnostic, Notice};
use crate::clock::time_limit;
use crate::page::{Console, LONGEST_LINE, send, send_with};
use crate::player::BUILD_MARK;

pub fn test(path: &str, update: bool) {
    let options = TestOptions {
        system: &Project,
        languages: LANGUAGES,
        loader: gamehost_bindings::load,
        time_limit: time_limit(),
        filter: None,
        update,
        game: None,
        warnings: Warnings::default(),
    };
    run_each(Path::new(path), &options, &mut |result| {
        let output = result.output.iter().map(|line| shortened(line, LONGEST_LINE)).collect();
        send(Notice::Tested {
            name: &result.name,
            output,
            failure: result.failure.as_ref().map(Diagnostic::from),
        });
    });
    options.warnings.take().iter().for_each(|warning| Console.say(warning));
}

pub fn inspect(path: &str) {
    let bytes = Project.read(Path::new(path), FILE_BYTES).map_err(|problem| problem.within(path));
    let problem = bytes.and_then(|bytes| gamehost_host::inspect::inspect(path, &bytes)).err();
    send(Notice::Inspected { problem: problem.as_ref().map(Problem::to_string) });
}

#[derive(Default)]
pub struct Exporter {
    /// Files of the web runtime's folder, by name.
    runtime: BTreeMap<String, Vec<u8>>,
}

impl Exporter {
    pub fn add_runtime_file(&mut self, name: String, bytes: &[u8]) {
        self.runtime.insert(name, bytes.to_vec());
    }

    pub fn pack(&mut self, main: &str, name: &str) {
        let mut attempt = || {
            self.check_release()?;
            let location = Location::new(project::files(), main, name, LANGUAGES)?;
            let options = LoadOptions::new(location, Rc::new(gamehost_bindings::load), time_limit());
            export(&Project, &options, &self.runtime)
        };
        match attempt().unwrap_or_else(|fault| Export::Refused(vec![fault])) {
            Export::Needs(files) => send(Notice::Needs { files }),
            Export::Refused(faults) => {
                send(Notice::Refused { problems: faults.iter().map(Diagnostic::from).collect() })
            }
            Export::Packed { zip, listing, warnings } => {
                send_with(Notice::Packed { listing, warnings }, &zip)
            }
        }
    }

    /// The site may have been updated since the page was loaded. Its files are then forgotten, to be asked for again.
    fn check_release(&mut self) -> Result<(), Fault> {
        let is_ours = |name: &str, bytes: &[u8]| match name {
            _ if name.ends_with(".xz") => bytes.starts_with(b"\xFD7zXZ"),
            _ if name.starts_with("lua") || name.starts_with("rhai") => {
                bytes.starts_with(format!("// {BUILD_MARK}").as_bytes())
            }
            _ => true,
        };
        let Some((name, _)) = self.runtime.iter().find(|(name, bytes)| !is_ours(name, bytes)) else {
            return Ok(());
        };
        let problem = Problem::new(format!("the downloaded {name} is not a runtime of this release"))
            .hint("load this page again, and then press Export");
        self.runtime.clear();
        Err(Fault::usage(problem))
    }
}
