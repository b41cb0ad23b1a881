//! `push` and `pop`, and ordering by depth between them.

use super::Painter;
use super::State;
use super::layers::OpenLayer;
use crate::base::limits::{PUSH_DEPTH, exceeded};
use crate::base::problem::{Problem, Result};

struct Scope {
    saved: State,
    /// Where its own start among the depths.
    first_depth: usize,
    layer: Option<Box<OpenLayer>>,
}

#[derive(Default)]
pub(super) struct Scopes {
    open: Vec<Scope>,
    /// Each call of `depth`, with the first batch that it covers.
    depths: Vec<(f64, usize)>,
    /// What `pop` goes back to after a `screen` with no `push`.
    before_screen: Option<State>,
}

impl Scopes {
    pub fn clear(&mut self) {
        self.open.clear();
        self.depths.clear();
        self.before_screen = None;
    }

    pub fn has_depths(&self) -> bool {
        !self.depths.is_empty()
    }

    pub fn note_screen(&mut self, state: State) {
        if self.open.is_empty() {
            self.before_screen.get_or_insert(state);
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = &OpenLayer> {
        self.open.iter().filter_map(|scope| scope.layer.as_deref())
    }

    pub fn attach(&mut self, layer: OpenLayer) {
        if let Some(scope) = self.open.last_mut() {
            scope.layer = Some(Box::new(layer));
        }
    }
}

impl Painter {
    pub fn push(&mut self) -> Result<()> {
        if self.scopes.open.len() >= PUSH_DEPTH {
            return Err(exceeded("the depth of `push`", PUSH_DEPTH).hint("end each `push` with a `pop`"));
        }
        self.scopes.open.push(Scope {
            saved: self.state,
            first_depth: self.scopes.depths.len(),
            layer: None,
        });
        Ok(())
    }

    pub fn pop(&mut self) -> Result<()> {
        let Some(Scope { saved, first_depth, layer }) = self.scopes.open.pop() else {
            self.state = self.scopes.before_screen.take().ok_or_else(|| {
                Problem::new("there is no `push` for this `pop`")
                    .hint("call `push` first, once for each `pop`")
            })?;
            return Ok(());
        };
        self.sort_by_depth(first_depth);
        self.state = saved;
        layer.map_or(Ok(()), |layer| self.close_layer(*layer))
    }

    /// Orders later drawing, up to the end of the innermost `push`.
    pub fn depth(&mut self, z: f64) -> Result<()> {
        // Adding 0 makes -0 tie with 0.
        self.scopes.depths.push((z + 0.0, self.list.close_batch()));
        self.end_call()
    }

    fn sort_by_depth(&mut self, first: usize) {
        if self.scopes.depths.len() == first {
            return;
        }
        // A frame that passed a limit has lost its batches.
        let mut end = self.list.batches.len();
        let run = |(z, start): (f64, usize)| {
            let run = start.min(end)..end;
            end = run.start;
            (z, run)
        };
        let mut runs: Vec<_> = self.scopes.depths.drain(first..).rev().map(run).collect();
        runs.reverse();
        let start = runs[0].1.start;
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.list.reorder(start, runs.into_iter().map(|(_, run)| run));
    }

    /// After each handler that draws. A `push` may be left open, but what is in a layer would be lost.
    pub fn end_handler(&mut self) -> Result<()> {
        if let Some(layer) = self.scopes.layers().last() {
            return Err(Problem::new(format!("{} is still open at the end", layer.describe()))
                .hint("end each `gfx.layer` with a `gfx.pop`, and each `gfx.push` inside it too"));
        }
        while !self.scopes.open.is_empty() {
            self.pop()?;
        }
        self.sort_by_depth(0);
        Ok(())
    }
}
