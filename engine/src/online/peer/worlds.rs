//! Taking a world from the room, with the files that it needs, and giving it one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::{News, Peer, Slot, Stage};
use crate::assets::Source;
use crate::base::fault::Fault;
use crate::base::playground::worded;
use crate::base::problem::{Problem, Result, quoted};
use crate::game::outbox::{Effect, Outbox};
use crate::game::{GameCode, LoadOptions, Location};
use crate::online::files::{Entry, Manifest, Store};
use crate::online::packed::pack;
use crate::online::protocol::{Generation, Start, ToRelay};
use crate::online::snapshot::Snapshot;
use crate::sim::input::{Event, InputState};
use crate::timeline::Session;
use crate::timeline::replay::Origin;
use crate::value::Value;

/// The paths that a host shares of a game.
pub type ListFiles = Box<dyn Fn(&GameCode) -> Result<BTreeSet<String>>>;

/// The files of a game that was downloaded.
#[derive(Default)]
struct Download(RefCell<BTreeMap<String, Arc<[u8]>>>);

impl Source for Download {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(path).map(|bytes| bytes.to_vec()))
    }

    fn list(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn display(&self, path: &str) -> String {
        path.to_owned()
    }
}

#[derive(Default)]
pub struct Files {
    pub store: Store,
    /// The code that this machine has, and its files.
    current: Option<(Rc<GameCode>, Manifest)>,
    download: Option<Rc<Download>>,
    /// Whether a `Fetch` is yet to be answered.
    pub is_fetching: bool,
}

impl Files {
    pub fn digest(&self) -> Option<u64> {
        self.current.as_ref().map(|(_, manifest)| manifest.digest())
    }

    pub fn is_downloaded(&self) -> bool {
        self.download.is_some()
    }
}

impl Peer {
    /// Says whether a world with these files can be taken now. If not, it asks for more of them.
    pub(super) fn gather(&mut self, manifest: &Manifest, now: f64) -> Result<bool> {
        manifest.check().map_err(|refusal| Problem::new(refusal.to_string()))?;
        if self.files.current.is_none() && self.options.has_own_copy {
            self.read_own_copy(manifest)?;
        }
        let lacking = self.files.store.lacking(manifest);
        if !lacking.is_empty() && !std::mem::replace(&mut self.files.is_fetching, true) {
            self.connection.send(&ToRelay::Fetch(lacking), now);
        }
        Ok(self.files.store.lacking(manifest).is_empty())
    }

    /// A game that was installed joins only a room that plays just what it is.
    fn read_own_copy(&mut self, manifest: &Manifest) -> Result<()> {
        let Location { source, main, .. } = &self.options.load.location;
        let mut differs = |path: &str, entry: &Entry| {
            source
                .read(path)
                .ok()
                .flatten()
                .is_none_or(|bytes| self.files.store.insert(bytes.into()) != *entry)
        };
        let other = manifest.files.iter().find(|(path, entry)| differs(path, entry)).map(|(path, _)| path);
        match other.or((*main != manifest.main).then_some(&manifest.main)) {
            Some(path) => Err(Problem::new(format!("the room plays other files than this game's: {} differs", quoted(path)))
                .hint(worded("get the host's version, or open the link in a browser or with `gamehost join`, which fetch it", "open the room's link in a new tab, which fetches the host's version"))),
            None => Ok(()),
        }
    }

    /// The code for `manifest`, whose files are here.
    fn code_for(&mut self, manifest: Manifest) -> Result<(Rc<GameCode>, Outbox), Fault> {
        let files = &mut self.files;
        let (options, assets) = match &files.current {
            Some((game, known)) if *known == manifest => return Ok((game.clone(), Outbox::new())),
            None if self.options.has_own_copy => (self.options.load.clone(), self.options.load.assets()),
            current => {
                let earlier = current.as_ref().filter(|_| files.download.is_some());
                let download = files.download.get_or_insert_default().clone();
                let contents = manifest
                    .files
                    .iter()
                    .filter_map(|(path, file)| Some((path.clone(), files.store.get(file)?.clone())));
                download.0.replace(contents.collect());
                let location =
                    Location::new(download, &manifest.main, &manifest.name, self.options.languages)?;
                let options = LoadOptions { location, ..self.options.load.clone() };
                let assets = earlier
                    .map_or_else(|| options.assets(), |(game, _)| Rc::new(game.assets().refreshed().0));
                (options, assets)
            }
        };
        // The next download must not change what this code reads.
        manifest.files.keys().filter(|_| files.download.is_some()).for_each(|path| _ = assets.find(path));
        let (game, outbox) = GameCode::load(&options, assets)?;
        files.store.keep_only(&manifest);
        files.current = Some((game.clone(), manifest));
        Ok((game, outbox))
    }

    pub(super) fn take_world(
        &mut self,
        slot: &mut dyn Slot,
        generation: Generation,
        manifest: Manifest,
        snapshot: &[u8],
    ) -> Result<News, Fault> {
        let Snapshot { origin, ambience } = Snapshot::read(snapshot).map_err(Fault::failure)?;
        let is_first = self.files.current.is_none();
        let (game, mut outbox) = self.code_for(manifest)?;
        let before = slot.get().filter(|_| !is_first).map(|old| (old.ambience().clone(), old.game().clone()));
        let (mut new, started) = Session::start(game.clone(), &origin)?;
        new.succeed(slot.get(), ambience.clone());
        let session = slot.put(new);

        let mut stops = self.begin_playing(session, generation);
        let (is_sound, is_new) = (|effect: &Effect| matches!(effect, Effect::Sound(_)), before.is_none());
        match (&origin, &before) {
            (Origin::Init { .. }, None) => outbox.extend([Effect::Restarted].into_iter().chain(started)),
            (_, Some((heard, _))) if *heard == ambience => outbox.retain(|effect| !is_sound(effect)),
            _ => outbox.extend(ambience.effects(game.assets(), session.now().sim.beat.beats())),
        }
        if !is_new {
            outbox.extend(self.missed_saves(session));
        }
        stops.extend(self.confirm_effects(session.tick(), outbox, true));
        let is_new_code = before.is_none_or(|(_, old)| !Rc::ptr_eq(&old, &game));
        Ok(News::World { outbox: stops, is_new_code })
    }

    /// Writes for what was saved in ticks that this machine has passed over.
    fn missed_saves(&self, session: &Session) -> Outbox {
        let sim = &session.now().sim;
        let (player, known) = match (&self.input.saves, self.seats.0.get(&1)) {
            (Some(known), Some(player)) if self.has_players => (Some(*player), &**known),
            _ if self.is_host() => (None, &*self.hosts_saves),
            _ => return Outbox::new(),
        };
        let own = player.map_or(Some(&*sim.saves), |player| sim.players.all.get(&player)?.saves.as_deref());
        let Some(saves) = own else { return Outbox::new() };
        let names: BTreeSet<_> =
            saves.keys().chain(known.keys()).filter(|name| saves.get(*name) != known.get(*name)).collect();
        let write = |name: &String| Effect::Save {
            name: name.clone(),
            value: saves.get(name).cloned().unwrap_or(Value::Nil),
            player,
        };
        names.into_iter().map(write).collect()
    }

    /// Offers the session's present as the room's world.
    pub(super) fn start_room(&mut self, session: &Session, now: f64) -> Result<(), Fault> {
        let (game, sim) = (session.game(), &session.now().sim);
        if let Some(list) = &self.options.files
            && self.files.current.as_ref().is_none_or(|(known, _)| !Rc::ptr_eq(known, game))
        {
            let Location { main, name, .. } = &game.options.location;
            let shared = list(game).and_then(|paths| Store::of_game(game.assets(), main, name, &paths));
            let (manifest, store) = shared.map_err(|problem| game.blame("", problem))?;
            (self.files.current, self.files.store) = (Some((game.clone(), manifest)), store);
        }
        let players: Vec<_> =
            if game.config.players.is_some() { sim.players.present().collect() } else { vec![1] };
        let input = players.into_iter().flat_map(|player| {
            let join = game.config.players.map(|_| Event::Join(player, None));
            let held = InputState::default().events_to_match(sim.input_of(player));
            join.into_iter().chain(held.into_iter().map(move |event| Event::of(player, event)))
        });
        let input: Vec<_> = input.collect();
        if !self.is_open() {
            self.input.adopt(&input);
        }
        let start = Start {
            tick: sim.tick,
            manifest: self.files.current.as_ref().map(|(_, manifest)| manifest.clone()).unwrap_or_default(),
            players: game.config.players,
            awaited: self.options.awaited,
            pace: super::pace_of(session),
            input: pack(input),
            snapshot: Snapshot::write(session)?,
        };
        self.prediction.clear();
        self.connection.send(&ToRelay::Start(Box::new(start)), now);
        (self.stage, self.mark, self.started_at) = (Stage::Starting, Some(session.mark()), now);
        Ok(())
    }
}
