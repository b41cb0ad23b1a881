//! What the GPU runs: the plain program, and one for each of a game's shaders.

use std::rc::Rc;

use gamehost_engine::base::limits::SHADER_IMAGES;
use gamehost_engine::draw::shader::{Leaf, Scalar, Shader};
use glow::{Context, HasContext, UniformLocation};

/// After the image that is drawn, and those among the uniforms.
pub const MASK_UNIT: usize = 1 + SHADER_IMAGES;

/// The outputs have the names that naga gives to a fragment shader's inputs.
const VERTEX_SHADER: &str = "
uniform vec4 ghView;
uniform vec3 ghToScreen;
uniform vec3 ghRoute;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 rgba;
layout(location = 2) in vec2 uv;
smooth out vec4 _vs2fs_location0;
smooth out vec2 _vs2fs_location1;
smooth out vec2 _vs2fs_location2;
smooth out vec3 ghCoverage;
void main() {
    _vs2fs_location0 = rgba;
    _vs2fs_location1 = uv * ghRoute.x;
    _vs2fs_location2 = (position - ghToScreen.xy) * ghToScreen.z;
    ghCoverage = vec3(uv * ghRoute.y, mix(1.0, uv.x, ghRoute.z));
    gl_Position = vec4(position * ghView.xy + ghView.zw, 0.0, 1.0);
}";

const PLAIN: &str = "
uniform sampler2D ghImages[1];
smooth in vec4 _vs2fs_location0;
smooth in vec2 _vs2fs_location1;
out vec4 color;
void main() {
    color = texture(ghImages[0], _vs2fs_location1) * _vs2fs_location0;
}";

const FLASHING: &str = "
uniform sampler2D ghImages[1];
uniform vec4 flash;
smooth in vec4 _vs2fs_location0;
smooth in vec2 _vs2fs_location1;
out vec4 color;
void main() {
    vec4 own = texture(ghImages[0], _vs2fs_location1) * _vs2fs_location0;
    color = own * (1.0 - flash.a) + flash * own.a;
}";

/// What a vertex's `uv` stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Place,
    Mask,
    /// Its first part is how much of the pixel is covered.
    Opacity,
    Nothing,
}

/// Where a program's vertices land.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Placing {
    /// The scale and the shift from pixels to the target.
    pub view: [f32; 4],
    /// The corner of the game in the target, and the script's pixels to one of the target's.
    pub to_screen: [f32; 3],
}

pub struct Program {
    gl: Rc<Context>,
    name: glow::Program,
    /// The view, the way to the screen, the route and the flash.
    own: [Option<UniformLocation>; 4],
    leaves: Vec<Option<UniformLocation>>,
    /// What it was last given, since each call to a browser's WebGL costs.
    given: (Option<(Placing, Route, u32)>, Vec<u32>),
}

impl Program {
    pub(super) fn plain(gl: &Rc<Context>, has_flash: bool) -> Result<Self, String> {
        Self::new(gl, if has_flash { FLASHING } else { PLAIN }, &[])
    }

    pub(super) fn of(gl: &Rc<Context>, shader: &Shader) -> Result<Self, String> {
        Self::new(gl, shader.glsl(gl.version().is_embedded), shader.leaves())
    }

    fn new(gl: &Rc<Context>, fragment: &str, leaves: &[Leaf]) -> Result<Self, String> {
        let version = if gl.version().is_embedded {
            "#version 300 es\nprecision highp float;"
        } else {
            "#version 330 core"
        };
        // SAFETY: the context is current, and each name is of an object that was just made.
        unsafe {
            let (name, mut log) = (gl.create_program()?, String::new());
            let mut program = Self {
                gl: gl.clone(),
                name,
                own: Default::default(),
                leaves: Vec::new(),
                given: Default::default(),
            };
            for (kind, source) in [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("{version}\n{source}"));
                gl.compile_shader(shader);
                log += &gl.get_shader_info_log(shader);
                gl.attach_shader(name, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(name);
            if !gl.get_program_link_status(name) {
                return Err(log + &gl.get_program_info_log(name));
            }
            gl.use_program(Some(name));
            let find = |uniform: &str| gl.get_uniform_location(name, uniform);
            for unit in 0..=MASK_UNIT {
                let sampler =
                    if unit == MASK_UNIT { find("ghMask") } else { find(&format!("ghImages[{unit}]")) };
                gl.uniform_1_i32(sampler.as_ref(), unit as i32);
            }
            program.own = ["ghView", "ghToScreen", "ghRoute", "flash"].map(find);
            program.leaves = leaves.iter().map(|leaf| find(&leaf.name)).collect();
            Ok(program)
        }
    }

    pub(super) fn enter(&mut self, placing: Placing, route: Route, flash: u32) {
        let ([view, to_screen, routes, flashes], gl) = (self.own.each_ref().map(Option::as_ref), &self.gl);
        let weights = [Route::Place, Route::Mask, Route::Opacity].map(|one| f32::from(one == route));
        // SAFETY: the context is current, and each slice is as long as its uniform.
        unsafe {
            gl.use_program(Some(self.name));
            if self.given.0.replace((placing, route, flash)) != Some((placing, route, flash)) {
                gl.uniform_4_f32_slice(view, &placing.view);
                gl.uniform_3_f32_slice(to_screen, &placing.to_screen);
                gl.uniform_3_f32_slice(routes, &weights);
                gl.uniform_4_f32_slice(
                    flashes,
                    &flash.rotate_left(8).to_be_bytes().map(|part| f32::from(part) / 255.0),
                );
            }
        }
    }

    /// After `enter`.
    pub(super) fn set_uniforms(&mut self, leaves: &[Leaf], words: Vec<u32>) {
        for (leaf, location) in leaves.iter().zip(&self.leaves) {
            let range = leaf.start..leaf.start + leaf.columns * leaf.rows;
            if location.is_some() && self.given.1.get(range.clone()) != Some(&words[range.clone()]) {
                set_uniform(&self.gl, location.as_ref(), leaf, &words[range]);
            }
        }
        self.given.1 = words;
    }
}

fn set_uniform(gl: &Context, at: Option<&UniformLocation>, leaf: &Leaf, words: &[u32]) {
    let (floats, ints) = (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
    // SAFETY: the context is current, and there is a word for each of the leaf's numbers.
    unsafe {
        match (leaf.scalar, leaf.columns, leaf.rows) {
            (Scalar::Float, 1, 1) => gl.uniform_1_f32_slice(at, floats),
            (Scalar::Float, 1, 2) => gl.uniform_2_f32_slice(at, floats),
            (Scalar::Float, 1, 3) => gl.uniform_3_f32_slice(at, floats),
            (Scalar::Float, 1, _) => gl.uniform_4_f32_slice(at, floats),
            (Scalar::Float, 2, 2) => gl.uniform_matrix_2_f32_slice(at, false, floats),
            (Scalar::Float, 2, 3) => gl.uniform_matrix_2x3_f32_slice(at, false, floats),
            (Scalar::Float, 2, _) => gl.uniform_matrix_2x4_f32_slice(at, false, floats),
            (Scalar::Float, 3, 2) => gl.uniform_matrix_3x2_f32_slice(at, false, floats),
            (Scalar::Float, 3, 3) => gl.uniform_matrix_3_f32_slice(at, false, floats),
            (Scalar::Float, 3, _) => gl.uniform_matrix_3x4_f32_slice(at, false, floats),
            (Scalar::Float, _, 2) => gl.uniform_matrix_4x2_f32_slice(at, false, floats),
            (Scalar::Float, _, 3) => gl.uniform_matrix_4x3_f32_slice(at, false, floats),
            (Scalar::Float, ..) => gl.uniform_matrix_4_f32_slice(at, false, floats),
            (Scalar::Unsigned, _, 1) => gl.uniform_1_u32_slice(at, words),
            (Scalar::Unsigned, _, 2) => gl.uniform_2_u32_slice(at, words),
            (Scalar::Unsigned, _, 3) => gl.uniform_3_u32_slice(at, words),
            (Scalar::Unsigned, ..) => gl.uniform_4_u32_slice(at, words),
            (_, _, 1) => gl.uniform_1_i32_slice(at, ints),
            (_, _, 2) => gl.uniform_2_i32_slice(at, ints),
            (_, _, 3) => gl.uniform_3_i32_slice(at, ints),
            _ => gl.uniform_4_i32_slice(at, ints),
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context is current, and the program is ours.
        unsafe { self.gl.delete_program(self.name) }
    }
}
