//! Menus: a script's and the pause menu alike. A `Menu` is plain data, laid out afresh for each use. `update` takes one
//! player's input into its `MenuState`, and `paint` draws it.

mod binding;
mod field;
mod item;
mod keys;
mod layout;
mod menu;
mod paint;
mod pointer;
mod theme;
mod update;

pub use binding::{Rebinding, can_swap};
pub use item::{COMMON as ITEM_FIELDS, Item, KINDS as ITEM_KINDS, Kind, Slider, read_id, shown};
pub use keys::Input;
pub use layout::Layout;
pub use menu::{MENU_FIELDS, Menu};
pub use paint::{Surroundings, paint};
pub use theme::{Cue, THEME_FIELDS, Theme};
pub use update::{Outcome, update};
