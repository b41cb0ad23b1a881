//! Choosing a GIF frame's colours.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

pub type Rgb = [u8; 3];

/// One of a GIF's 256 entries is kept for "unchanged".
pub const COLORS: usize = 255;
/// When there are too many, the commonest stay exact, because a game's flat colours are what the eye checks.
const EXACT_COLORS: usize = 160;

/// A palette, and each colour's place in it.
pub fn choose(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut counts: FxHashMap<Rgb, u32> = FxHashMap::default();
    for pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colors: Vec<Rgb> = counts.keys().copied().collect();
    colors.sort_unstable_by_key(|color| (std::cmp::Reverse(counts[color]), *color));

    let (exact, rare) = colors.split_at(if colors.len() <= COLORS { colors.len() } else { EXACT_COLORS });
    let mut palette = exact.to_vec();
    let mut places: FxHashMap<Rgb, u8> = exact.iter().copied().zip(0..=u8::MAX).collect();
    if !rare.is_empty() {
        // The network needs a few thousand samples to settle.
        let samples = rare.iter().cycle().take(rare.len().max(4000)).flat_map(|[r, g, b]| [*r, *g, *b, 255]);
        let learnt = NeuQuant::new(
            (rare.len() / 4000).clamp(1, 30) as i32,
            COLORS - EXACT_COLORS,
            &samples.collect::<Vec<_>>(),
        );
        palette.extend(learnt.color_map_rgb().as_chunks::<3>().0);
        places.extend(rare.iter().map(|color| (*color, nearest(&palette, *color))));
    }
    (palette, places)
}

fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    let distance = |other: &Rgb| {
        (0..3).map(|channel| u32::from(other[channel].abs_diff(color[channel])).pow(2)).sum::<u32>()
    };
    (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(place, _)| place)
}
