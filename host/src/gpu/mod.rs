//! Draws frames with OpenGL 3.3 or WebGL 2. When its context is lost, drop it and make another.

mod mesh;
mod opengl;
mod textures;

use std::rc::{Rc, Weak};

use gamehost_engine::base::extras;
use gamehost_engine::base::geometry::Pixels;
use gamehost_engine::draw::list::{Batch, Primitive, Texture};
use gamehost_engine::draw::shader::{Shader, Shading, Surroundings};
use gamehost_engine::draw::{Blend, Frame, Pass, PassTarget, Rasterizer};
use rustc_hash::FxHashMap;

use self::mesh::Mesh;
use self::opengl::{GpuTexture, MASK_UNIT, Program, Renderer, Route};
use self::textures::Textures;
use crate::log::Log;
use crate::screen::Viewport;

pub use self::opengl::Functions;

pub struct Gpu {
    renderer: Renderer,
    textures: Textures,
    /// By the shader's id. There is no program if the driver refused it, which is said once.
    programs: FxHashMap<u64, (Weak<Shader>, Option<Program>)>,
    rasterizer: Rasterizer,
    mesh: Mesh,
    log: Rc<dyn Log>,
}

impl Gpu {
    pub fn new(functions: Functions, log: Rc<dyn Log>) -> Result<Self, String> {
        let (textures, programs, rasterizer, mesh) = Default::default();
        Ok(Self { renderer: Renderer::new(functions)?, textures, programs, rasterizer, mesh, log })
    }

    /// Whether this is OpenGL running on the CPU, which our own rasteriser outruns.
    pub fn is_emulated(&self) -> bool {
        const EMULATORS: [&str; 5] = ["llvmpipe", "softpipe", "swrast", "SwiftShader", "GDI Generic"];
        let name = self.renderer.name();
        EMULATORS.iter().any(|emulator| name.contains(emulator))
    }

    /// Whether the driver has been reset. A browser says so with an event instead.
    pub fn is_lost(&self) -> bool {
        self.renderer.is_lost()
    }

    /// Draws the game and the overlay on a black window of `size` device pixels.
    pub fn draw(
        &mut self,
        size: (u32, u32),
        game: Option<(&Frame<'_>, Viewport)>,
        overlay: Option<&Frame<'_>>,
    ) {
        self.renderer.resize(size);
        self.renderer.clear(1.0);
        if let Some((frame, view)) = game {
            self.render(frame, (view.left as i32, view.top as i32));
        }
        if let Some(frame) = overlay {
            self.render(frame, (0, 0));
        }
        self.textures.end_frame();
        self.programs.retain(|_, (shader, _)| shader.strong_count() > 0);
    }

    /// What has just been drawn. Slow: for checking the GPU against the rasteriser.
    pub fn read_back(&self) -> image::RgbImage {
        self.renderer.read_back()
    }

    /// Draws `frame` with its top-left at `offset`.
    fn render(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
        if !self.can_hold(frame) || !frame.shadings.iter().all(|shading| self.can_run(&shading.shader)) {
            return self.render_on_the_cpu(frame, offset);
        }
        for pass in &frame.passes {
            let PassTarget::Layer(layer) = pass.target else {
                self.draw_pass(frame, pass, offset);
                continue;
            };
            if let Some(texture) = self.textures.layer(&self.renderer, layer, (pass.width, pass.height)) {
                self.renderer.set_target(Some(texture));
                self.renderer.clear(0.0);
                self.draw_pass(frame, pass, (0, 0));
                self.renderer.set_target(None);
            }
        }
    }

    /// Whether each of its layers and images fits in a texture.
    fn can_hold(&self, frame: &Frame<'_>) -> bool {
        let mut layers = frame.passes.iter().filter(|pass| pass.target != PassTarget::Screen);
        let drawn = frame.passes.iter().flat_map(|pass| &pass.list.batches).map(|batch| &batch.texture);
        let mut textures = drawn.chain(frame.shadings.iter().flat_map(|shading| &shading.images));
        layers.all(|pass| self.renderer.can_hold((pass.width, pass.height)))
            && textures.all(|texture| match texture {
                Texture::Image(image) => {
                    self.renderer.can_hold((image.width() as usize, image.height() as usize))
                }
                _ => true,
            })
    }

    fn can_run(&mut self, shader: &Rc<Shader>) -> bool {
        let compile = || {
            let program = self.renderer.compile(shader).inspect_err(|error| {
                let (path, error) = (shader.path(), error.trim());
                self.log.say(&format_args!("warning: {path}: the GPU's driver refuses this shader, so the CPU draws its frames: {error}"));
            });
            (Rc::downgrade(shader), program.ok())
        };
        extras::are_linked() && self.programs.entry(shader.id()).or_insert_with(compile).1.is_some()
    }

    fn render_on_the_cpu(&mut self, frame: &Frame<'_>, offset: (i32, i32)) {
        let Some(texture) = self.renderer.texture((frame.width, frame.height)) else { return };
        texture.upload(0, &self.rasterizer.pixels(frame, 0));
        self.fill(Some(&texture), texture.size, offset, u32::MAX);
    }

    fn fill(&mut self, texture: Option<&GpuTexture>, size: (usize, usize), offset: (i32, i32), color: u32) {
        let whole = Pixels::sized(0, 0, size.0 as i32, size.1 as i32);
        self.mesh.restart(offset, size);
        self.mesh.upright(whole, [0, 0], color);
        self.renderer.use_plain(0);
        self.renderer.bind(0, texture, false);
        self.renderer.draw(&self.mesh, Blend::Alpha, self.mesh.on_target(whole));
    }

    fn draw_pass(&mut self, frame: &Frame<'_>, pass: &Pass<'_>, offset: (i32, i32)) {
        self.renderer.set_screen(offset, pass.density);
        if let Some(color) = pass.list.background {
            self.fill(None, (pass.width, pass.height), offset, color);
        }
        for batch in &pass.list.batches {
            self.draw_batch(frame, pass, batch, offset);
        }
    }

    fn draw_batch(&mut self, frame: &Frame<'_>, pass: &Pass<'_>, batch: &Batch, offset: (i32, i32)) {
        let (list, style) = (pass.list, &batch.style);
        let shading = style.shading.map(|shading| &frame.shadings[usize::from(shading)]);
        let sampled = shading.map(|shading| shading.sampled(&batch.texture).texture);
        let own = sampled.as_ref().unwrap_or(&batch.texture);
        for texture in shading.iter().flat_map(|shading| &shading.images).chain([own]) {
            self.textures.prepare(&self.renderer, frame, texture);
        }
        let texture = self.textures.get(frame, own);
        let size = match (texture, &batch.texture) {
            (Some(texture), _) => texture.size,
            (None, Texture::Plain) => (1, 1),
            (None, _) => return,
        };
        if let Some(shading) = shading.filter(|_| extras::are_linked()) {
            self.use_shading(frame, batch, own, shading, &frame.surroundings(pass, batch, shading));
        } else {
            self.renderer.use_plain(style.flash);
            self.renderer.bind(0, texture, style.smooth && batch.primitive != Primitive::Quads);
        }
        // In pieces, so that the vertices of a huge batch are never all in our memory at once.
        const PIECE: usize = 4096;
        for start in batch.range.clone().step_by(PIECE) {
            let (mesh, range) = (&mut self.mesh, start..batch.range.end.min(start + PIECE));
            mesh.restart(offset, size);
            match batch.primitive {
                Primitive::Quads => list.quads[range]
                    .iter()
                    .for_each(|quad| mesh.upright(quad.area(), quad.texel, quad.color)),
                Primitive::Patches => list.patches[range].iter().for_each(|patch| mesh.patch(patch, style)),
                Primitive::Triangles => {
                    list.triangles[range].iter().for_each(|one| mesh.triangle(one, shading.is_some()))
                }
                Primitive::Faces => list.faces[range].iter().for_each(|face| mesh.face(face)),
            }
            self.renderer.draw(mesh, style.blend, mesh.on_target(style.clip));
        }
    }

    fn use_shading(
        &mut self,
        frame: &Frame<'_>,
        batch: &Batch,
        own: &Texture,
        shading: &Shading,
        surroundings: &Surroundings,
    ) {
        let Some((_, Some(program))) = self.programs.get_mut(&shading.shader.id()) else { return };
        let route = match (&batch.texture, batch.primitive) {
            (Texture::Masks(_), _) => Route::Mask,
            (_, Primitive::Triangles) => Route::Opacity,
            (Texture::Plain, Primitive::Quads) => Route::Nothing,
            _ => Route::Place,
        };
        let mut words = shading.words.clone();
        words[..Surroundings::WORDS].copy_from_slice(&surroundings.words());
        self.renderer.use_program(program, route, shading.shader.leaves(), words);
        let own = self.textures.get(frame, own);
        let (image, mask) = if route == Route::Mask { (None, own) } else { (own, None) };
        self.renderer.bind(MASK_UNIT, mask, false);
        // Every unit, since WebGL draws nothing if one is left holding the target.
        for unit in 1..MASK_UNIT {
            let texture = shading.images.get(unit - 1).and_then(|image| self.textures.get(frame, image));
            self.renderer.bind(unit, texture, batch.style.smooth);
        }
        self.renderer.bind(0, image, batch.style.smooth);
    }
}
