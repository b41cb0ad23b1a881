//! End-to-end tests, through the real binary. They are one crate, so that they link once.

mod new;
mod scenarios;
mod support;
