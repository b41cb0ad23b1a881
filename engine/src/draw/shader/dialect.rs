//! From LÖVE's dialect to a checked naga module, with errors on the shader's own lines.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Function, GlobalVariable, Handle, Module, Span};

use super::guard;
use super::parse::{Uniforms, line_of, our_global, parse};
use crate::base::limits::{SHADER_BYTES, exceeded};
use crate::base::problem::{Problem, Result, shortened};

pub struct Source<'a> {
    path: &'a str,
    code: &'a str,
}

pub struct Parsed<'a> {
    pub source: Source<'a>,
    pub module: Module,
    pub info: ModuleInfo,
    /// Globals of the module.
    pub uniforms: Uniforms,
}

impl Source<'_> {
    pub fn blame(&self, span: Span, problem: Problem) -> Problem {
        let Some(line) = line_of(span) else { return problem.within(self.path) };
        let text = self.code.lines().nth(line as usize - 1).unwrap_or_default().trim();
        problem
            .or_hint(format!("look at `{}`", shortened(text, 120)))
            .within(format_args!("{}:{line}", self.path))
    }

    /// Types have been checked by now, so this only guards against a slip of ours.
    fn validate(&self, module: &Module) -> Result<ModuleInfo> {
        let flags =
            ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY - ValidationFlags::BINDINGS;
        Validator::new(flags, Capabilities::empty()).validate(module).map_err(|error| {
            let span = error.spans().map(|(span, _)| *span).filter(Span::is_defined).last();
            let problem = Problem::new("a GPU could not run this");
            self.blame(span.unwrap_or_default(), problem)
        })
    }
}

impl<'a> Parsed<'a> {
    pub fn new(path: &'a str, code: &'a str) -> Result<Self> {
        if code.len() > SHADER_BYTES {
            return Err(exceeded("the shader's size", format_args!("{SHADER_BYTES} bytes")).within(path));
        }
        let source = Source { path, code };
        let blame = |(span, problem)| source.blame(span, problem);
        let (mut module, uniforms) = parse(code).map_err(blame)?;
        let work = our_global(&module, "ghWork");
        guard::bound_loops(&mut module, work).map_err(blame)?;
        let info = source.validate(&module)?;
        Ok(Self { source, module, info, uniforms })
    }

    /// One of the prelude's.
    pub fn global(&self, name: &str) -> Handle<GlobalVariable> {
        our_global(&self.module, name)
    }

    /// The function that the entry point calls, which is after all that it needs.
    pub fn run(&self) -> Handle<Function> {
        self.module.functions.iter().next_back().expect("the prelude defines it").0
    }
}
