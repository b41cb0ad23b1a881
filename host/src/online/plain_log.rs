//! Online, what a game prints may be a stranger's text, which must not command the terminal.

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;

use crate::log::Log;

pub struct PlainLog {
    log: Rc<dyn Log>,
    escapes: Cell<bool>,
}

impl PlainLog {
    pub fn new(log: Rc<dyn Log>) -> Self {
        Self { log, escapes: Cell::new(false) }
    }

    /// For good, since such text may stay in the world.
    pub fn escape_from_now_on(&self) {
        self.escapes.set(true);
    }
}

/// As JSON escapes them, so that a world is still JSON.
fn escaped(line: &dyn Display) -> String {
    let mut plain = String::new();
    for c in line.to_string().chars() {
        match c.is_control() && !matches!(c, '\n' | '\t') {
            true => plain += &format!("\\u{:04x}", u32::from(c)),
            false => plain.push(c),
        }
    }
    plain
}

impl Log for PlainLog {
    fn print(&self, line: &dyn Display) -> Result<(), Fault> {
        if self.escapes.get() { self.log.print(&escaped(line)) } else { self.log.print(line) }
    }

    fn say(&self, line: &dyn Display) {
        if self.escapes.get() { self.log.say(&escaped(line)) } else { self.log.say(line) }
    }
}
