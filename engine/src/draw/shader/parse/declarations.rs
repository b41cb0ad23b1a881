//! Types as they are written, and the declarations of variables.

use std::rc::Rc;

use naga::{AddressSpace, Expression, GlobalVariable};

use super::places::Place;
use super::tokens::{integer, is_word};
use super::types::Type;
use super::values::Value;
use super::{Parser, Symbol, no_vertex_shaders, unknown};
use crate::base::problem::{Problem, Result};
use crate::draw::shader::scalars::unsupported;

const QUALIFIERS: [&str; 16] = [
    "attribute",
    "centroid",
    "const",
    "flat",
    "highp",
    "in",
    "inout",
    "invariant",
    "lowp",
    "mediump",
    "noperspective",
    "out",
    "precise",
    "smooth",
    "uniform",
    "varying",
];

#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub is_const: bool,
    is_uniform: bool,
    pub is_in: bool,
    pub is_out: bool,
}

/// That a variable, a field or a parameter can have this type.
pub fn check_complete(ty: &Type) -> Result<()> {
    match ty {
        Type::Void => Err(Problem::new("only a function can be `void`")),
        Type::Array(_, 0) => {
            Err(Problem::new("this array needs a length").hint("write it between the brackets"))
        }
        _ => Ok(()),
    }
}

pub fn constant_lock(name: &str) -> Problem {
    Problem::new(format!("`{name}` is `const`, and is assigned to")).hint("change a copy of it")
}

impl Parser {
    pub(super) fn type_named(&self, word: &str) -> Option<Type> {
        match self.symbol(word) {
            Some(Symbol::Type(ty)) => Some(ty.clone()),
            _ => Type::named(word),
        }
    }

    pub(super) fn is_declaration(&self) -> bool {
        if self.type_named(self.peek()).is_none() {
            // Two words in a row are no expression, though the first may be a mistyped type.
            return is_word(self.peek()) && (is_word(self.ahead(1)) || self.peek() == "struct");
        }
        let (mut after, mut depth) = (1, 0);
        while (depth > 0 || self.ahead(after) == "[") && !self.ahead(after).is_empty() {
            depth += i32::from(self.ahead(after) == "[") - i32::from(self.ahead(after) == "]");
            after += 1;
        }
        self.ahead(after) != "("
    }

    /// Precision and interpolation make no difference here.
    pub(super) fn qualifiers(&mut self) -> Qualifiers {
        let mut found = Qualifiers::default();
        loop {
            if self.peek() == "layout" && self.ahead(1) == "(" {
                while !matches!(&*self.take(), ")" | "") {}
                continue;
            }
            if !QUALIFIERS.contains(&self.peek()) || !is_word(self.ahead(1)) {
                return found;
            }
            match &*self.take() {
                "const" => found.is_const = true,
                "uniform" => found.is_uniform = true,
                "in" | "varying" | "attribute" => found.is_in = true,
                "out" => found.is_out = true,
                "inout" => (found.is_in, found.is_out) = (true, true),
                _ => {}
            }
        }
    }

    pub(super) fn type_specifier(&mut self) -> Result<Type> {
        let ty = match self.type_named(self.peek()) {
            Some(ty) => {
                self.take();
                ty
            }
            None if self.peek() == "struct" => self.structure()?,
            None if self.is_name() => {
                let usual = ["float", "int", "bool", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "Image"];
                return Err(unknown("type", &self.take(), usual));
            }
            None => return Err(self.unexpected("a type")),
        };
        self.with_length(ty)
    }

    /// An array of `item`, if brackets come next.
    pub(super) fn with_length(&mut self, item: Type) -> Result<Type> {
        if !self.accept("[") {
            return Ok(item);
        }
        let length =
            if self.peek() == "]" { None } else { Some(self.constant_integer("an array's length")? as i32) };
        self.expect("]")?;
        if matches!(item, Type::Array(..)) || self.peek() == "[" {
            return Err(unsupported("an array of arrays").hint("use one array, with `row * width + column`"));
        }
        if length.is_some_and(|length| length < 1) {
            return Err(Problem::new("an array's length must be at least 1"));
        }
        check_complete(&item)?;
        Type::array(item, length.unwrap_or(0) as usize)
    }

    fn structure(&mut self) -> Result<Type> {
        self.expect("struct")?;
        let name = if self.peek() == "{" { format!("struct{}", self.next).into() } else { self.name()? };
        self.expect("{")?;
        let mut fields = Vec::new();
        while fields.is_empty() || !self.accept("}") {
            self.qualifiers();
            let base = self.type_specifier()?;
            loop {
                let (name, ty) = (self.name()?, self.with_length(base.clone())?);
                check_complete(&ty)?;
                fields.push((name, ty));
                if !self.accept(",") {
                    break;
                }
            }
            self.expect(";")?;
        }
        let ty = Type::structure(Rc::clone(&name), fields, &mut self.module.types)?;
        self.declare(name, Symbol::Type(ty.clone()))?;
        Ok(ty)
    }

    /// Of variables, a struct or a function, with its `;`.
    pub(super) fn declaration(&mut self) -> Result<()> {
        if self.peek() == "precision" || (self.peek() == "invariant" && self.ahead(2) == ";") {
            while is_word(self.peek()) {
                self.take();
            }
            return self.expect(";");
        }
        let qualifiers = self.qualifiers();
        if qualifiers.is_uniform && self.is_name() && self.ahead(1) == "{" {
            return Err(
                unsupported("a block of uniforms").hint("declare each with `extern`, or use a struct")
            );
        }
        let base = self.type_specifier()?;
        if self.ahead(1) == "(" {
            return self.function(base);
        }
        if self.peek() != ";" {
            self.variable_declaration(qualifiers, &base)?;
            while self.accept(",") {
                self.variable_declaration(qualifiers, &base)?;
            }
        }
        self.expect(";")
    }

    /// From its name on. Gives its first value, if it has one.
    pub(super) fn variable_declaration(
        &mut self,
        qualifiers: Qualifiers,
        base: &Type,
    ) -> Result<Option<Value>> {
        let (name, declared) = (self.name()?, self.with_length(base.clone())?);
        let first = self.accept("=").then(|| self.initialiser(&declared)).transpose()?;
        let ty = match (&first, declared) {
            (Some(first), _) => first.ty.clone(),
            (None, Type::Array(item, 0)) => Type::array(Type::clone(&item), self.length_by_use(&name))?,
            (None, declared) => declared,
        };
        check_complete(&ty)?;
        let lock = qualifiers.is_const.then(|| constant_lock(&name));
        let symbol = match first.clone() {
            Some(first) if qualifiers.is_const && first.bits().is_some() => Symbol::Constant(first),
            None if qualifiers.is_const => {
                return Err(Problem::new(format!("the constant `{name}` has no value")));
            }
            _ if qualifiers.is_uniform && !self.is_at_top_level() => {
                return Err(Problem::new("a uniform must be declared outside every function"));
            }
            first if !self.is_at_top_level() => {
                Symbol::Local(Place { lock, ..self.local(Some(&name), ty, first)? })
            }
            _ if qualifiers.is_in => Symbol::Unusable(no_vertex_shaders().within(format_args!("`{name}`"))),
            // In LÖVE, a shader with `void effect()` declares this itself.
            None if &*name == "MainTex" && self.line > 0 => return Ok(None),
            first if qualifiers.is_uniform => self.uniform(&name, ty, first)?,
            first => self.global(&name, ty, first, lock)?,
        };
        self.declare(name, symbol)?;
        Ok(first)
    }

    /// An array with no length and no value is as long as the numbers that index it need.
    fn length_by_use(&self, name: &str) -> usize {
        let uses =
            self.tokens[self.next..].windows(4).filter(|at| at[0].is(name) && at[1].is("[") && at[3].is("]"));
        uses.filter_map(|at| integer(&at[2].text)).max().map_or(1, |last| (last as usize).saturating_add(1))
    }

    fn initialiser(&mut self, ty: &Type) -> Result<Value> {
        if !self.accept("{") {
            let value = self.value()?;
            return match (ty, &value.ty) {
                (Type::Array(item, 0), Type::Array(given, _)) if item == given => Ok(value),
                _ => self.fit(value, ty),
            };
        }
        let mut parts = Vec::new();
        while !self.accept("}") {
            parts.push(self.initialiser(&ty.part(parts.len().min(ty.parts().saturating_sub(1))).0)?);
            if self.peek() != "}" {
                self.expect(",")?;
            }
        }
        self.construct_from_parts(ty.clone(), parts)
    }

    fn uniform(&mut self, name: &str, ty: Type, default: Option<Value>) -> Result<Symbol> {
        if default.as_ref().is_some_and(|default| default.bits().is_none()) {
            return Err(Problem::new(format!("the default of the uniform `{name}` is not a constant"))
                .hint("work it out from numbers and `const` values alone"));
        }
        let lock = Problem::new(format!("the uniform `{name}` is assigned to")).hint("change a copy of it");
        let symbol = self.global(name, ty, default, Some(lock))?;
        if let Symbol::Global(handle, ty, _) = &symbol {
            self.uniforms.push((*handle, ty.clone()));
        }
        Ok(symbol)
    }

    fn global(
        &mut self,
        name: &str,
        ty: Type,
        first: Option<Value>,
        lock: Option<Problem>,
    ) -> Result<Symbol> {
        let init =
            first.as_ref().and_then(Value::bits).map(|bits| self.global_expression(&ty, bits)).transpose()?;
        let global = GlobalVariable {
            name: Some(name.to_owned()),
            space: AddressSpace::Private,
            binding: None,
            ty: ty.handle(&mut self.module.types),
            init,
            memory_decorations: Default::default(),
        };
        let span = self.span();
        let global = self.module.global_variables.append(global, span);
        if let Some(first) = first.filter(|_| init.is_none()) {
            let pointer = self.add(Expression::GlobalVariable(global))?;
            self.store(&Place { pointer, ty: ty.clone(), swizzle: None, lock: None }, &first)?;
        }
        Ok(Symbol::Global(global, ty, lock))
    }
}
