//! One thread that serves every room. `rooms` and `addresses` decide what is allowed, with no socket or clock, `site`
//! answers for pages, and `event_loop` moves the bytes.

mod addresses;
mod connection;
pub mod event_loop;
mod frames;
mod http;
pub mod limits;
mod metrics;
pub mod rooms;
mod site;
pub mod web_runtime;
