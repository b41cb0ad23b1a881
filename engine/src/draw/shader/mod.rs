//! Pixel shaders in LÖVE's dialect.
//!
//! A shader is parsed once, into a naga module. A GPU gets naga's GLSL of that, and the rasteriser a `Program`.

mod dialect;
mod glsl;
mod guard;
mod lower;
mod machine;
mod parse;
mod program;
mod sample;
mod scalars;
mod surroundings;
mod uniforms;

use std::cell::RefCell;
use std::rc::Rc;

use self::dialect::Parsed;
use self::program::Program;
use self::uniforms::Uniform;
use super::list::Texture;
use crate::assets::{Asset, Assets};
use crate::base::extras;
use crate::base::id::unique_id;
use crate::base::math::Vec2;
use crate::base::panics;
use crate::base::problem::{Problem, Result, nearest};
use crate::value::Arg;

pub use self::glsl::Leaf;
pub(super) use self::machine::{Input, Machine, RUNAWAY};
pub(super) use self::sample::{LANES, Texels, sample};
pub use self::scalars::Scalar;
pub use self::surroundings::Surroundings;

pub const BUILT_IN: [(&str, &str); 7] = [
    ("bloom", include_str!("built_in/bloom.glsl")),
    ("blur", include_str!("built_in/blur.glsl")),
    ("crt", include_str!("built_in/crt.glsl")),
    ("dissolve", include_str!("built_in/dissolve.glsl")),
    ("palette", include_str!("built_in/palette.glsl")),
    ("vignette", include_str!("built_in/vignette.glsl")),
    ("wave", include_str!("built_in/wave.glsl")),
];

pub struct Shader {
    id: u64,
    path: String,
    uniforms: Vec<Uniform>,
    program: Program,
    /// Without its `#version` line, for OpenGL 3.3 and then for WebGL 2.
    glsl: [String; 2],
    leaves: Vec<Leaf>,
    /// Whether it sees an image's colours as its file has them. Ours see them premultiplied, so that filtering does not
    /// bring a transparent pixel's colour into an edge.
    reads_files: bool,
    /// The last uniforms with which its loops were seen to end.
    ends_with: RefCell<Vec<u32>>,
}

/// A shader, with what a script gave it.
#[derive(Clone)]
pub struct Shading {
    pub shader: Rc<Shader>,
    /// The bits of every uniform's numbers, after those of the `Surroundings`, which are left at 0.
    pub words: Vec<u32>,
    /// Those of its uniforms. The image that is being drawn is unit 0, and these are the next.
    pub images: Vec<Texture>,
}

/// A texture as a shader reads it.
pub struct Sampled {
    pub texture: Texture,
    /// The prelude's `ghLeastAlpha`.
    pub least_alpha: f32,
}

impl Sampled {
    fn new(texture: &Texture, reads_files: bool) -> Self {
        if reads_files
            && let Texture::Image(image) = texture
            && let Some(straight) = image.straight()
        {
            return Self { texture: Texture::Image(straight), least_alpha: 1.0 };
        }
        Self { texture: texture.clone(), least_alpha: 1e-6 }
    }
}

/// Gives the image at a path, and its size in a script's pixels.
pub type FindImage<'a> = dyn FnMut(&str) -> Result<(Texture, Vec2)> + 'a;

impl Shader {
    /// A problem starts with `path` and a line.
    pub fn compile(path: &str, source: &str) -> Result<Self> {
        if !extras::are_linked() {
            return Err(extras::missing());
        }
        // naga asserts what it expects of a module.
        let compiled = panics::caught(|| Ok(Self::compile_unguarded(path, source)));
        compiled.unwrap_or_else(|_| {
            Err(Problem::new(format!("{path}: the shader compiler could not read this"))
                .hint("undo the last change, and look for a slip in it"))
        })
    }

    fn compile_unguarded(path: &str, source: &str) -> Result<Self> {
        let parsed = Parsed::new(path, source)?;
        let uniforms = uniforms::declared(&parsed)?;
        let program = lower::program(&parsed, &uniforms)?;
        let (glsl, leaves) = glsl::write(parsed, &uniforms)?;
        Ok(Self {
            id: unique_id(),
            path: path.to_owned(),
            uniforms,
            program,
            glsl,
            leaves,
            reads_files: true,
            ends_with: RefCell::default(),
        })
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn glsl(&self, is_embedded: bool) -> &str {
        &self.glsl[usize::from(is_embedded)]
    }

    /// The uniforms of `glsl`.
    pub fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }
}

impl Shading {
    /// `values` is a map, or nothing.
    pub fn new(shader: Rc<Shader>, values: Arg<'_>, seconds: f64, find: &mut FindImage<'_>) -> Result<Self> {
        let (words, images) = uniforms::read(&shader.uniforms, values, seconds, shader.reads_files, find)
            .map_err(|problem| problem.within(&shader.path))?;
        if extras::are_linked() && shader.program.runaway.is_some() && *shader.ends_with.borrow() != words {
            if let Some(line) = machine::endless_loop(&shader.program, &words) {
                return Err(guard::runaway().within(format_args!("{}:{line}", shader.path)));
            }
            shader.ends_with.replace(words.clone());
        }
        Ok(Self { shader, words, images })
    }

    /// What a batch of `texture` gives it as unit 0.
    pub fn sampled(&self, texture: &Texture) -> Sampled {
        Sampled::new(texture, self.shader.reads_files)
    }
}

impl Asset for Shader {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let within = |problem: Problem| problem.within(path);
        if assets.find(path).map_err(within)?.is_some() {
            return Self::compile(path, &assets.text(path).map_err(within)?);
        }
        if let Some((_, source)) = BUILT_IN.iter().find(|(name, _)| *name == path) {
            return Ok(Self { reads_files: false, ..Self::compile(path, source)? });
        }
        let problem = within(assets.missing(path));
        Err(match nearest(path, BUILT_IN.map(|(name, _)| name)).filter(|_| !path.contains('.')) {
            Some(name) => problem.hint(format!("did you mean the built-in \"{name}\"?")),
            None => problem,
        })
    }

    fn blame(_: &str, problem: Problem) -> Problem {
        problem
    }
}
