//! Makes a whole program of the functions: calls `effect`, puts each after those that it calls, and drops the rest.

use naga::{
    Arena, Binding, Block, EntryPoint, Expression, Function, FunctionArgument, FunctionResult, Handle,
    Interpolation, Sampling, ShaderStage, Span, Statement,
};

use super::types::{Type, listed};
use super::{Parser, tokens};
use crate::base::problem::{Problem, Result};
use crate::draw::shader::Scalar;

const SIGNATURE: &str = "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen)";

/// LÖVE's two forms of `effect`: the result and parameters of each, and how it is called.
const FORMS: [(&str, &str); 2] = [
    ("vec4(vec4, Image, vec2, vec2)", "love_Canvases[0] = effect(VaryingColor, MainTex, ghPlace, ghScreen);"),
    ("void()", "effect();"),
];

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Begun,
    Placed(Handle<Function>),
}

impl Parser {
    pub(super) fn link(&mut self) -> Result<()> {
        self.call_effect()?;
        self.define(self.ours("ghGlobals"))?;
        let (mut visits, mut ordered) = (vec![Visit::NotYet; self.functions.len()], Arena::new());
        let run = self.place_function(self.ours("ghRun"), &mut visits, &mut ordered)?;
        self.module.functions = ordered;
        self.add_entry_point(run)
    }

    fn ours(&self, name: &str) -> usize {
        self.functions.iter().position(|function| &*function.name == name).expect("the prelude declares it")
    }

    fn call_effect(&mut self) -> Result<()> {
        let effects = || self.functions.iter().filter(|function| &*function.name == "effect");
        let forms: Vec<_> = effects()
            .filter(|effect| effect.calls.is_some())
            .map(|effect| format!("{}{}", effect.result, listed(effect.parameters.iter().map(|one| &one.ty))))
            .collect();
        self.line = effects().next().map_or(0, |effect| effect.line);
        let Some((_, call)) = FORMS.iter().find(|(form, _)| forms.iter().any(|found| found == form)) else {
            return Err(Problem::new("the shader has no function `effect` of the right form")
                .hint(format!("define `{SIGNATURE}`")));
        };
        // The shader's own names must not hide the prelude's.
        self.scopes.truncate(1);
        self.file(tokens::lines(&format!("void ghEffect() {{ {call} }}"), true).concat())
    }

    fn place_function(
        &mut self,
        place: usize,
        visits: &mut [Visit],
        ordered: &mut Arena<Function>,
    ) -> Result<Handle<Function>> {
        let (name, old) = (self.functions[place].name.clone(), self.functions[place].handle);
        match visits[place] {
            Visit::NotYet => visits[place] = Visit::Begun,
            Visit::Placed(handle) => return Ok(handle),
            Visit::Begun => {
                return Err(Problem::new(format!(
                    "`{name}` ends up calling itself, which a shader cannot do"
                ))
                .hint("use a loop"));
            }
        }
        let calls = self.functions[place].calls.take();
        for (callee, line) in
            calls.ok_or_else(|| Problem::new(format!("`{name}` is declared, but never defined")))?
        {
            self.line = line;
            self.nested(|parser| parser.place_function(callee.index(), visits, ordered))?;
        }
        let renumber = |callee: &mut Handle<Function>| {
            if let Visit::Placed(new) = visits[callee.index()] {
                *callee = new;
            }
        };
        let mut function = std::mem::take(&mut self.module.functions[old]);
        each_call(&mut function.body, &renumber);
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::CallResult(callee) = expression {
                renumber(callee);
            }
        }
        let handle = ordered.append(function, self.module.functions.get_span(old));
        visits[place] = Visit::Placed(handle);
        Ok(handle)
    }

    /// For a GPU: it copies its inputs to the prelude's globals, and gives `ghColor`.
    fn add_entry_point(&mut self, run: Handle<Function>) -> Result<()> {
        self.line = 0;
        let at = |location, is_input: bool| Binding::Location {
            location,
            interpolation: is_input.then_some(Interpolation::Perspective),
            sampling: is_input.then_some(Sampling::Center),
            blend_src: None,
            per_primitive: false,
        };
        for (place, (name, size)) in (0..).zip([("ghTint", 4), ("ghPlace", 2), ("ghScreen", 2)]) {
            let ty = Type::Vector(Scalar::Float, size).handle(&mut self.module.types);
            self.body.function.arguments.push(FunctionArgument {
                name: None,
                ty,
                binding: Some(at(place, true)),
            });
            let (pointer, value) = (self.pointer_to(name)?, self.add(Expression::FunctionArgument(place))?);
            self.push(Statement::Store { pointer, value });
        }
        self.push(Statement::Call { function: run, arguments: Vec::new(), result: None });
        let pointer = self.pointer_to("ghColor")?;
        let value = Some(self.add(Expression::Load { pointer })?);
        let mut function = std::mem::take(&mut self.body.function);
        function.body.push(Statement::Return { value }, Span::UNDEFINED);
        let ty = Type::Vector(Scalar::Float, 4).handle(&mut self.module.types);
        function.result = Some(FunctionResult { ty, binding: Some(at(0, false)) });
        self.module.entry_points.push(EntryPoint {
            name: "main".to_owned(),
            stage: ShaderStage::Fragment,
            early_depth_test: None,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        Ok(())
    }

    fn pointer_to(&mut self, name: &str) -> Result<Handle<Expression>> {
        self.add(Expression::GlobalVariable(our_global(&self.module, name)))
    }
}

/// One that the prelude declares.
pub fn our_global(module: &naga::Module, name: &str) -> Handle<naga::GlobalVariable> {
    let found = module.global_variables.iter().find(|(_, global)| global.name.as_deref() == Some(name));
    found.expect("the prelude declares it").0
}

fn each_call(block: &mut Block, change: &impl Fn(&mut Handle<Function>)) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Call { function, .. } => change(function),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                each_call(first, change);
                each_call(second, change);
            }
            Statement::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| each_call(&mut case.body, change))
            }
            _ => {}
        }
    }
}
