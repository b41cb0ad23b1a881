//! Online play, on the page's WebSockets.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::online::protocol::{ToRelay, encode};
use gamehost_engine::online::{Code, Invite, Received, Socket};
use gamehost_engine::sim::input::clean_name;
use gamehost_host::online::{Network, OnlineOptions, OwnRelay, Start};
use gamehost_host::run::Run;

use crate::page::{self, send, send_with};
use crate::protocol::{Entry, How, Notice, Room};

type Inbox = RefCell<VecDeque<Received>>;

#[derive(Default)]
pub struct Sockets {
    inboxes: RefCell<Vec<(u32, Weak<Inbox>)>>,
    count: Cell<u32>,
    /// For the first room, from before the page was loaded again.
    earlier_token: Cell<Option<u128>>,
    token: Cell<u128>,
}

impl Sockets {
    pub fn options(self: &Rc<Self>, entry: Option<Entry>) -> OnlineOptions {
        let options = OnlineOptions::new(self.clone(), LANGUAGES);
        let Some(Entry { how, link, name, watches, token, relay }) = entry else { return options };
        self.earlier_token.set(token.and_then(|token| u128::from_str_radix(&token, 16).ok()));
        let start = match how {
            How::Host => Start::Host,
            How::Join => Start::Join(link),
            How::Download => Start::Download(link),
        };
        let name = name.as_deref().and_then(clean_name);
        OnlineOptions { start: Some(start), name, watches, relay, ..options }
    }

    pub fn hear(&self, socket: u32, received: Received) {
        let inboxes = self.inboxes.borrow();
        if let Some(inbox) =
            inboxes.iter().find(|(number, _)| *number == socket).and_then(|(_, it)| it.upgrade())
        {
            inbox.borrow_mut().push_back(received);
        }
    }

    /// The room ends the connection there, so it never hears the goodbye that follows.
    pub fn ask_to_keep_seat(&self) {
        for (socket, _) in self.inboxes.borrow().iter() {
            send_with(Notice::Transmit { socket: *socket }, &encode(&ToRelay::Unloading));
        }
    }

    pub fn room_of(&self, run: &Run) -> Option<Room> {
        run.visit().map(|visit| Room {
            link: visit.invite.link(),
            token: format!("{:x}", self.token.get()),
            title: run.config().title.clone(),
            is_host: visit.peer.is_host(),
            is_open: visit.peer.is_open(),
        })
    }
}

impl Network for Sockets {
    fn connect(&self, url: &str) -> Box<dyn Socket> {
        let (number, inbox) = (self.count.replace(self.count.get() + 1), Rc::default());
        let mut inboxes = self.inboxes.borrow_mut();
        inboxes.retain(|(_, inbox)| inbox.strong_count() > 0);
        inboxes.push((number, Rc::downgrade(&inbox)));
        send(Notice::Connect { socket: number, url });
        Box::new(WebSocket { number, inbox })
    }

    fn secret(&self) -> u128 {
        page::secret()
    }

    fn token(&self, _: &Invite) -> u128 {
        self.token.set(self.earlier_token.take().unwrap_or_else(page::secret));
        self.token.get()
    }

    fn serve(&self, _: Code) -> Result<Box<dyn OwnRelay>> {
        Err(Problem::new("a page cannot serve a room itself").hint("name a relay in `config.relay`"))
    }
}

struct WebSocket {
    number: u32,
    inbox: Rc<Inbox>,
}

impl Socket for WebSocket {
    fn send(&mut self, message: Vec<u8>, _: f64) {
        send_with(Notice::Transmit { socket: self.number }, &message);
    }

    fn receive(&mut self, _: f64) -> Option<Received> {
        self.inbox.borrow_mut().pop_front()
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        send(Notice::Disconnect { socket: self.number });
    }
}
