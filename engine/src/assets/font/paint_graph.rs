//! Measures a colour glyph before it is painted. The parser follows layers and references to other glyphs without
//! telling its painter, so a painter alone cannot stop a glyph whose many branches all end in nothing.

use ttf_parser::{GlyphId, Tag};

/// More than the painter's limit on steps, since lists of layers and references are paints but take no step.
const MOST_PAINTS: usize = 20_000;
/// Where a COLR table of version 1 gives the offsets of its lists.
const GLYPH_LIST: usize = 14;
const LAYER_LIST: usize = 18;

/// False too if the file has no COLR table, or the glyph's paints are damaged or form a cycle.
pub(super) fn is_small(file: &ttf_parser::Face<'_>, glyph: GlyphId) -> bool {
    let raw = file.raw_face();
    // The parser takes the last, if there are several.
    let record = raw.table_records.into_iter().filter(|record| record.tag == Tag::from_bytes(b"COLR")).last();
    let table =
        record.and_then(|record| raw.data.get(record.offset as usize..)?.get(..record.length as usize));
    table.and_then(|table| count_paints(table, glyph.0.into())).is_some()
}

/// Counts a shared paint once for each use. It may follow more than the parser does, but never less.
fn count_paints(table: &[u8], glyph: usize) -> Option<usize> {
    let number = |at: usize, bytes: usize| {
        Some(table.get(at..)?.get(..bytes)?.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte)))
    };
    if number(0, 2)? == 0 {
        return Some(0);
    }
    let (glyphs, layers) = (number(GLYPH_LIST, 4)?, number(LAYER_LIST, 4)?);
    let mut roots = Vec::new();
    for record in (0..number(glyphs, 4)?).map(|index| glyphs + 4 + 6 * index) {
        roots.push((number(record, 2)?, glyphs.saturating_add(number(record + 2, 4)?)));
    }
    roots.sort_unstable();
    let roots_of = |glyph: usize| {
        let first = roots.partition_point(|root| root.0 < glyph);
        roots[first..].iter().take_while(move |root| root.0 == glyph).map(|root| root.1)
    };
    let (mut waiting, mut count) = (roots_of(glyph).collect::<Vec<_>>(), 0);
    while let Some(paint) = waiting.pop() {
        let child = |at: usize| Some(paint + number(paint + at, 3)?);
        // The formats of PaintColrLayers, PaintColrGlyph, PaintGlyph with the transforms, and PaintComposite.
        match number(paint, 1)? {
            1 => {
                let first = number(paint + 2, 4)?.checked_mul(4)?.checked_add(layers)?;
                for layer in 1..=number(paint + 1, 1)? {
                    waiting.push(layers.checked_add(number(first.checked_add(4 * layer)?, 4)?)?);
                }
            }
            11 => waiting.extend(roots_of(number(paint + 1, 2)?)),
            10 | 12..=31 => waiting.push(child(1)?),
            32 => waiting.extend([child(1)?, child(5)?]),
            _ => {}
        }
        count += 1;
        if count + waiting.len() > MOST_PAINTS {
            return None;
        }
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_paints_count_for_each_use() {
        let file = ttf_parser::Face::parse(include_bytes!("../../../../host/tests/fixtures/layered.ttf"), 0)
            .unwrap();
        let table = file.raw_face().table(Tag::from_bytes(b"COLR")).unwrap();
        let count = |letter| count_paints(table, file.glyph_index(letter).unwrap().0.into());
        // A is two layers, each an outline with a fill. B is one of those. D triples at each of 29 levels.
        assert_eq!(['A', 'B', 'D'].map(count), [Some(5), Some(2), None]);
    }
}
