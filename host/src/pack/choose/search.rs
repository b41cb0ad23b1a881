//! Following a game's names to its files, and those files' names in turn.

use std::collections::{BTreeMap, BTreeSet};

use gamehost_engine::assets::{Aseprite, Asset, Assets, Font, normalized};
use gamehost_engine::base::fault::Place;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;
use gamehost_engine::kit::tilemap::TileMap;

use super::data;
use super::glob::Glob;
use super::kinds::{Kind, extension, text_of};
use super::names::Names;
use super::needs::{self, Need};
use super::rules::Rules;
use super::script::Script;
use super::strays::{self, Reason};
use super::tokens::Dialect;
use super::tree::{Entry, Tree};
use crate::pack::bundle::is_output;
use crate::system::is_main;

/// A word game's dictionary would spell the name of any private file.
const MOST_PIECES_IN_DATA: usize = 2000;

/// A file that was taken, and does not decode.
pub struct Broken {
    pub path: String,
    pub problem: Problem,
    pub is_named: bool,
}

pub struct Search<'a> {
    pub game: &'a GameCode,
    pub tree: Tree<'a>,
    pub rules: Rules,
    /// Those that the game loaded.
    pub scripts: Vec<Script>,
    pub needs: Vec<Need>,
    /// With their sizes.
    pub taken: BTreeMap<String, u64>,
    pub broken: Vec<Broken>,
    names: Names,
    /// Those that were taken for more than their folder or their kind, so the game is likely to open them.
    singled_out: BTreeSet<String>,
    /// Files that were taken, and have yet to be read for names.
    unread: Vec<String>,
    /// What decodes maps, sheets and fonts, to learn exactly which files they are made of.
    decoder: Option<Assets>,
}

/// The ways by which the files in a folder may be taken.
struct Ways<'a> {
    globs: Vec<&'a Glob>,
    by_spelling: bool,
    by_kind: bool,
}

impl<'a> Search<'a> {
    /// Without `decodes` it is faster, and may miss a file that only a decoder knows of.
    pub fn run(game: &'a GameCode, tree: Tree<'a>, decodes: bool) -> Result<Self> {
        let location = &game.options.location;
        let is_script = |path: &String| game.language().has_file(path);
        let load =
            |path: String| Some(Script::new(&path, &game.assets().text(&path).ok()?, Dialect::of(&path)?));
        let files = game.assets().hashes().into_iter().filter_map(|(path, hash)| hash.and(Some(path)));
        let scripts: Vec<_> = files.filter(is_script).filter_map(load).collect();
        let (taken, broken, names, singled_out, unread) = Default::default();
        let mut search = Self {
            game,
            tree,
            rules: Rules::new(&game.config.files),
            needs: needs::of(&scripts),
            scripts,
            taken,
            broken,
            names,
            singled_out,
            unread,
            decoder: decodes.then(|| Assets::new(location.source.clone())),
        };
        search.start()?;
        search.follow(true)?;
        if is_main(location.main.as_ref()) {
            search.walk("", &Ways { globs: Vec::new(), by_spelling: false, by_kind: true })?;
            // A script that the game never loads may be a tool, which names other things.
            search.unread.retain(|path| Dialect::of(path).is_none());
            search.follow(false)?;
        }
        Ok(search)
    }

    fn start(&mut self) -> Result<()> {
        self.scripts.iter().for_each(|script| self.names.add_constants(script));
        let named: Vec<_> = self.scripts.iter().flat_map(|script| self.names.add_script(script)).collect();
        for path in self.scripts.iter().map(|script| script.path.clone()).collect::<Vec<_>>() {
            self.take_path(&path, true)?;
        }
        self.unread.clear();
        let needed = self.needs.iter().map(|need| need.path.clone()).chain(self.game.config.icon.clone());
        for path in needed.collect::<Vec<_>>() {
            self.take_path(&path, true)?;
        }
        named.iter().try_for_each(|path| self.take_path(path, false))
    }

    /// Until nothing more is found.
    fn follow(&mut self, are_named: bool) -> Result<()> {
        loop {
            while let Some(path) = self.unread.pop() {
                self.check_cancel()?;
                self.read(&path, are_named && self.singled_out.contains(&path))?;
            }
            let added = self.rules.additions().flat_map(|rule| &rule.globs);
            let globs: Vec<_> = added.chain(&self.names.patterns).cloned().collect();
            self.walk("", &Ways { globs: globs.iter().collect(), by_spelling: true, by_kind: false })?;
            if self.unread.is_empty() {
                return Ok(());
            }
        }
    }

    fn check_cancel(&self) -> Result<()> {
        self.game.cancel().check().map_err(|fault| fault.problem.clone())
    }

    fn read(&mut self, path: &str, is_named: bool) -> Result<()> {
        let kind = Kind::of(self.tree.files, path);
        if matches!(kind, Some(Kind::Media | Kind::Shader)) {
            return Ok(());
        }
        self.take_parts(path, kind, is_named)?;
        let Some(text) = text_of(self.tree.files, path) else { return Ok(()) };
        if let Some(dialect) = Dialect::of(path) {
            let named = self.names.add_script(&Script::new(path, &text, dialect));
            return named.iter().try_for_each(|path| self.take_path(path, false));
        }
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        // The paths in an LDtk level start at its project, which is one folder up.
        let up = if extension(path).as_deref() == Some("ldtkl") { "../" } else { "" };
        let strings = data::strings(&text);
        let is_word_list = kind.is_none() && strings.len() > MOST_PIECES_IN_DATA;
        for string in strings {
            if !is_word_list {
                self.names.add_piece(&string);
            }
            if string.contains(['.', '/']) {
                self.take_path(&string, false)?;
                self.take_path(&format!("{folder}{up}{string}"), false)?;
            }
        }
        Ok(())
    }

    fn take_parts(&mut self, path: &str, kind: Option<Kind>, is_named: bool) -> Result<()> {
        let Some(assets) = &self.decoder else { return Ok(()) };
        let decode = match kind {
            Some(Kind::Map) => |assets: &Assets, path: &str| TileMap::check(path, assets).err(),
            Some(Kind::Sheet) => |assets: &Assets, path: &str| assets.load::<Aseprite>(path).err(),
            Some(Kind::Font) => |assets: &Assets, path: &str| assets.load::<Font>(path).err(),
            _ => return Ok(()),
        };
        if self.needs.iter().any(|need| need.is_data && need.path == path) {
            return Ok(());
        }
        let problem = decode(assets, path);
        self.broken.extend(problem.map(|problem| Broken { path: path.to_owned(), problem, is_named }));
        for (part, _) in assets.hashes().into_iter().filter(|(_, hash)| hash.is_some()) {
            if !self.taken.contains_key(&part) && !self.needs.iter().any(|need| need.path == part) {
                self.take_path(&part, true)?;
                let place = Place::new(path, None);
                self.needs.push(Need {
                    path: part,
                    place,
                    is_optional: !is_named,
                    is_indirect: false,
                    is_data: false,
                });
            }
        }
        Ok(())
    }

    /// A string that may be no path at all does not reach a hidden file or a backup. One that `is_sure` does.
    fn take_path(&mut self, path: &str, is_sure: bool) -> Result<()> {
        let Ok(path) = normalized(TileMap::file(path)) else { return Ok(()) };
        let Some(way) = self.tree.way_to(&path)? else { return Ok(()) };
        let is_open = |entry: &Entry| match entry.barred {
            None | Some(Reason::Link) => true,
            Some(Reason::Unusable) => false,
            Some(_) => is_sure,
        };
        if let Some(file) = way.last().filter(|_| way.iter().all(is_open)) {
            self.singled_out.insert(path);
            self.take(file);
        }
        Ok(())
    }

    fn take(&mut self, file: &Entry) {
        let is_main_file = file.path == self.game.options.location.main;
        if !self.taken.contains_key(&file.path)
            && (is_main_file || self.rules.that_removes(&file.path).is_none())
            && !is_output(self.tree.files, file.path.as_ref())
        {
            self.taken.insert(file.path.clone(), file.bytes.unwrap_or(0));
            self.unread.push(file.path.clone());
        }
    }

    fn walk(&mut self, folder: &str, ways: &Ways<'_>) -> Result<()> {
        self.check_cancel()?;
        for entry in self.tree.list(folder)?.values() {
            if matches!(entry.barred, Some(Reason::Unusable | Reason::Output))
                || self.taken.contains_key(&entry.path)
            {
                continue;
            }
            let is_link = entry.barred == Some(Reason::Link);
            let is_linked_file = is_link && entry.bytes.is_some();
            let passes = |glob: &&Glob| {
                entry.barred.is_none()
                    || glob.spells_out(entry.name())
                    || (is_linked_file && glob.has_ending())
            };
            let globs = ways.globs.iter().copied().filter(passes);
            let by_spelling = ways.by_spelling && (entry.barred.is_none() || is_link);
            let by_kind = ways.by_kind && entry.barred.is_none() && self.unlikely(entry).is_none();
            if entry.bytes.is_none() {
                let inside = Ways {
                    globs: globs.filter(|glob| glob.leads_through(&entry.path)).collect(),
                    by_spelling: by_spelling && self.names.spell_start(&entry.path),
                    by_kind: by_kind && self.rules.that_removes(&entry.path).is_none(),
                };
                if !inside.globs.is_empty() || inside.by_spelling || inside.by_kind {
                    self.walk(&entry.path, &inside)?;
                }
                continue;
            }
            let matching: Vec<_> = globs.filter(|glob| glob.matches(&entry.path)).collect();
            if matching.iter().any(|glob| glob.has_ending()) || (by_spelling && self.names.spell(&entry.path))
            {
                self.singled_out.insert(entry.path.clone());
                self.take(entry);
            } else if !matching.is_empty() || (by_kind && Kind::of(self.tree.files, &entry.path).is_some()) {
                self.take(entry);
            }
        }
        Ok(())
    }

    fn unlikely(&self, entry: &Entry) -> Option<Reason> {
        if entry.bytes.is_none() {
            return strays::unlikely_folder(entry.name());
        }
        strays::unlikely_file(
            entry.name(),
            self.tree.files,
            &entry.path,
            &self.game.options.location.name,
            &self.game.config,
        )
    }

    /// Each file that was not taken, or the outermost folder from which none was.
    pub fn left_out(&self) -> Vec<(Reason, Entry)> {
        let (mut left_out, mut folders) = (Vec::new(), vec![""]);
        while let Some(folder) = folders.pop() {
            for entry in self.tree.folders.get(folder).into_iter().flat_map(|listing| listing.values()) {
                let next_taken = self.taken.range(entry.path.clone()..).next();
                match next_taken.map(|(path, _)| path) {
                    Some(path) if *path == entry.path => {}
                    Some(path) if entry.bytes.is_none() && path.starts_with(&entry.path) => {
                        folders.push(&entry.path)
                    }
                    _ => left_out.push((self.reason_for(entry), entry.clone())),
                }
            }
        }
        left_out
    }

    fn reason_for(&self, entry: &Entry) -> Reason {
        let is_output = || entry.bytes.is_some() && is_output(self.tree.files, entry.path.as_ref());
        (self.rules.that_removes(&entry.path).and(Some(Reason::Removed)))
            .or(entry.barred)
            .or_else(|| self.unlikely(entry))
            .unwrap_or_else(|| if is_output() { Reason::Output } else { Reason::Unnamed })
    }
}
