//! Packing a game, as far as that needs no disk: choosing its files, checking them, and making a page of them.

pub mod bundle;
pub mod check;
pub mod choose;
pub mod contents;
pub mod export;
pub mod files;
pub mod id;
pub mod licences;
pub mod listing;
pub mod page;
