//! The fastest way that this processor has to blend a block.

use super::blend::{Block, Ink};
use crate::draw::list::Blend;

#[inline]
pub fn paint(block: Block<'_>, ink: Ink<'_>, color: u32, blend: Blend) {
    #[cfg(target_arch = "x86_64")]
    super::avx2::paint(block, ink, color, blend);
    #[cfg(not(target_arch = "x86_64"))]
    super::blend::portable(block, ink, color, blend);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::blend::portable;
    use super::*;
    use crate::base::color::Color;
    use crate::base::pixel::{WHITE, premultiplied};

    fn pixel() -> impl Strategy<Value = u32> {
        prop_oneof![Just(WHITE), any::<u32>().prop_map(|number| premultiplied(Color::from_number(number)))]
    }

    proptest! {
        #[test]
        fn every_processor_gives_the_same_pixels(
            under in prop::collection::vec(any::<u32>(), 120),
            image in prop::collection::vec(pixel(), 120),
            mask in prop::collection::vec(any::<u8>(), 120),
            color in pixel(),
            (left, width) in (0..40usize).prop_flat_map(|left| (Just(left), 1..=40 - left)),
        ) {
            for blend in [Blend::Alpha, Blend::Add, Blend::Multiply] {
                for ink in [Ink::Plain, Ink::Mask(&mask[left..], 40), Ink::Image(&image[40 - left - width..], 40)] {
                    let [fast, plain] = [paint, portable].map(|paint| {
                        let mut pixels = under.clone();
                        paint(Block { pixels: &mut pixels[left..], stride: 40, width, height: 3 }, ink, color, blend);
                        pixels
                    });
                    prop_assert_eq!(fast, plain);
                }
            }
        }
    }
}
