//! From LÖVE's dialect to a checked naga module, with errors on the shader's own lines.

use naga::front::glsl::{ErrorKind, Frontend, Options};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Function, GlobalVariable, Handle, Module, ShaderStage, Span};
use pp_rs::pp::Preprocessor;
use pp_rs::token::{Punct, TokenValue};

use super::guard;
use crate::base::limits::{SHADER_BYTES, SHADER_NESTING, exceeded};
use crate::base::problem::{Problem, Result, shortened};

const PRELUDE: &str = include_str!("prelude.glsl");
const MAIN: &str = include_str!("main.glsl");
/// What the prelude puts before a word that only Vulkan's GLSL reserves.
const RENAMED: &str = "ghWord_";
const SIGNATURE: &str = "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen)";

pub struct Source<'a> {
    path: &'a str,
    /// With each directive that is not for naga blanked out.
    code: String,
}

pub struct Parsed<'a> {
    pub source: Source<'a>,
    pub module: Module,
    pub info: ModuleInfo,
    /// Globals of the module, which keeps them private, since naga allows only some types of uniform.
    pub uniforms: Vec<Handle<GlobalVariable>>,
}

pub fn as_written(name: &str) -> String {
    name.replace(RENAMED, "")
}

impl<'a> Source<'a> {
    fn new(path: &'a str, text: &str) -> Self {
        let is_ours = |line: &str| {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            ["version", "pragma", "extension"].iter().any(|name| directive.starts_with(name))
        };
        let lines = text.lines().map(|line| if is_ours(line) { "" } else { line });
        Self { path, code: lines.flat_map(|line| [line, "\n"]).collect() }
    }

    /// Nothing outside the shader's own code.
    pub fn line(&self, span: Span) -> Option<u32> {
        // A span that starts in a macro of the prelude ends in the code that used it.
        let range = span.to_range()?;
        let offset = range.start.checked_sub(PRELUDE.len()).or(range.end.checked_sub(PRELUDE.len() + 1))?;
        let before = self.code.as_bytes().get(..offset).filter(|_| offset < self.code.len())?;
        Some(1 + before.iter().filter(|byte| **byte == b'\n').count() as u32)
    }

    pub fn blame(&self, span: Span, problem: Problem) -> Problem {
        let Some(line) = self.line(span) else { return problem.within(self.path) };
        let text = self.code.lines().nth(line as usize - 1).unwrap_or_default().trim();
        problem
            .or_hint(format!("look at `{}`", shortened(text, 120)))
            .within(format_args!("{}:{line}", self.path))
    }

    /// Finds what naga would choke on, or would explain badly.
    fn check_tokens(&self) -> Result<()> {
        let text = format!("{PRELUDE}{}", self.code);
        let (mut open, mut has_effect) = (Vec::new(), false);
        for (count, token) in Preprocessor::new(&text).map_while(|token| token.ok()).enumerate() {
            let span = Span::new(token.location.start, token.location.end);
            let refuse = |problem| Err(self.blame(span, problem));
            match token.value {
                _ if count > SHADER_BYTES => {
                    return refuse(exceeded("the code that macros make", SHADER_BYTES));
                }
                _ if open.len() > SHADER_NESTING => {
                    return refuse(exceeded("the depth of brackets", SHADER_NESTING));
                }
                TokenValue::Punct(Punct::LeftParen | Punct::LeftBrace | Punct::LeftBracket) => {
                    open.push(span)
                }
                TokenValue::Punct(Punct::RightParen | Punct::RightBrace | Punct::RightBracket) => {
                    _ = open.pop()
                }
                TokenValue::Ident(name) if name == "effect" => has_effect = true,
                TokenValue::Ident(name) if matches!(&*name, "varying" | "attribute" | "VERTEX") => {
                    return refuse(no_vertex_shaders());
                }
                _ => {}
            }
        }
        // naga itself says what is wrong with a directive.
        if Preprocessor::new(&text).take(SHADER_BYTES).any(|token| token.is_err()) {
            return Ok(());
        }
        if let Some(span) = open.pop() {
            return Err(self.blame(span, Problem::new("a bracket on this line is never closed")));
        }
        if self.code.contains("vec4 position(") {
            return Err(no_vertex_shaders().within(self.path));
        }
        if has_effect { Ok(()) } else { Err(no_effect().within(self.path)) }
    }

    /// `globals` are statements that run before `effect`.
    fn parse(&self, globals: &str) -> Result<Module> {
        let text = format!("{PRELUDE}{}{}", self.code, MAIN.replace("/* globals */", globals));
        Frontend::default().parse(&Options::from(ShaderStage::Fragment), &text).map_err(|errors| {
            let first = &errors.errors[0];
            let message = match &first.kind {
                ErrorKind::InvalidToken(..) => {
                    match first.meta.to_range().and_then(|range| text.get(range)) {
                        Some(word) if self.line(first.meta).is_some() => {
                            format!("syntax error at `{}`, or just before it", shortened(word, 40))
                        }
                        _ => "syntax error: a declaration is not finished".to_owned(),
                    }
                }
                kind => as_written(&kind.to_string()),
            };
            if self.line(first.meta).is_none() && message.contains("effect") {
                return no_effect().within(self.path);
            }
            self.blame(first.meta, Problem::new(message))
        })
    }

    /// naga silently drops the first value of a global unless it can work that out at once. These assign them.
    fn dropped_initialisers(&self, module: &Module) -> String {
        let mut statements = String::new();
        for (handle, global) in module.global_variables.iter() {
            let start = module.global_variables.get_span(handle).to_range().map_or(0, |range| range.start);
            let Some(rest) = start.checked_sub(PRELUDE.len()).and_then(|start| self.code.get(start..)) else {
                continue;
            };
            let mut depth = 0;
            let end = rest.find(|letter| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                depth == 0 && matches!(letter, ',' | ';')
            });
            if let (AddressSpace::Private, None, Some(name)) = (global.space, global.init, &global.name)
                && let Some((_, value)) = rest[..end.unwrap_or(0)].split_once('=')
            {
                statements += &format!("{name} = {value};\n");
            }
        }
        statements
    }

    pub fn validate(&self, module: &Module) -> Result<ModuleInfo> {
        let flags =
            ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY - ValidationFlags::BINDINGS;
        Validator::new(flags, Capabilities::empty()).validate(module).map_err(|error| {
            let mut cause: &dyn std::error::Error = error.as_inner();
            while let Some(deeper) = cause.source() {
                cause = deeper;
            }
            let span = error.spans().map(|(span, _)| *span).filter(|span| self.line(*span).is_some()).last();
            // The rest names parts of naga's module, which would mean nothing to the author.
            let cause = cause.to_string();
            let cause = cause.split(['[', '(']).next().unwrap_or_default().trim_end();
            self.blame(
                span.unwrap_or_default(),
                Problem::new(format!("the types do not fit, or this is not allowed: {cause}")),
            )
        })
    }
}

fn no_effect() -> Problem {
    Problem::new("the shader has no function `effect` of the right form")
        .hint(format!("define `{SIGNATURE}`"))
}

fn no_vertex_shaders() -> Problem {
    Problem::new("this is for a vertex shader, and only pixel shaders are supported")
        .hint("work it out in `effect`, or move the vertices in the script with `gfx.mesh`")
}

impl<'a> Parsed<'a> {
    pub fn new(path: &'a str, text: &str) -> Result<Self> {
        if text.len() > SHADER_BYTES {
            return Err(exceeded("the shader's size", format_args!("{SHADER_BYTES} bytes")).within(path));
        }
        let source = Source::new(path, text);
        source.check_tokens()?;
        let mut module = source.parse("")?;
        let globals = source.dropped_initialisers(&module);
        if !globals.is_empty() {
            module = source.parse(&globals)?;
        }
        let mut uniforms = Vec::new();
        for (handle, global) in module.global_variables.iter_mut() {
            if global.space == AddressSpace::Uniform {
                (global.space, global.binding) = (AddressSpace::Private, None);
                uniforms.push(handle);
            }
        }
        let info = source.validate(&module)?;
        let mut parsed = Self { source, module, info, uniforms };
        let work = parsed.global("ghWork");
        guard::bound_loops(&mut parsed.module, work).map_err(|problem| problem.within(path))?;
        parsed.info = parsed.source.validate(&parsed.module)?;
        Ok(parsed)
    }

    /// One of the prelude's, or of `main.glsl`'s.
    pub fn global(&self, name: &str) -> Handle<GlobalVariable> {
        let found =
            self.module.global_variables.iter().rfind(|(_, global)| global.name.as_deref() == Some(name));
        found.expect("our own GLSL declares it").0
    }

    pub fn function(&self, name: &str) -> Handle<Function> {
        let found = self.module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name));
        found.expect("our own GLSL defines it").0
    }
}
