//! Lists where each of a game's functions is written, with a closure of it to make others from.

use std::cell::RefCell;
use std::sync::Arc;

use gamehost_engine::value::{Names, Written};
use mlua::{Function, Lua, Table};

use super::layout::Upvalue;
use super::{builder, slots, stack};

/// Each file that has been compiled, with its functions by their numbers. It is kept as the VM's app data.
#[derive(Default)]
pub struct Files(RefCell<Vec<(String, Function, Vec<Written>)>>);

pub fn add_file(lua: &Lua, file: &str, chunk: &Function, functions: Vec<Written>) {
    if let Some(files) = lua.app_data_ref::<Files>() {
        files.0.borrow_mut().push((file.to_owned(), chunk.clone(), functions));
    }
}

/// `reached` is a list with every function that the top level has left. They have its variables.
pub fn add_all(lua: &Lua, names: &mut Names, reached: &Table) -> mlua::Result<()> {
    let (all, blanks_of) =
        (lua.create_table()?, stack::c_function(lua, gamehost_luau::gamehost_blanks, None)?);
    for (file, chunk, functions) in lua.remove_app_data::<Files>().unwrap_or_default().0.into_inner() {
        let (blanks, mut sites) = (blanks_of.call::<Table>((chunk, reached))?, Vec::new());
        for (number, written) in (1..).zip(functions) {
            // There is none for code that can never run.
            let blank = blanks.raw_get::<mlua::Value>(number)?;
            let read = slots::with_slot(lua, &blank, |slot| {
                let name =
                    |upvalue: Upvalue<'_>| Some(Arc::from(upvalue.name.filter(|_| !upvalue.is_top_level)?.0));
                slot.closure().map(|blank| (blank.compiled(), blank.upvalues().map(name).collect()))
            });
            if let Some((code, captures)) = read.flatten() {
                names.add_site_code(code, all.raw_len());
                all.raw_push(blank)?;
                sites.push((written, captures));
            }
        }
        names.sites.add_file(&file, sites);
    }
    builder::keep(lua, builder::BLANKS, all)
}
