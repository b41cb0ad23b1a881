//! What the names of an export's frames tell: `title (layer) #tag 3.aseprite`, unless the artist chose another form.

use super::Tag;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    pub title: &'a str,
    pub layer: &'a str,
    pub tag: &'a str,
    /// From 0 in each layer and tag. It counts the frames that Ignore Empty left out.
    pub number: usize,
}

pub fn parse<'a>(name: &'a str, tags: &[Tag]) -> Option<Name<'a>> {
    let stem = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase"))?;
    // A tag of one frame has no number, and its name may end in one.
    let is_lone_tag = |(_, end): (&str, &str)| tags.iter().any(|tag| tag.name == end && tag.from == tag.to);
    let numbered = stem.rsplit_once(' ').and_then(|(rest, number)| Some((rest, number.parse::<u16>().ok()?)));
    let (rest, number) =
        numbered.filter(|_| !stem.split_once(" #").is_some_and(is_lone_tag)).unwrap_or((stem, 0));
    let (rest, tag) = rest.rsplit_once(" #").unwrap_or((rest, ""));
    let (title, layer) = rest.strip_suffix(')').and_then(|rest| rest.split_once(" (")).unwrap_or((rest, ""));
    Some(Name { title, layer, tag, number: number.into() })
}

/// The longest of `words` that is in `name`, and the rest of the name.
fn without<'a>(name: &str, words: impl Iterator<Item = &'a str>) -> (&'a str, String) {
    let split = |word: &'a str| {
        let (before, after) = name.rsplit_once(word)?;
        let stands_alone = !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic);
        (stands_alone && word.contains(char::is_alphabetic)).then(|| (word, format!("{before} {after}")))
    };
    words.filter_map(split).max_by_key(|(word, _)| word.len()).unwrap_or(("", name.to_owned()))
}

/// For another Item Filename, such as `{tag}_{tagframe1}`: finds the sprite's own layers and tags in each name, and takes
/// the last number for the frame's. Nothing if the order written is the sprite's, or if the names tell no other.
pub fn guess<'a>(filenames: &[&str], tags: &'a [Tag], layers: &[&'a str]) -> Option<Vec<Name<'a>>> {
    let (mut names, mut title) = (Vec::new(), None);
    for filename in filenames {
        let (layer, rest) = without(filename, layers.iter().copied());
        let (tag, rest) = without(&rest, tags.iter().map(|tag| tag.name.as_str()));
        let digits =
            rest.split(|letter: char| !letter.is_ascii_digit()).rfind(|digits| !digits.is_empty())?;
        let (before, after) = rest.rsplit_once(digits)?;
        let letters: String =
            before.chars().chain(after.chars()).filter(|letter| letter.is_alphanumeric()).collect();
        // A sheet of several sprites numbers their frames and tags on, in the order written.
        if *title.get_or_insert_with(|| letters.clone()) != letters {
            return None;
        }
        names.push(Name { title: "", layer, tag, number: digits.parse::<u16>().ok()?.into() });
    }
    let first = names.iter().map(|name| name.number).min()?;
    let has_layers = names.iter().any(|name| name.layer != names[0].layer);
    let restarts = !names.is_sorted_by(|a, b| a.number < b.number);
    if first == 1 && (restarts || names[names.len() - 1].number == names.len()) {
        names.iter_mut().for_each(|name| name.number -= 1);
    }
    (has_layers || !are_in_place(&names, tags)).then_some(names)
}

/// Whether each frame's number is its place in the file, counted from the start or from the start of its tag.
pub fn are_in_place(names: &[Name<'_>], tags: &[Tag]) -> bool {
    names.iter().enumerate().all(|(place, name)| {
        let is_its_tag = |tag: &Tag| name.tag.is_empty() || tag.name == name.tag;
        let counts_from = |tag: &Tag| place <= tag.to && place.checked_sub(tag.from) == Some(name.number);
        name.number == place || tags.iter().any(|tag| is_its_tag(tag) && counts_from(tag))
    })
}
