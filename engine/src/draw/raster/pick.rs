//! Finding the calls that drew a pixel, by drawing each batch alone.

use super::{Rasterizer, Target};
use crate::base::geometry::{Affine, Pixels, floor, point};
use crate::draw::frame::{Frame, Pass, PassTarget};
use crate::draw::list::{Batch, Blend, List, Primitive, Style, Texture};

impl Rasterizer {
    /// The numbers of the calls that left anything on a pixel, topmost first. A layer's own calls follow that which laid it
    /// down.
    pub fn pick(&mut self, frame: &Frame<'_>, pixel: [i32; 2]) -> Vec<u32> {
        // That leaves each layer's pixels here.
        self.pixels(frame, 0);
        let mut calls = Vec::new();
        if let Some(screen) = frame.passes.last() {
            self.pick_in(frame, screen, pixel, &mut calls, &mut Vec::new());
        }
        calls
    }

    fn pick_in(
        &mut self,
        frame: &Frame<'_>,
        pass: &Pass<'_>,
        [x, y]: [i32; 2],
        calls: &mut Vec<u32>,
        entered: &mut Vec<usize>,
    ) {
        let (&Pass { list, width, height, .. }, spot) = (pass, Pixels::sized(x, y, 1, 1));
        if spot.within(Pixels::sized(0, 0, width as i32, height as i32)).is_empty() {
            return;
        }
        let add =
            |calls: &mut Vec<u32>, call| calls.extend((call > 0 && !calls.contains(&call)).then_some(call));
        let (mut pixels, place) = (vec![0; width * height], y as usize * width + x as usize);
        for batch in list.batches.iter().rev() {
            // On a clear pixel, other ways of blending may leave nothing.
            let style = Style { blend: Blend::Alpha, clip: spot.within(batch.style.clip), ..batch.style };
            let alone = Batch { style, texture: batch.texture.clone(), range: batch.range.clone(), ..*batch };
            (pixels[place], self.machine.work) = (0, 0);
            self.draw_batch(
                frame,
                pass,
                &alone,
                &mut Target { pixels: &mut pixels, width, height, stride: width },
            );
            if pixels[place] == 0 {
                continue;
            }
            add(calls, batch.call);
            if let Texture::Layer(layer) = batch.texture
                && !entered.contains(&layer)
                && let Some(inner) = frame.passes.iter().find(|pass| pass.target == PassTarget::Layer(layer))
                && let Some(texel) = texel_under(list, batch, [x, y])
            {
                entered.push(layer);
                self.pick_in(frame, inner, texel, calls, entered);
            }
        }
        add(calls, list.background_call);
    }
}

fn texel_under(list: &List, batch: &Batch, [x, y]: [i32; 2]) -> Option<[i32; 2]> {
    match batch.primitive {
        Primitive::Quads => {
            let quads = &list.quads[batch.range.clone()];
            let quad =
                quads.iter().rfind(|quad| !quad.area().within(Pixels::sized(x, y, 1, 1)).is_empty())?;
            let [u, v] = quad.texel.map(i32::from);
            Some([u + x - i32::from(quad.left), v + y - i32::from(quad.top)])
        }
        Primitive::Patches => list.patches[batch.range.clone()].iter().rev().find_map(|patch| {
            let ([origin, right, _, down], source) = (patch.corners, patch.source);
            let from_device = Affine { x: right - origin, y: down - origin, origin }.inverse()?;
            let share = from_device.apply(point(f64::from(x) + 0.5, f64::from(y) + 0.5));
            let texel = |share: f64, first: i32, length: usize| {
                (0.0..1.0).contains(&share).then(|| first + floor(share * length as f64) as i32)
            };
            Some([texel(share.x, source.left, source.width())?, texel(share.y, source.top, source.height())?])
        }),
        Primitive::Triangles | Primitive::Faces => None,
    }
}
