//! Noticing, in a live step, that the debugger may want to stop in it. It runs none of the user's expressions, so it
//! changes no world.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::base::fault::Place;
use gamehost_engine::game::outbox::{Effect, Outbox};
use gamehost_engine::game::probe::{Listener, Probe, Scopes};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::series::Reading;
use gamehost_engine::value::{Path, Value};

use crate::run::Tripwire;

#[derive(Default)]
pub struct Trap {
    pub lines: Vec<Place>,
    pub watches: Vec<Path>,
    pub trips_at_once: bool,
    /// What the step that tripped it printed, which is shown as the debugger passes each line.
    pub tripped: Option<Vec<String>>,
    is_touched: bool,
    watched: Vec<Value>,
}

impl Listener for Trap {
    fn line(&mut self, probe: &Probe, _: &mut dyn Scopes) -> bool {
        let (file, line) = probe.position();
        self.is_touched |= self.lines.iter().any(|place| place.line == Some(line) && place.file == *file);
        true
    }
}

impl Trap {
    fn read_watches(&self, session: &Session) -> Vec<Value> {
        let read = |path: &Path| {
            Reading::new(path.clone()).read(session.game(), &session.now().world).unwrap_or_default()
        };
        self.watches.iter().map(read).collect()
    }
}

#[derive(Clone, Default)]
pub struct SharedTrap(pub Rc<RefCell<Trap>>);

impl SharedTrap {
    fn probe(&self) -> Option<Rc<Probe>> {
        let trap = self.0.borrow();
        (!trap.lines.is_empty() && !trap.is_touched).then(|| Probe::new(self.0.clone(), None))
    }
}

impl Tripwire for SharedTrap {
    fn arm(&self, session: &Session) -> Option<Rc<Probe>> {
        {
            let trap = &mut *self.0.borrow_mut();
            // A step in the past may begin by loading the newest code, which would have no probe.
            trap.is_touched = trap.trips_at_once || !Rc::ptr_eq(session.game(), session.newest());
            trap.watched = trap.read_watches(session);
        }
        self.probe()
    }

    fn is_tripped(&self, session: &Session, outbox: &mut Outbox) -> bool {
        if let Some(probe) = self.probe() {
            let _probing = session.game().attach(&probe);
            let _ = session.game().draw(session.now(), 0.0, 1.0);
        }
        let trap = &mut *self.0.borrow_mut();
        let is_tripped = trap.is_touched || trap.read_watches(session) != trap.watched;
        if is_tripped {
            let prints = outbox.extract_if(.., |effect| matches!(effect, Effect::Print(_)));
            trap.tripped = Some(prints.filter_map(|print| print.text().map(str::to_owned)).collect());
        }
        is_tripped
    }
}
