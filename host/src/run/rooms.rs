//! Going into rooms, and coming out of them.

use gamehost_engine::base::extras;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::GameCode;
use gamehost_engine::game::ambience::Ambience;
use gamehost_engine::game::outbox::{Effect, RoomRequest};

use super::{Cause, Run};
use crate::online::{OnlineOptions, OwnRelay, Partings, Start, Tries, Visit};

#[derive(Default)]
pub struct Rooms {
    pub(super) visit: Option<Box<Visit>>,
    /// Whether a flag asked for it, so that the game does not run without it.
    pub(super) is_from_start: bool,
    pub(super) has_opened: bool,
    /// Whether any room ever has been.
    pub(super) has_been_asked: bool,
    /// Why the last one failed.
    pub(super) error: Option<String>,
    pub(super) partings: Partings,
    /// Whether the game came from a room, and so keeps its saves apart.
    pub(super) is_downloaded: bool,
    /// A game that was only ever the room's is over when this machine leaves.
    pub(super) has_left: bool,
    /// When a reload that is waiting for the room to settle goes ahead even so.
    pub(super) reload_by: Option<f64>,
    tries: Tries,
    /// Those that guests may still be using.
    own_relays: Vec<Box<dyn OwnRelay>>,
    /// For the window to show for a moment.
    pub notice: Option<String>,
    /// Whether the devices must be told to the game afresh.
    pub has_changed_hands: bool,
}

impl Run {
    pub(super) fn start_option(&self) -> Option<&Start> {
        self.options.online.as_ref()?.start.as_ref()
    }

    /// Whether it has no game but a room's.
    pub(crate) fn only_visits(&self) -> bool {
        self.options.online.as_ref().is_some_and(OnlineOptions::only_visits)
    }

    /// Once the game has started, if it has one of its own.
    pub(super) fn enter_first_room(&mut self) {
        let Some(request) = self.start_option().filter(|_| !self.rooms.has_been_asked).map(Start::request)
        else {
            return;
        };
        self.rooms.is_from_start = true;
        if let Err(problem) = self.enter_room(&request) {
            self.fatal = Some(Fault::usage(problem.within("gamehost")));
        }
    }

    /// For a run with no window to wait in, and for its driver.
    pub fn wait_until_in_room(&mut self) {
        while self.visit().is_some_and(|visit| !visit.peer.is_open())
            && !self.is_over()
            && self.status.fault().is_none()
        {
            self.follow_room(0);
            self.wait_for_room();
        }
    }

    fn enter_room(&mut self, request: &RoomRequest) -> Result<(), Problem> {
        self.rooms.has_been_asked = true;
        if !extras::are_linked() {
            return Err(extras::missing());
        }
        let options =
            self.options.online.as_ref().ok_or_else(|| Problem::new("this kind of run cannot go online"))?;
        let (session, last_tick) = (self.session.as_ref(), self.options.ticks);
        let visit = match (request, session) {
            (RoomRequest::Join(link), _) => {
                Visit::join(options, link, &self.load_options, session, last_tick)?
            }
            (_, Some(session)) => Visit::host(options, self.system, session, last_tick)?,
            (_, None) => return Ok(()),
        };
        self.plain_log.escape_from_now_on();
        (self.rooms.visit, self.rooms.has_opened, self.rooms.error) = (Some(Box::new(visit)), false, None);
        Ok(())
    }

    /// As `app.host`, `app.join` and `app.leave` do.
    pub(crate) fn ask_for_room(&mut self, request: RoomRequest) {
        self.outputs.room_requests.push(request);
    }

    /// What `app.host`, `app.join` and `app.leave` have asked for. A replay of them asks for nothing.
    pub(super) fn act_on_room_requests(&mut self) {
        let (requests, is_in_room) =
            (std::mem::take(&mut self.outputs.room_requests), self.visit().is_some());
        for request in self.rooms.tries.due(requests, is_in_room, self.system.seconds()) {
            match request {
                _ if self.playback.is_some() => {}
                RoomRequest::Leave(_) => self.end_visit(None),
                _ if self.visit().is_some() || self.only_visits() => {}
                _ => {
                    self.rooms.is_from_start = false;
                    if let Err(problem) = self.enter_room(&request) {
                        self.note_room_error(&Fault::failure(problem));
                    }
                }
            }
        }
    }

    /// With the room's first world, which is at `tick`.
    pub(super) fn begin_in_room(&mut self, game: &GameCode, tick: u64) -> Result<(), Fault> {
        let Some(visit) = self.visit() else { return Ok(()) };
        if visit.peer.is_host() {
            let link = visit.invite.link();
            self.log.say(&format_args!("Join: {link}"));
            if visit.own_relay.as_ref().is_some_and(|relay| !relay.has_page()) {
                self.log
                    .say(&"A browser cannot join, as this gamehost has no web runtime. Use `gamehost join`.");
            }
            self.rooms.notice = Some(format!("Join: {link}"));
        }
        if let Some(last) = self.options.ticks.filter(|last| *last < tick) {
            return Err(Fault::failure(
                Problem::new(format!("gamehost: the room is at tick {tick} already, which is past `--ticks {last}`"))
                    .hint("online, `--ticks` is a tick of the room's. The host can wait for its guests with `--players`"),
            ));
        }
        for output in self.observers.iter().filter_map(|observer| observer.output()) {
            self.check_output(output).map_err(Fault::usage)?;
        }
        let mut script = self.scripted_input(game)?;
        script.retain(|(at, _)| self.rooms.is_from_start || *at > tick);
        let path = self.options.input.clone().unwrap_or_default();
        let scheduled = self.visit_mut().map_or(Ok(()), |visit| visit.peer.schedule(script));
        scheduled.map_err(|problem| Fault::in_file(&path, None, problem))
    }

    pub(super) fn notice(&mut self, text: String) {
        self.log.say(&text);
        self.rooms.notice = Some(text);
    }

    fn note_room_error(&mut self, fault: &Fault) {
        self.log.say(&format_args!("gamehost: {fault}"));
        self.rooms.error = Some(fault.without_hint().to_string());
        self.rooms.notice.clone_from(&self.rooms.error);
    }

    /// With `fault`, it was not this machine's choice. A host plays on alone, and a guest has its own game again.
    pub(super) fn end_visit(&mut self, fault: Option<Fault>) {
        let Some(visit) = self.say_goodbye() else { return };
        self.rooms.has_changed_hands = true;
        let is_awaited =
            self.rooms.is_from_start && (!self.options.has_window || self.options.auto_quit_ms.is_some());
        match fault {
            Some(fault) if self.only_visits() || is_awaited => {
                self.rooms.has_left = !self.options.has_window;
                // The world stays to be looked at, and the saves in it are the host's.
                if !visit.peer.is_host() {
                    self.outputs.save_in(None);
                }
                self.report(Fault::failure(fault.problem.clone().within("gamehost")), Cause::Elsewhere);
                return;
            }
            Some(fault) => {
                self.note_room_error(&fault);
                self.banner = self.banner.take().or(self.rooms.is_from_start.then(|| fault.to_string()));
            }
            None if self.only_visits() => return self.rooms.has_left = true,
            None => {}
        }
        match &mut self.session {
            Some(session) if visit.peer.is_host() && visit.peer.is_open() => {
                visit.send_guests_away(session);
                let sounds =
                    session.ambience().effects(session.game().assets(), session.now().sim.beat.beats());
                self.deliver(sounds);
            }
            Some(_) if visit.peer.is_open() => {
                (self.session, self.rooms.is_downloaded) = (None, false);
                self.deliver(Ambience::default().effects(&self.attempted, 0.0));
                let _ = self.reload();
            }
            _ => {}
        }
    }

    /// Only what is this machine's to do, of effects that come from no step. Once it has been a guest, a world's saves
    /// are another's.
    pub(super) fn own_effects(&self, mut outbox: Vec<Effect>) -> Vec<Effect> {
        match self.visit().filter(|_| self.is_online()) {
            Some(visit) => visit.peer.own_effects(outbox),
            None if self.only_visits() => {
                outbox.retain(|effect| !matches!(effect, Effect::Save { .. }));
                outbox
            }
            None => outbox,
        }
    }

    pub(super) fn say_goodbye(&mut self) -> Option<Box<Visit>> {
        if !extras::are_linked() {
            return None;
        }
        let mut visit = self.rooms.visit.take()?;
        visit.peer.leave(self.system.seconds());
        visit.hand_over_relay(&mut self.rooms.own_relays);
        Some(visit)
    }

    /// After `finish`: a room that this process serves stays open for as long as anyone is in it.
    pub fn serve_remaining_guests(&mut self) {
        for relay in std::mem::take(&mut self.rooms.own_relays) {
            let (started, mut has_said) = (self.system.seconds(), false);
            while relay.wait() > 0 && !self.cancel().is_requested() {
                // Guests that end at the same tick are gone by then.
                if self.system.seconds() - started > 2.0 && !std::mem::replace(&mut has_said, true) {
                    self.log.say(&"The room stays open until the others have left. Ctrl-C closes it.");
                }
            }
        }
    }
}
