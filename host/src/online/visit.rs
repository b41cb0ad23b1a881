//! One machine's stay in one room.

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{GameCode, Here, LoadOptions, RoomInfo};
use gamehost_engine::online::{Code, Hold, Invite, ListFiles, News, Peer, PeerOptions, Slot};
use gamehost_engine::sim::Saves;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;

use super::{OnlineOptions, OwnRelay};
use crate::log::Log;
use crate::system::System;

/// The longest that a reload or a single step waits for the room.
pub const PATIENCE_SECONDS: f64 = 3.0;
/// A machine that is catching up still draws, and hears the relay, this often.
const CATCH_UP_SECONDS: f64 = 0.05;
const WAIT_SECONDS: f64 = 0.004;

/// Blocks for a moment, or until any room has said something.
pub fn wait(visit: Option<&mut Visit>, system: &dyn System) {
    if !visit.is_some_and(|visit| visit.peer.wait(WAIT_SECONDS)) {
        system.sleep(WAIT_SECONDS);
    }
}

pub struct Visit {
    pub peer: Peer,
    pub invite: Invite,
    /// A host's, where no relay is named.
    pub own_relay: Option<Box<dyn OwnRelay>>,
    /// When the turn that `begin_turn` began is over, and whether that has had any news.
    turn: (f64, bool),
}

impl Visit {
    /// `last_tick`, if given, is the last that it runs.
    pub fn host(
        options: &OnlineOptions,
        system: &'static dyn System,
        session: &Session,
        last_tick: Option<u64>,
    ) -> Result<Self> {
        let game = session.newest();
        let most = game.config.players.filter(|most| options.awaited > *most);
        if let Some(most) = most {
            return Err(Problem::new(format!(
                "step 1 would wait for {} players, and `config.players` is {most}",
                options.awaited
            ))
            .hint("wait for fewer, or raise `config.players`"));
        }
        let code = Code::from_random(options.network.secret() as u64);
        let (invite, dialled, own_relay) = match options.relay.as_ref().or(game.config.relay.as_ref()) {
            Some(relay) => (Invite::new(relay, code)?, Invite::new(relay, code)?, None),
            None => {
                let relay = options.network.serve(code)?;
                let (url, local_url) = relay.urls();
                (Invite::new(&url, code)?, Invite::new(&local_url, code)?, Some(relay))
            }
        };
        let files: ListFiles = Box::new(move |game| system.files_to_share(game));
        let own = PeerOptions {
            files: Some(files),
            watches: false,
            ..peer_options(options, &invite, &game.options, last_tick)
        };
        Ok(Self { peer: peer(options, &dialled, own), invite, own_relay, turn: (0.0, false) })
    }

    /// `link` may be a code at the relay that `own`, the game that is running here, names. Without one, the room's game
    /// is downloaded, and loaded as `load` says.
    pub fn join(
        options: &OnlineOptions,
        link: &str,
        load: &LoadOptions,
        own: Option<&Session>,
        last_tick: Option<u64>,
    ) -> Result<Self> {
        let relay = options.relay.as_ref().or(own.and_then(|session| session.newest().config.relay.as_ref()));
        let invite = Invite::parse(link, relay.map(String::as_str))?;
        let guest =
            PeerOptions { has_own_copy: own.is_some(), ..peer_options(options, &invite, load, last_tick) };
        let mut peer = peer(options, &invite, guest);
        // Whoever shares this sofa comes along.
        if let Some(players) = own.map(|session| &session.now().sim.players) {
            for player in players.present() {
                peer.give(Event::Join(player, None))?;
                peer.give(Event::of(player, Event::Keyboard(players.keyboard(player))))?;
            }
        }
        Ok(Self { peer, invite, own_relay: None, turn: (0.0, false) })
    }

    /// Tells the room whether to hold, and takes in what it has said.
    pub fn begin_turn(&mut self, hold: Option<Hold>, now: f64) {
        self.peer.hold(hold);
        self.peer.poll(now);
        self.turn = (now + CATCH_UP_SECONDS, false);
    }

    /// The next of this turn's, until its time is up.
    pub fn news(&mut self, session: &mut impl Slot, now: f64) -> Option<News> {
        let is_over = std::mem::replace(&mut self.turn.1, true) && now > self.turn.0;
        if is_over { None } else { self.peer.next(session, now) }
    }

    /// A guest's own, for its players to have in `game`. One without `config.players` has only the host's.
    pub fn bring_saves(&mut self, game: &GameCode, saves: Saves, log: &dyn Log) {
        if game.config.players.is_some()
            && let Err(problem) = self.peer.set_saves(saves)
        {
            log.say(&problem.within("warning: this machine's saves are not used in the room"));
        }
    }

    fn status(&self) -> &'static str {
        match self.peer.held_for() {
            _ if !self.peer.is_open() => "connecting",
            _ if !self.peer.is_playing() => "reconnecting",
            Some(Hold::Waiting { .. } | Hold::Deserted) => "waiting",
            Some(Hold::Paused | Hold::Failed) => "paused",
            _ if self.peer.seats().0.is_empty() && !self.peer.is_host() => "watching",
            _ => "playing",
        }
    }

    /// For `draw`. The link is given only once it works.
    pub fn here(&self) -> Here {
        let invite = Some(&self.invite).filter(|_| self.peer.is_open());
        let (code, link) = (invite.map(|invite| invite.code.to_string()), invite.map(Invite::link));
        let room = Some(RoomInfo { status: self.status(), code, link, error: None });
        Here { room, ..if self.peer.has_session() { self.peer.here() } else { Here::default() } }
    }

    /// Why the game is not moving, for the player.
    pub fn headline(&self) -> Option<String> {
        if let Some(share) = self.peer.download() {
            return Some(format!("Getting the game: {:.0}%", share * 100.0));
        }
        Some(match self.peer.held_for() {
            _ if self.peer.is_reconnecting() => "The connection is lost. Trying again".to_owned(),
            _ if !self.peer.is_open() && self.peer.is_host() => "Opening the room".to_owned(),
            _ if !self.peer.is_open() => "Joining the room".to_owned(),
            Some(Hold::Waiting { present, awaited }) => {
                format!("Waiting for players: {present} of {awaited}\n{}", self.invite.link())
            }
            Some(Hold::Paused) if !self.peer.is_host() => "The host has paused the game".to_owned(),
            Some(Hold::Failed) if !self.peer.is_host() => {
                "The game has an error, which the host may mend".to_owned()
            }
            _ => return None,
        })
    }

    /// Adds its own relay to those that guests may still be using, and stops any of them that has emptied.
    pub fn hand_over_relay(&mut self, serving: &mut Vec<Box<dyn OwnRelay>>) {
        serving.retain(|relay| relay.wait() > 0);
        serving.extend(self.own_relay.take());
    }

    /// For a host that goes on alone: everyone else leaves, and its own players get their own numbers again.
    pub fn send_guests_away(&self, session: &mut Session) {
        let (seats, players) = (&self.peer.seats().0, session.now().sim.players.clone());
        session.drop_scheduled_input();
        for player in players.present().filter(|player| seats.get(player) != Some(player)) {
            session.input(Event::Leave(player));
        }
        for (own, number) in
            seats.iter().filter(|(own, number)| own != number && players.is_present(**number))
        {
            session.input(Event::Join(*own, None));
            session.input(Event::of(*own, Event::Keyboard(players.keyboard(*number))));
        }
        // What guests held of a game's one input.
        let common = session.now().sim.input.clone();
        common.events_to_match(&common.idle()).into_iter().for_each(|event| session.input(event));
    }
}

fn peer_options(
    options: &OnlineOptions,
    invite: &Invite,
    load: &LoadOptions,
    last_tick: Option<u64>,
) -> PeerOptions {
    PeerOptions {
        token: options.network.token(invite),
        name: options.name.clone(),
        watches: options.watches,
        // Hidden state is looked for even in a packed game, since it is why machines part.
        load: LoadOptions { warnings: Some(load.warnings.clone().unwrap_or_default()), ..load.clone() },
        languages: options.languages,
        has_own_copy: false,
        files: None,
        awaited: options.awaited,
        last_tick,
    }
}

fn peer(options: &OnlineOptions, invite: &Invite, peer_options: PeerOptions) -> Peer {
    let (network, url, conditions) = (options.network.clone(), invite.socket_url(), options.conditions);
    Peer::new(
        Box::new(move || conditions.worsen(network.connect(&url), network.secret() as u64)),
        peer_options,
    )
}
