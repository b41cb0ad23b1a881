//! A shader for the GPU: naga's GLSL, with real uniforms and textures put back.

use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::{Module, ShaderStage, TypeInner};

use super::dialect::Parsed;
use super::parse::Type;
use super::scalars::Scalar;
use super::uniforms::Uniform;
use crate::base::limits::SHADER_WORK;
use crate::base::problem::{Problem, Result};

/// A number, vector or matrix among the uniforms, which is what OpenGL sets in one call.
pub struct Leaf {
    pub name: String,
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
    /// Its place in a shading's words.
    pub start: usize,
}

/// naga changes a name that ends in a digit.
fn uniform_name(place: usize) -> String {
    format!("ghUniform{place}x")
}

fn member_name(place: usize) -> String {
    format!("member{place}x")
}

pub fn write(mut parsed: Parsed<'_>, uniforms: &[Uniform]) -> Result<([String; 2], Vec<Leaf>)> {
    let mut leaves = Vec::new();
    let mut images = 0;
    for (place, uniform) in uniforms.iter().enumerate() {
        let global = &mut parsed.module.global_variables[uniform.global];
        (global.name, global.init) = (Some(uniform_name(place)), None);
        add_leaves(&uniform.ty, uniform_name(place), uniform.words.start, &mut leaves, &mut images);
    }
    name_members(&mut parsed.module);
    let has_loops = !parsed.info.get_entry_point(0)[parsed.global("ghWork")].is_empty();
    let [desktop, embedded] = [Version::Desktop(330), Version::Embedded { version: 300, is_webgl: true }]
        .map(|version| {
            let options = Options { version, writer_flags: WriterFlags::empty(), ..Options::default() };
            let pipeline = PipelineOptions {
                shader_stage: ShaderStage::Fragment,
                entry_point: "main".to_owned(),
                multiview: None,
            };
            let mut text = String::new();
            Writer::new(&mut text, &parsed.module, &parsed.info, &options, &pipeline, Default::default())
                .and_then(|mut writer| writer.write())
                .map_err(|_| {
                    parsed.source.blame(Default::default(), Problem::new("a GPU could not run this"))
                })?;
            Ok(finished(&text, images, has_loops))
        });
    Ok(([desktop?, embedded?], leaves))
}

fn add_leaves(ty: &Type, name: String, start: usize, leaves: &mut Vec<Leaf>, images: &mut usize) {
    *images += usize::from(ty.is_image());
    match *ty {
        Type::Vector(scalar, rows) => leaves.push(Leaf { name, scalar, columns: 1, rows, start }),
        Type::Matrix(columns, rows) => {
            leaves.push(Leaf { name, scalar: Scalar::Float, columns, rows, start })
        }
        _ => {
            for place in 0..ty.parts() {
                let name = match ty {
                    Type::Array(..) => format!("{name}[{place}]"),
                    _ => format!("{name}.{}", member_name(place)),
                };
                let (part, words) = ty.part(place);
                add_leaves(&part, name, start + words.start, leaves, images);
            }
        }
    }
}

/// So that the names of leaves are known.
fn name_members(module: &mut Module) {
    let named: Vec<_> = module
        .types
        .iter()
        .filter(|(_, ty)| ty.name.is_some())
        .map(|(handle, ty)| (handle, ty.clone()))
        .collect();
    for (handle, mut ty) in named {
        if let TypeInner::Struct { members, .. } = &mut ty.inner {
            for (place, member) in members.iter_mut().enumerate() {
                member.name = Some(member_name(place));
            }
            if module.types.get(&ty).is_none() {
                module.types.replace(handle, ty);
            }
        }
    }
}

/// Images are in the units from 0. The last is the mask of a glyph, and the vertex shader says how much of it counts.
fn finished(text: &str, images: usize, has_loops: bool) -> String {
    let mut out = String::new();
    for line in text.lines().filter(|line| !line.starts_with("#version")) {
        match line.split_once(" = ") {
            Some((declaration, _)) if declaration.contains(" ghUniform") && !line.starts_with(' ') => {
                out += &format!("uniform {declaration};");
            }
            _ if line.starts_with("vec4 ghFetch(") => {
                out += &format!("vec4 ghFetch(int unit, vec2 uv);\n{}", line.replace("ghFetch", "ghUnused"));
            }
            _ if line.starts_with("void main()") => out += &line.replace("main", "ghMain"),
            _ => out += line,
        }
        out.push('\n');
    }
    let images = images.min(1 + crate::base::limits::SHADER_IMAGES);
    out += &format!("uniform sampler2D ghImages[{images}];\nvec4 ghFetch(int unit, vec2 uv) {{\n");
    for unit in 1..images {
        out += &format!("    if (unit == {unit}) return textureLod(ghImages[{unit}], uv, 0.0);\n");
    }
    let runaway = format!("if (ghWork > {SHADER_WORK}) _fs2p_location0 = vec4(1.0, 0.0, 1.0, 1.0);");
    out + &format!(
        "    return textureLod(ghImages[0], uv, 0.0);
}}
uniform sampler2D ghMask;
smooth in vec3 ghCoverage;
void main() {{
    ghMain();
    {}
    _fs2p_location0 *= ghCoverage.z * textureLod(ghMask, ghCoverage.xy, 0.0).a;
}}
",
        if has_loops { &runaway } else { "" }
    )
}
