//! What a script's API calls read and change.

use std::rc::Rc;

use crate::assets::Assets;
use crate::draw::Painter;
use crate::outbox::Outbox;
use crate::sim::SimState;

/// What the script is being called for, which decides the calls that it may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The top level of a file.
    Load,
    /// `init`, a step, `on_reload` or `on_quit`.
    Update,
    /// `draw` or `post_draw`.
    Draw,
    /// An expression from the console or `--control`.
    Eval,
}

pub struct Context {
    pub phase: Phase,
    pub sim: SimState,
    pub outbox: Outbox,
    pub painter: Painter,
    pub assets: Rc<Assets>,
}
