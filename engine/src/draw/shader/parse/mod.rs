//! GLSL 3.30, as LÖVE 11 compiles it, to a naga module. It takes one pass: each construct is checked and written out as
//! it is read. The spans in the module are numbers of lines.
//!
//! naga's own reader is for Vulkan's GLSL. It refuses much that LÖVE's shaders hold, such as `?:` in a constant, an array
//! with no length and a prototype, and misreads some: it runs both sides of `&&`.

mod built_ins;
mod calls;
mod constructors;
mod declarations;
mod expressions;
mod functions;
mod link;
mod macros;
mod operators;
mod places;
mod statements;
mod tokens;
mod types;
mod values;

use std::rc::Rc;

use naga::{Block, Constant, Function, GlobalVariable, Handle, Module, Span, Statement};
use rustc_hash::FxHashMap;

use self::functions::Declared;
pub use self::link::our_global;
use self::macros::Preprocessor;
use self::places::Place;
use self::tokens::{Token, is_word};
pub use self::types::Type;
use self::values::Value;
use crate::base::limits::{SHADER_DEPTH, SHADER_NESTING, check_count};
use crate::base::problem::{Problem, Result, shortened};

const PRELUDE: &str = include_str!("../prelude.glsl");

const KEYWORDS: [&str; 21] = [
    "break", "case", "const", "continue", "default", "discard", "do", "else", "false", "for", "if", "in",
    "inout", "out", "return", "struct", "switch", "true", "uniform", "varying", "while",
];

#[derive(Clone)]
enum Symbol {
    Constant(Value),
    Local(Place),
    /// With why it cannot be assigned to, if it cannot.
    Global(Handle<GlobalVariable>, Type, Option<Problem>),
    Type(Type),
    /// Declaring it is harmless, and using it is this error.
    Unusable(Problem),
}

/// The function that is being written. Between functions, it is the one that gives globals their first values.
#[derive(Default)]
struct Body {
    /// Its `body` is the innermost block so far.
    function: Function,
    result: Type,
    has_return: bool,
    /// Each with its line.
    calls: Vec<(Handle<Function>, u32)>,
    /// How many are open.
    loops: usize,
    switches: usize,
}

/// A constant's type and bits.
type ConstantKey = (Handle<naga::Type>, Rc<[u32]>);
pub type Uniforms = Vec<(Handle<GlobalVariable>, Type)>;

#[derive(Default)]
struct Parser {
    tokens: Vec<Token>,
    next: usize,
    /// Of the last token that was taken. An error is on this line.
    line: u32,
    depth: usize,
    /// Expressions written so far.
    size: usize,
    module: Module,
    uniforms: Uniforms,
    constants: FxHashMap<ConstantKey, Handle<Constant>>,
    /// Innermost last. The prelude's is the first, and the shader's own globals are the second.
    scopes: Vec<FxHashMap<Rc<str>, Symbol>>,
    /// In the order of the module's.
    functions: Vec<Declared>,
    body: Body,
}

/// The module and its uniforms, which are private globals, since naga allows only some types of uniform.
pub fn parse(code: &str) -> Result<(Module, Uniforms), (Span, Problem)> {
    let (mut parser, mut preprocessor) = (Parser::default(), Preprocessor::default());
    for (text, is_ours) in [(PRELUDE, true), (code, false)] {
        let lines = tokens::lines(text, is_ours);
        if let Some(line) = vertex_shader(&lines.concat()) {
            return Err((span_of(line), no_vertex_shaders()));
        }
        let tokens = preprocessor.run(lines);
        let tokens = tokens.map_err(|problem| (span_of(preprocessor.line), problem))?;
        parser.scopes.push(FxHashMap::default());
        parser.file(tokens).map_err(|problem| (parser.span(), problem))?;
    }
    parser.link().map_err(|problem| (parser.span(), problem))?;
    Ok((parser.module, parser.uniforms))
}

fn span_of(line: u32) -> Span {
    Span::new(line, line)
}

pub fn line_of(span: Span) -> Option<u32> {
    span.to_range().map(|range| range.start as u32)
}

fn never_closed() -> Problem {
    Problem::new("a bracket on this line is never closed")
}

/// The line of a vertex shader that does more than the usual one. As in LÖVE, it is found whatever `#if` it is in.
fn vertex_shader(tokens: &[Token]) -> Option<u32> {
    let texts: Vec<_> = tokens.iter().map(|token| &*token.text).collect();
    let start = texts.windows(3).position(|words| words == ["vec4", "position", "("])?;
    let is_usual = matches!(
        texts[start + 3..],
        ["mat4", a, ",", "vec4", b, ")", "{", "return", left, "*", right, ";", "}", ..] if [a, b] == [left, right]
    );
    (!is_usual).then_some(tokens[start].line)
}

fn no_vertex_shaders() -> Problem {
    Problem::new("this is for a vertex shader, and only pixel shaders are supported")
        .hint("work it out in `effect`, or move the vertices in the script with `gfx.mesh`")
}

/// For a name that is not declared. LÖVE has some that we cannot.
fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> Problem {
    const IMAGES: [&str; 5] = ["ArrayImage", "CubeImage", "VolumeImage", "VideoTexel", "textureCube"];
    const MATRICES: [&str; 4] =
        ["TransformMatrix", "ProjectionMatrix", "TransformProjectionMatrix", "NormalMatrix"];
    let is_image = name.trim_start_matches(['i', 'u']).starts_with("sampler")
        || (name.starts_with("Depth") && name.ends_with("Image"));
    if is_image || IMAGES.contains(&name) {
        return Problem::new(format!("`{name}` is not supported: a shader has only 2D images"))
            .hint("use an `Image`, and put the layers or faces side by side in it");
    }
    if MATRICES.contains(&name) || name.ends_with("FromLocal") || name == "ClipSpaceFromView" {
        return Problem::new(format!("`{name}` is not supported: a shader does not see the transform"))
            .hint("give the camera's position or a matrix as a uniform");
    }
    Problem::unknown(kind, name, known)
}

impl Parser {
    fn file(&mut self, tokens: Vec<Token>) -> Result<()> {
        (self.tokens, self.next) = (tokens, 0);
        self.check_brackets()?;
        while self.next < self.tokens.len() {
            if !self.accept(";") {
                self.declaration()?;
            }
        }
        Ok(())
    }

    /// One that is missing would otherwise be blamed on a later line.
    fn check_brackets(&mut self) -> Result<()> {
        let mut open = Vec::new();
        for token in &self.tokens {
            self.line = token.line;
            match &*token.text {
                "(" | "[" | "{" => open.push(token),
                ")" | "]" | "}" => match open.pop() {
                    Some(start)
                        if ["()", "[]", "{}"].contains(&&*format!("{}{}", start.text, token.text)) => {}
                    Some(start) if !start.is("{") => {
                        self.line = start.line;
                        return Err(never_closed());
                    }
                    _ => return Err(Problem::new(format!("this `{}` closes nothing", token.text))),
                },
                _ => {}
            }
            check_count("the depth of brackets", open.len() as u64, SHADER_NESTING)?;
        }
        let Some(start) = open.pop() else { return Ok(()) };
        self.line = start.line;
        Err(never_closed())
    }

    fn span(&self) -> Span {
        span_of(self.line)
    }

    /// The token that many after the next. Past the end, it is empty.
    fn ahead(&self, count: usize) -> &str {
        self.tokens.get(self.next + count).map_or("", |token| &token.text)
    }

    fn peek(&self) -> &str {
        self.ahead(0)
    }

    fn take(&mut self) -> Rc<str> {
        let Some(token) = self.tokens.get(self.next) else { return "".into() };
        (self.line, self.next) = (token.line, self.next + 1);
        token.text.clone()
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        if is_next {
            self.take();
        }
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&mut self, wanted: &str) -> Problem {
        Problem::new(match &*self.take() {
            "" => format!("syntax error: expected {wanted} at the end of the file"),
            found => format!("syntax error: expected {wanted} before `{}`", shortened(found, 40)),
        })
    }

    fn is_name(&self) -> bool {
        is_word(self.peek()) && !KEYWORDS.contains(&self.peek()) && Type::named(self.peek()).is_none()
    }

    fn name(&mut self) -> Result<Rc<str>> {
        if self.is_name() { Ok(self.take()) } else { Err(self.unexpected("a name")) }
    }

    /// For what can hold itself with no brackets, such as `else if`.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        check_count("the depth of statements and operators", self.depth as u64, SHADER_DEPTH)?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(FxHashMap::default());
        let result = read(self);
        self.scopes.pop();
        result
    }

    fn is_at_top_level(&self) -> bool {
        self.scopes.len() <= 2
    }

    fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    fn declare(&mut self, name: Rc<str>, symbol: Symbol) -> Result<()> {
        match self.scopes.last_mut().and_then(|scope| scope.insert(name.clone(), symbol)) {
            Some(_) => Err(Problem::new(format!("`{name}` is already declared"))),
            None => Ok(()),
        }
    }

    fn push(&mut self, statement: Statement) {
        let span = self.span();
        self.body.function.body.push(statement, span);
    }

    /// Keeps the statements that `write` makes apart.
    fn block<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Block, T)> {
        let outer = std::mem::take(&mut self.body.function.body);
        let result = write(self)?;
        Ok((std::mem::replace(&mut self.body.function.body, outer), result))
    }

    fn append(&mut self, block: Block) {
        self.body.function.body.extend_block(block);
    }
}
