//! What the VM knows of an error, noted while the stack is still there.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::base::fault::Call;
use mlua::{Function, Lua, Table, Value};

use super::{interrupt, stack};

/// A value that the failed instruction was working on. `luau/cpp/operands.cpp` finds these.
pub struct Operand {
    /// "operand", "callee", "argument" or "target".
    pub role: String,
    /// "local", "global", "field", "method", "call", "constant", or empty.
    pub kind: String,
    /// As it would be written, such as `world.items[i]`.
    pub text: String,
    pub value: Value,
    /// The table that a global, a field or a method was sought in, and under what.
    pub holder: Value,
    pub holder_text: String,
    pub key: Value,
}

#[derive(Default)]
pub struct ErrorSite {
    message: String,
    /// Innermost first.
    pub calls: Vec<Call>,
    pub operands: Vec<Operand>,
}

/// An error handler, and where it puts what it sees.
pub fn witness(lua: &Lua) -> mlua::Result<(Function, Rc<RefCell<ErrorSite>>)> {
    let (site, find_operands) = (
        Rc::<RefCell<ErrorSite>>::default(),
        stack::c_function(lua, gamehost_luau::gamehost_operands, None)?,
    );
    // The site holds values of the VM, which must not keep it open.
    let noted = Rc::downgrade(&site);
    let handler = lua.create_function(move |lua, error: Value| {
        let (Some(site), message) =
            (noted.upgrade(), error.as_string().map(|text| text.to_string_lossy()).unwrap_or_default())
        else {
            return Ok(error);
        };
        let mut site = site.borrow_mut();
        site.calls = interrupt::calls(lua);
        // `require` raises a module's error again, from where its operands are gone.
        if site.message.is_empty() || !message.ends_with(&site.message) || !interrupt::is_in_require(lua) {
            let found = find_operands.call::<Vec<Table>>(()).unwrap_or_default();
            site.operands = found.iter().filter_map(|found| operand(found).ok()).collect();
        }
        site.message = message;
        Ok(error)
    })?;
    Ok((handler, site))
}

fn operand(found: &Table) -> mlua::Result<Operand> {
    let text = |name| found.raw_get::<mlua::LuaString>(name).map(|text| text.to_string_lossy());
    Ok(Operand {
        role: text("role")?,
        kind: text("kind")?,
        text: text("text")?,
        value: found.raw_get("value")?,
        holder: found.raw_get("holder")?,
        holder_text: text("holder_text")?,
        key: found.raw_get("key")?,
    })
}
