//! A run in a room. Its session has the confirmed ticks, and only the room steps it.

use std::rc::Rc;

use gamehost_engine::base::extras;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::game::{Here, Moment, RoomInfo};
use gamehost_engine::online::{Hold, News, Refusal, Statistics};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;

use super::{Cause, Run, Status};
use crate::online::{PATIENCE_SECONDS, Visit, wait};
use crate::save_folder::read_at_start;

impl Run {
    /// From when it starts to connect.
    pub fn visit(&self) -> Option<&Visit> {
        self.rooms.visit.as_deref().filter(|_| extras::are_linked())
    }

    pub(super) fn visit_mut(&mut self) -> Option<&mut Visit> {
        self.rooms.visit.as_deref_mut().filter(|_| extras::are_linked())
    }

    /// Whether the room steps the game. One that has asked for a room itself plays on until that has opened.
    pub fn is_online(&self) -> bool {
        self.visit().is_some_and(|visit| self.rooms.is_from_start || visit.peer.has_session())
    }

    pub fn is_guest(&self) -> bool {
        self.is_online() && self.visit().is_some_and(|visit| !visit.peer.is_host())
    }

    /// Refuses a guest what only the host may do.
    pub(crate) fn check_not_guest(&self) -> Result<(), Fault> {
        if self.is_guest() { Err(Fault::usage(Problem::new(Refusal::HostOnly.to_string()))) } else { Ok(()) }
    }

    /// The moment to draw, which online is a prediction.
    pub(crate) fn shown<'a>(&'a self, session: &'a Session) -> &'a Moment {
        self.visit().filter(|_| self.is_online()).map_or(session.now(), |visit| visit.peer.shown(session))
    }

    /// Whether the room confirms no ticks, so that there is nothing between two to draw.
    pub fn is_room_held(&self) -> bool {
        self.is_online()
            && self.visit().is_some_and(|visit| visit.peer.held_for().is_some() || !visit.peer.is_playing())
    }

    /// Why the game is not moving, if that is the room's doing.
    pub fn room_headline(&self) -> Option<String> {
        self.visit().filter(|_| self.is_online()).and_then(Visit::headline)
    }

    pub fn room_statistics(&self) -> Option<Statistics> {
        self.visit().map(|visit| visit.peer.statistics())
    }

    /// For the next step, or online for the first that it can be in.
    pub(super) fn input(&mut self, event: Event) -> Result<(), Problem> {
        let is_online = self.is_online();
        match (self.rooms.visit.as_mut().filter(|_| extras::are_linked() && is_online), &mut self.session) {
            (Some(visit), _) => return visit.peer.give(event),
            (None, Some(session)) => session.input(event),
            (None, None) => {}
        }
        Ok(())
    }

    /// An event with this machine's own numbers for its players, in a run that `is_online`.
    pub fn give_from_device(&mut self, event: Event) {
        if let Some(visit) = self.visit_mut() {
            visit.peer.give_from_device(event);
        }
    }

    /// Once a frame: takes in what the room has said, and predicts the present. `steps` are those that are due by this
    /// machine's own clock. Gives the ticks by which what is shown has moved on.
    pub fn follow_room(&mut self, steps: u64) -> u64 {
        let shown = |run: &Self| run.session.as_ref().map_or(0, |session| run.shown(session).sim.tick);
        let before = shown(self);
        let hold = match self.status {
            Status::Playing => self.rooms.reload_by.map(|_| Hold::Loading),
            Status::Paused => Some(Hold::Paused),
            Status::Failed(_) => Some(Hold::Failed),
        };
        self.receive_messages();
        self.exchange(hold, steps, false);
        if self.rooms.reload_by.is_some() && extras::are_linked() {
            let _ = self.reload();
        }
        self.act_on_room_requests();
        shown(self).saturating_sub(before)
    }

    /// Blocks for a moment, or until the room has said something.
    pub fn wait_for_room(&mut self) {
        let system = self.system;
        wait(self.visit_mut(), system);
    }

    fn exchange(&mut self, hold: Option<Hold>, steps: u64, is_one_step: bool) {
        let system = self.system;
        let Some(visit) = self.visit_mut() else { return };
        visit.begin_turn(hold, system.seconds());
        while let Some(visit) = &mut self.rooms.visit
            && let Some(news) = visit.news(&mut self.session, system.seconds())
        {
            let stops = matches!(news, News::Failed(_)) || (is_one_step && matches!(news, News::Stepped(_)));
            self.hear(news);
            if stops || self.is_over() {
                break;
            }
        }
        if let (Some(visit), Some(session)) = (&mut self.rooms.visit, &self.session) {
            let sounds = visit.peer.predict(session, steps, system.seconds());
            self.deliver(sounds);
        }
    }

    pub(crate) fn here(&self) -> Here {
        let alone = || Here { room: self.rooms.error.clone().map(RoomInfo::failed), ..Here::default() };
        self.visit().map_or_else(alone, Visit::here)
    }

    pub(super) fn show_room_to_game(&self) {
        if let Some(session) = self.session.as_ref().filter(|_| self.rooms.has_been_asked) {
            session.game().set_here(&Rc::new(self.here()));
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Stepped(outbox) => {
                self.deliver(outbox);
                self.show_room_to_game();
                self.follow(true);
                self.draw_again_if_guest();
            }
            News::World { outbox, is_new_code } => self.take_world(outbox, is_new_code),
            News::Failed(fault) => self.fail(fault, Cause::NextStep),
            News::Parted => {
                let folder =
                    self.outputs.saves.as_ref().map(|saves| saves.crash_folder()).unwrap_or_default();
                let (is_guest, partings) = (self.is_guest(), &mut self.rooms.partings);
                let news = self
                    .session
                    .as_ref()
                    .and_then(|it| partings.add(self.system, it, Some(&folder), is_guest));
                news.inspect(|news| self.log.say(news));
            }
            News::Difference(fault) if self.rooms.partings.is_news() => {
                self.log.say(&fault);
                self.banner = self.banner.take().or((!self.options.is_packed).then(|| fault.to_string()));
            }
            News::Difference(_) => {}
            News::Notice(text) => self.notice(text),
            News::Ended(fault) => self.end_visit(Some(fault)),
        }
    }

    /// A guest cannot mend a `draw` that fails, and the room goes on, so a later world may draw.
    fn draw_again_if_guest(&mut self) {
        let is_due = self.session.as_ref().is_some_and(|session| session.tick().is_multiple_of(60));
        if is_due && self.is_guest() && self.options.has_window {
            self.clear_failure();
        }
    }

    fn take_world(&mut self, outbox: Outbox, is_new_code: bool) {
        let (Some(visit), Some(session)) = (&self.rooms.visit, &mut self.session) else { return };
        let (is_host, game, tick) = (visit.peer.is_host(), session.game().clone(), session.tick());
        (session.verify, self.rooms.is_downloaded) = (self.options.verify, visit.peer.is_downloaded());
        if !is_host {
            self.status = Status::Playing;
        }
        if is_new_code && !is_host {
            (self.attempted, self.reported, self.banner) = (game.assets().clone(), None, None);
            self.choose_save_folder(&game.config);
            let saves = read_at_start(self.outputs.saves.as_ref(), &game, &*self.log);
            self.rooms.visit.iter_mut().for_each(|visit| visit.bring_saves(&game, saves.clone(), &*self.log));
        }
        if !std::mem::replace(&mut self.rooms.has_opened, true) {
            let begun = self.begin_in_room(&game, tick);
            self.fatal = self.fatal.take().or(begun.err());
        }
        self.deliver(outbox);
        self.show_room_to_game();
        self.follow(false);
    }

    /// Holds the room, and waits until the session has all that it has confirmed. Only a host has a use for it.
    pub(super) fn settle_room(&mut self, hold: Hold) {
        self.wait_in_room(Some(hold), |run| run.visit().is_none_or(|visit| visit.peer.is_settled()));
    }

    /// Says whether the reload may go ahead. If not, `follow_room` asks again, with the same `deadline`.
    pub(super) fn settle_for_reload(&mut self, deadline: Option<f64>) -> bool {
        self.settle_room(Hold::Loading);
        let now = self.system.seconds();
        let deadline = deadline.unwrap_or(now + PATIENCE_SECONDS);
        let is_settling =
            self.visit().is_some_and(|visit| !visit.peer.is_settled() && !visit.peer.is_reconnecting());
        self.rooms.reload_by = (is_settling && !self.system.can_wait() && now < deadline).then_some(deadline);
        self.rooms.reload_by.is_none()
    }

    /// A host has its room confirm one tick. A guest waits for the next.
    pub(super) fn step_in_room(&mut self) {
        let hold = (!self.is_guest()).then_some(Hold::Paused);
        hold.into_iter().for_each(|hold| self.settle_room(hold));
        let tick = |run: &Self| run.session.as_ref().map(Session::tick);
        let before = tick(self);
        self.visit_mut()
            .filter(|visit| visit.peer.is_host())
            .into_iter()
            .for_each(|visit| visit.peer.step_once());
        self.wait_in_room(hold, |run| tick(run) != before || run.status.fault().is_some());
        self.act_on_room_requests();
    }

    fn wait_in_room(&mut self, hold: Option<Hold>, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.system.seconds() + PATIENCE_SECONDS;
        loop {
            self.exchange(hold, 0, true);
            let is_hopeless =
                !self.system.can_wait() || self.visit().is_none_or(|visit| visit.peer.is_reconnecting());
            if is_done(self) || is_hopeless || self.is_over() || self.system.seconds() > deadline {
                return;
            }
            self.wait_for_room();
        }
    }
}
