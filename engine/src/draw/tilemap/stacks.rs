//! The layers of an LDtk level.

use super::{Canvas, Pen};
use crate::base::geometry::point;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::Result;
use crate::draw::SpriteOptions;
use crate::kit::tilemap::changes::Changes;
use crate::kit::tilemap::stacks::{Frame, Stacked, Stacks};

impl Canvas<'_> {
    /// Calls `draw` with a canvas that starts at the frame's top-left.
    pub(super) fn in_frame(
        &mut self,
        frame: Frame,
        draw: impl FnOnce(&mut Canvas<'_>) -> Result<()>,
    ) -> Result<()> {
        let (Rect { x, y, w, h }, saved) = (self.painter.visible_area(), self.painter.state);
        let centre = [x + w / 2.0, y + h / 2.0];
        let [x, y] = [0, 1].map(|axis| {
            self.at[axis] + (centre[axis] - self.at[axis] - frame.rest[axis]) * frame.parallax[axis]
        });
        self.painter.state.transform =
            saved.transform.translated(point(x, y)).scaled(point(frame.scale[0], frame.scale[1]));
        if let Some([w, h]) = frame.size {
            self.painter.clip(Vec2::ZERO, vec2(w as f32, h as f32));
        }
        let drawn = draw(&mut Canvas { painter: self.painter, at: [0.0; 2], ..*self });
        self.painter.state = saved;
        drawn
    }
}

impl Pen<'_> {
    /// A changed cell loses its stack, and shows the one tile that it was given.
    pub(super) fn stacks(&mut self, stacks: &Stacks, changes: &Changes) -> Result<()> {
        let mut seen = Vec::new();
        stacks.index.visit([self.low, self.high], |place| {
            seen.push(place);
            true
        });
        seen.sort_unstable();
        for Stacked { at, source: [x, y], flip: [flip_x, flip_y], opacity, cell } in
            seen.into_iter().map(|place| stacks.tiles[place])
        {
            if !changes.contains_key(&cell) {
                let (source, tint) =
                    (Some(Rect { x, y, w: stacks.side, h: stacks.side }), self.tint(opacity));
                let options = SpriteOptions { source, tint, flip_x, flip_y, ..SpriteOptions::default() };
                let [x, y] = [0, 1].map(|axis| (self.origin[axis] + at[axis]) as f32);
                let image = self.painter.image(self.assets, &stacks.image)?;
                self.painter.sprite(&image, vec2(x, y), &options)?;
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        self.origin = [0, 1].map(|axis| self.origin[axis] + stacks.shift[axis]);
        self.tiles(&[], changes)
    }
}
