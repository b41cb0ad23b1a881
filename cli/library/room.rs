//! A game in a room, in a loop of the caller's own.

use std::rc::Rc;
use std::time::Duration;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::outbox::{Outbox, RoomRequest};
use gamehost_engine::game::{Here, LoadOptions, Moment, RoomInfo};
use gamehost_engine::online::{Hold, News, Refusal};
use gamehost_engine::timeline::Session;
use gamehost_host::desktop::Desktop;
use gamehost_host::log::Log;
use gamehost_host::online::{OnlineOptions, PATIENCE_SECONDS, Visit, wait};
use gamehost_host::save_folder::read_at_start;
use gamehost_host::system::System;

use super::game::Game;

/// What a game knows of its room, as `app.room()` gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// `"connecting"`, `"waiting"`, `"playing"`, `"watching"`, `"paused"`, `"reconnecting"` or `"failed"`.
    pub status: &'static str,
    /// What a friend joins with, once the room is open.
    pub link: Option<String>,
    /// Why it has failed.
    pub error: Option<String>,
}

/// Blocks until a room has given its game, and gives that with its first effects.
pub(super) fn download(
    options: &OnlineOptions,
    link: &str,
    load: &LoadOptions,
) -> Result<(Visit, Session, Outbox), Fault> {
    let (mut visit, mut session) =
        (Visit::join(options, link, load, None, None).map_err(Fault::usage)?, None);
    loop {
        load.time_limit.cancel.check()?;
        visit.peer.poll(Desktop.seconds());
        match (visit.peer.next(&mut session, Desktop.seconds()), session.take()) {
            (Some(News::World { outbox, .. }), Some(session)) => return Ok((visit, session, outbox)),
            (Some(News::Failed(fault) | News::Ended(fault)), _) => return Err(fault),
            _ => wait(Some(&mut visit), &Desktop),
        }
    }
}

impl Game {
    /// Nothing while the game is offline, unless its last room failed.
    pub fn room(&self) -> Option<Room> {
        self.here().room.map(|RoomInfo { status, link, error, .. }| Room { status, link, error })
    }

    /// Leaves the game's room, if it is in one. A host plays on alone. A guest keeps the room's last world, and writes no
    /// more saves, as those in it are the host's.
    pub fn leave(&mut self) {
        let Some(mut visit) = self.rooms.visit.take() else { return };
        visit.peer.leave(Desktop.seconds());
        visit.hand_over_relay(&mut self.rooms.own_relays);
        if visit.peer.is_open() {
            visit.send_guests_away(&mut self.session);
            self.speaker.stop_effects();
        }
        if self.rooms.was_guest {
            self.outputs.save_in(None);
        }
    }

    fn here(&self) -> Here {
        let alone = || Here { room: self.rooms.error.clone().map(RoomInfo::failed), ..Here::default() };
        self.rooms.visit.as_ref().map_or_else(alone, Visit::here)
    }

    /// The visit, once it is the room that steps the game.
    pub(super) fn visit(&mut self) -> Option<&mut Visit> {
        self.rooms.visit.as_mut().filter(|visit| visit.peer.has_session())
    }

    pub(super) fn check_not_guest(&mut self) -> Result<(), Fault> {
        match self.visit().is_some_and(|visit| !visit.peer.is_host()) {
            true => Err(Fault::usage(Problem::new(Refusal::HostOnly.to_string()))),
            false => Ok(()),
        }
    }

    /// The moment to draw, which online is a prediction.
    pub(super) fn shown(&self) -> &Moment {
        if self.rooms.options.is_some() {
            self.session.game().set_here(&Rc::new(self.here()));
        }
        self.rooms.visit.as_ref().map_or(self.session.now(), |visit| visit.peer.shown(&self.session))
    }

    pub(super) fn enter_room(&mut self, request: &RoomRequest) -> Result<(), Problem> {
        let options = self
            .rooms
            .options
            .as_ref()
            .ok_or_else(|| Problem::new("this program keeps its games offline"))?;
        let visit = match request {
            _ if self.rooms.was_guest => {
                return Err(Problem::new("a game that has been a guest must be loaded again"));
            }
            RoomRequest::Join(link) => {
                Visit::join(options, link, &self.session.game().options, Some(&self.session), None)?
            }
            _ => Visit::host(options, &Desktop, &self.session, None)?,
        };
        (self.rooms.visit, self.rooms.error) = (Some(visit), None);
        Ok(())
    }

    /// What `app.host`, `app.join` and `app.leave` have asked for.
    pub(super) fn act_on_room_requests(&mut self) {
        let requests = std::mem::take(&mut self.outputs.room_requests);
        for request in self.rooms.tries.due(requests, self.rooms.visit.is_some(), Desktop.seconds()) {
            match request {
                RoomRequest::Leave(_) => self.leave(),
                _ if self.rooms.visit.is_some() || self.playback.is_some() => {}
                _ => {
                    self.rooms.error =
                        self.enter_room(&request).err().map(|problem| problem.message.to_string())
                }
            }
        }
    }

    /// Blocks until the room that it has asked for is open.
    pub(super) fn wait_until_in_room(&mut self) -> Result<(), Fault> {
        while let Some(visit) = self.rooms.visit.as_mut().filter(|visit| !visit.peer.is_open()) {
            wait(Some(visit), &Desktop);
            self.session.game().cancel().check()?;
            self.exchange(None, 0)?;
        }
        Ok(())
    }

    /// Holds the room until the session has every tick that it has confirmed.
    pub(super) fn settle_room(&mut self) -> Result<(), Fault> {
        let deadline = Desktop.seconds() + PATIENCE_SECONDS;
        while let Some(visit) =
            self.visit().filter(|visit| !visit.peer.is_settled() && Desktop.seconds() < deadline)
        {
            wait(Some(visit), &Desktop);
            self.exchange(Some(Hold::Loading), 0)?;
        }
        Ok(())
    }

    pub(super) fn follow_room(&mut self, elapsed: Duration) -> Result<(), Fault> {
        let is_online = self.visit().is_some();
        let steps =
            if is_online { self.accumulator.due_in_room(&self.session, elapsed.as_secs_f64()) } else { 0 };
        self.exchange(None, steps.into())?;
        self.act_on_room_requests();
        Ok(())
    }

    fn exchange(&mut self, hold: Option<Hold>, steps: u64) -> Result<(), Fault> {
        let Some(visit) = &mut self.rooms.visit else { return Ok(()) };
        visit.begin_turn(hold, Desktop.seconds());
        while let Some(news) =
            self.rooms.visit.as_mut().and_then(|it| it.news(&mut self.session, Desktop.seconds()))
        {
            self.hear(news)?;
        }
        let sounds = self
            .rooms
            .visit
            .as_mut()
            .map(|visit| visit.peer.predict(&self.session, steps, Desktop.seconds()));
        self.deliver(sounds.unwrap_or_default())
    }

    pub(super) fn hear(&mut self, news: News) -> Result<(), Fault> {
        match news {
            News::Stepped(outbox) => return self.deliver(outbox),
            News::World { outbox, is_new_code } => {
                self.take_world(is_new_code);
                self.follow_seating();
                return self.deliver(outbox);
            }
            News::Failed(fault) => {
                self.outputs.print_before(&fault);
                return Err(fault);
            }
            News::Parted => {
                let folder = self.outputs.saves.as_ref().map(|saves| saves.crash_folder());
                let news =
                    self.rooms.partings.add(&Desktop, &self.session, folder.as_deref(), self.rooms.was_guest);
                news.inspect(|news| self.printed.say(news));
            }
            News::Difference(fault) if self.rooms.partings.is_news() => self.printed.say(&fault),
            News::Difference(_) => {}
            News::Notice(text) => self.printed.say(&text),
            News::Ended(fault) => {
                self.leave();
                self.rooms.error = Some(fault.without_hint().to_string());
                return Err(fault);
            }
        }
        Ok(())
    }

    fn take_world(&mut self, is_new_code: bool) {
        let Some(visit) = self.rooms.visit.as_mut().filter(|visit| is_new_code && !visit.peer.is_host())
        else {
            return;
        };
        // The folder that the program named is its own game's.
        if visit.peer.is_downloaded()
            && self.rooms.options.as_ref().is_some_and(|options| !options.only_visits())
        {
            self.outputs.save_in(None);
        }
        self.rooms.was_guest = true;
        let saves = read_at_start(self.outputs.saves.as_ref(), self.session.game(), &*self.printed);
        visit.bring_saves(self.session.game(), saves, &*self.printed);
    }
}
