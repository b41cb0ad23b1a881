//! A window's OpenGL context.
#![allow(unsafe_code)]

use std::rc::Rc;

use sdl2::sys::{SDL_GL_SetAttribute, SDL_GLattr};
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};

use crate::desktop::terminal::Terminal;
use crate::gpu::{Functions, Gpu};

/// A thread may have one at a time.
pub struct OpenGl {
    /// First, so that it is dropped while its context is there.
    gpu: Gpu,
    _context: GLContext,
    _window: Window,
}

impl OpenGl {
    /// `window` was built for OpenGL.
    pub fn new(window: &Window, has_vsync: bool) -> Result<Self, String> {
        let video = window.subsystem();
        video.gl_attr().set_context_profile(GLProfile::Core);
        video.gl_attr().set_context_version(3, 3);
        let create = |reports_resets: bool| {
            // SAFETY: it takes plain numbers, and SDL's video is open.
            unsafe {
                SDL_GL_SetAttribute(SDL_GLattr::SDL_GL_CONTEXT_RESET_NOTIFICATION, reports_resets.into())
            };
            window.gl_create_context()
        };
        let context = create(true).or_else(|_| create(false))?;
        // SAFETY: a new context is current, no other is made while this lives, and it outlives `gpu`.
        let functions = unsafe { Functions::load(|name| video.gl_get_proc_address(name).cast()) };
        set_vsync(window, has_vsync);
        Ok(Self { gpu: Gpu::new(functions, Rc::new(Terminal))?, _context: context, _window: window.clone() })
    }

    pub fn gpu(&mut self) -> &mut Gpu {
        &mut self.gpu
    }
}

/// Where it cannot be set, the frame loop's own waiting keeps the pace.
pub fn set_vsync(window: &Window, on: bool) {
    let _ = window.subsystem().gl_set_swap_interval(if on {
        SwapInterval::VSync
    } else {
        SwapInterval::Immediate
    });
}
