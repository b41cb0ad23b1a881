//! Patterns of paths. Unlike a library's, they also tell which folders may hold a match, so that no other is searched.

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Letter(char),
    /// Any one letter of a name.
    One,
    /// Any part of a name.
    Star,
    /// Any part of a path.
    Deep,
    /// The next two parts may be left out.
    Optional,
}

#[derive(Clone, PartialEq)]
pub struct Glob {
    parts: Vec<Part>,
    /// What it starts with before any wildcard.
    start: String,
    /// The names of files and folders that it gives in full.
    names: Vec<String>,
}

impl Glob {
    /// With `*`, `?` and `**`.
    pub fn new(text: &str) -> Self {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some(letter) = rest.chars().next() {
            let (new, length) = match letter {
                _ if rest.starts_with("**/") => (&[Part::Optional, Part::Deep, Part::Letter('/')][..], 3),
                _ if rest.starts_with("**") => (&[Part::Deep][..], 2),
                '*' => (&[Part::Star][..], 1),
                '?' => (&[Part::One][..], 1),
                _ => (&[Part::Letter(letter)][..], letter.len_utf8()),
            };
            parts.extend(new);
            rest = &rest[length..];
        }
        let start = text.split(['*', '?']).next().unwrap_or_default().to_owned();
        Self { parts, start, names: text.split('/').map(str::to_owned).collect() }
    }

    pub fn matches(&self, path: &str) -> bool {
        path.starts_with(&self.start) && self.places_after(path)[self.parts.len()]
    }

    /// `folder` ends in a slash.
    pub fn leads_through(&self, folder: &str) -> bool {
        self.places_after(folder)[..self.parts.len()].contains(&true)
    }

    pub fn spells_out(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Whether it says what kind of file it matches.
    pub fn has_ending(&self) -> bool {
        matches!(self.parts.last(), Some(Part::Letter(_)))
    }

    /// For each place among the parts, whether matching `text` can end there.
    fn places_after(&self, text: &str) -> Vec<bool> {
        let mut places = vec![false; self.parts.len() + 1];
        places[0] = true;
        self.skip_empty_parts(&mut places);
        for letter in text.chars() {
            let mut next = vec![false; places.len()];
            for (place, part) in self.parts.iter().enumerate().filter(|(place, _)| places[*place]) {
                match part {
                    Part::Letter(own) if *own == letter => next[place + 1] = true,
                    Part::One if letter != '/' => next[place + 1] = true,
                    Part::Star if letter != '/' => next[place] = true,
                    Part::Deep => next[place] = true,
                    _ => {}
                }
            }
            places = next;
            self.skip_empty_parts(&mut places);
        }
        places
    }

    fn skip_empty_parts(&self, places: &mut [bool]) {
        for (place, part) in self.parts.iter().enumerate() {
            if places[place] && matches!(part, Part::Star | Part::Deep | Part::Optional) {
                places[place + 1] = true;
                if *part == Part::Optional {
                    places[place + 3] = true;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_stay_in_a_folder_unless_doubled() {
        for (glob, path, matches) in [
            ("*.txt", "é.txt", true),
            ("*.txt", "a/b.txt", false),
            ("a/?.txt", "a/é.txt", true),
            ("a/**/b", "a/b", true),
            ("a/**/b", "a/x/y/b", true),
            ("a/**/b", "a/xb", false),
            ("a/**", "a/x/y", true),
            ("a/**", "ab", false),
        ] {
            assert_eq!(Glob::new(glob).matches(path), matches, "{glob} {path}");
        }
        let glob = Glob::new("levels/*/map.tmx");
        assert_eq!(
            ["levels/", "levels/1/", "levels/1/2/", "art/"].map(|it| glob.leads_through(it)),
            [true, true, false, false]
        );
    }
}
