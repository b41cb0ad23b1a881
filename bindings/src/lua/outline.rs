//! What Luau's parser can tell of a file.
#![allow(unsafe_code)]

use std::ffi::c_void;

use gamehost_luau::{Fact, gamehost_outline};

use crate::lints;

/// The function that a file hands its top-level locals to.
pub const KEEP_LOCALS: &str = "__gamehost_locals";
/// The function that gives a loop its own `tiles`. It is in `stdlib/luau/changes.luau`.
pub const TILES_FOR_LOOP: &str = "__gamehost_tiles";

struct Found {
    fact: Fact,
    text: String,
    line: u32,
    column: u32,
}

fn outline(source: &str, goes_inside: bool) -> Vec<Found> {
    unsafe extern "C" fn note(
        all: *mut c_void,
        fact: Fact,
        text: *const u8,
        length: usize,
        line: u32,
        column: u32,
    ) {
        // SAFETY: `all` is the list below, and the text is this long.
        unsafe {
            let text = String::from_utf8_lossy(std::slice::from_raw_parts(text, length)).into_owned();
            (*all.cast::<Vec<Found>>()).push(Found { fact, text, line, column });
        }
    }
    let mut all: Vec<Found> = Vec::new();
    // SAFETY: both the source and the list outlast the call.
    unsafe { gamehost_outline(source.as_ptr(), source.len(), goes_inside, note, (&raw mut all).cast()) };
    all
}

/// `source`, which as it ends hands over a function that gives its top-level locals. Lines stay as they are.
pub fn keeping_locals(source: &str) -> String {
    let outline = outline(source, false);
    let locals = outline.iter().filter(|found| found.fact == Fact::Local);
    let fields: String = locals.map(|Found { text, .. }| format!("{text} = {text}, ")).collect();
    if fields.is_empty() {
        return source.to_owned();
    }
    let call = format!(" do {KEEP_LOCALS}(function() return {{ {fields}}} end) end ");
    match outline.iter().find(|found| found.fact == Fact::Return) {
        Some(Found { line, column, .. }) => {
            let lines_before: usize =
                source.split_inclusive('\n').take(*line as usize - 1).map(str::len).sum();
            let (before, after) = source.split_at(lines_before + *column as usize);
            [before, &call, after].concat()
        }
        None => [source, "\n", &call].concat(),
    }
}

/// `source`, in which each loop that may change its layers in place has a `tiles` that does. Lines stay as they are.
pub fn with_layer_loops(source: &str) -> Option<String> {
    let outline = source.contains("tiles.set").then(|| outline(source, true))?;
    let line_starts: Vec<_> =
        [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let (mut result, mut copied) = (String::new(), 0);
    for Found { fact, line, column, .. } in outline {
        let addition = match fact {
            Fact::LayerLoop => &format!(" do local tiles = {TILES_FOR_LOOP}(tiles) "),
            Fact::LayerLoopEnd => " end ",
            _ => continue,
        };
        let place = line_starts[line as usize - 1] + column as usize;
        result.extend([source.get(copied..place)?, addition]);
        copied = place;
    }
    (!result.is_empty()).then(|| result + &source[copied..])
}

pub fn facts(source: &str) -> Vec<(u32, lints::Fact)> {
    let fact = |Found { fact, text, line, .. }| match fact {
        Fact::Discarded => Some((line, lints::Fact::Discarded(text))),
        Fact::KeyCompared => Some((line, lints::Fact::KeyCompared(text))),
        Fact::Argument => text
            .split_once(' ')
            .map(|(function, text)| (line, lints::Fact::Argument(function.into(), text.into()))),
        Fact::Local | Fact::Return | Fact::LayerLoop | Fact::LayerLoopEnd => None,
    };
    outline(source, true).into_iter().filter_map(fact).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loop_that_alone_holds_its_layers_changes_them_in_place() {
        let set = "a = tiles.set(a, p, 0)";
        let own = format!(" do local tiles = {TILES_FOR_LOOP}(tiles) ");
        // `<` and `>` enclose the loops, and `@` is the call.
        for marked in [
            "local a\n<for i = 1, 9 do\n@\nend> return a",
            "local a, b = 'é' <while tiles.at(a, p) ~= 0 do @ b = tiles.set(b, p, 1) end> f(a)",
            "local a <for _, p in tiles.find(a) do for i = 1, 2 do @ end end> <repeat @ until done>",
            "local a for y = 1, 9 do <for x = 1, 9 do @ end> f(a) end",
            "local a @",
            "for i = 1, 9 do @ end",
            "local a for i = 1, 9 do @ b = a end",
            "local a for i = 1, 9 do @ f(a.changes) end",
            "local a for i = 1, 9 do a = tiles.set(a, f(a), 0) end",
            "local a for i = 1, 9 do @ tiles.at(p, a) end",
            "local a, b for i = 1, 9 do @ b = tiles.set(a, p, 0) end",
            "local a for i = 1, 9 do @ f(tiles) end",
            "local a for i = 1, 9 do @ f(function(b) return tiles.at(b, p) end) end",
            "local a repeat @ until f(a)",
            "local a for i = 1, 9 do @ f() end function f() return a end",
            "local a, tiles for i = 1, 9 do @ end",
            "local a for i = 1, 9 do @ end function f() tiles = {} end",
        ] {
            let marked = marked.replace('@', set);
            let expected = marked.contains('<').then(|| marked.replace('<', &own).replace('>', " end "));
            assert_eq!(with_layer_loops(&marked.replace(['<', '>'], "")), expected, "{marked}");
        }
    }
}
