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
