//! Lights, as fans of triangles that fade towards the rim. So both renderers draw them as they do any shape, and a
//! shadow costs no pixels.

use super::{Blend, Painter};
use crate::base::color::Color;
use crate::base::geometry::{Point, are_workable, point};
use crate::base::math::Rect;
use crate::base::problem::Result;
use crate::kit::collide::{Obstacles, Sight, Spoke};
use crate::kit::shapes::{self, circle_box};

impl Painter {
    /// Adds `color`, whatever the blend mode: all of it at `center`, and evenly less out to `radius`.
    pub fn light(
        &mut self,
        center: shapes::Point,
        radius: f64,
        color: Color,
        obstacles: &Obstacles,
    ) -> Result<()> {
        let (view @ Rect { x, y, w, h }, color) = (self.visible_area(), self.ink(color));
        if color != 0 && w > 0.0 && (x + y + w + h).is_finite() && circle_box(center, radius, view) {
            let sight = Sight::new(center, radius, obstacles, Some([[x, y], [x + w, y + h]]))?;
            let blend = std::mem::replace(&mut self.state.style.blend, Blend::Add);
            self.fan(&sight, color);
            self.state.style.blend = blend;
        }
        self.end_call()
    }

    fn fan(&mut self, Sight { eye: [x, y], spokes }: &Sight, color: u32) {
        let transform = self.state.transform;
        let center = (transform.apply(point(*x, *y)), u8::MAX);
        let along = |Spoke { rim: [x, y], .. }: &Spoke, share: f64| -> (Point, u8) {
            (center.0 + transform.vector(point(x * share, y * share)), (255.5 - 255.0 * share) as u8)
        };
        let near = |spoke: &Spoke| along(spoke, spoke.clear[0].min(spoke.clear[1]));
        for (from, to) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
            // Where a shadow's edge starts, the triangles on both sides have a corner. With one on a single side, rounding
            // would leave stray pixels dark, or light them twice.
            let (a, b, c, d) = (near(from), along(from, from.clear[1]), along(to, to.clear[0]), near(to));
            for corners in [[center, a, d], [a, b, c], [a, c, d]] {
                let points = corners.map(|(at, _)| at);
                if points[0] != points[1] && points[1] != points[2] && are_workable(&points) {
                    self.triangle(points, corners.map(|(_, opacity)| opacity), color);
                }
            }
        }
    }
}
