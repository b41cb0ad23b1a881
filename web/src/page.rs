//! The boundary with the page: one function each way, carrying JSON and bytes.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int, c_void};
use std::fmt::Display;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::panics;
use gamehost_engine::base::problem::shortened;
use gamehost_host::gpu::Functions;
use gamehost_host::log::Log;
use serde::Serialize;

use crate::protocol::Notice;

/// A step may print 64 MiB, which would take the page seconds to read and to lay out.
pub const LONGEST_LINE: usize = 10_000;

/// It gets a request's JSON and bytes.
type Listener = fn(&[u8], &[u8]) -> serde_json::Result<()>;

thread_local! {
    static LISTENER: Cell<Listener> = const { Cell::new(|_, _| Ok(())) };
}

unsafe extern "C" {
    /// In `library.js`.
    fn gamehost_notice(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
    fn emscripten_webgl_get_proc_address(name: *const c_char) -> *const c_void;
    fn getentropy(bytes: *mut u8, length: usize) -> c_int;
}

pub fn listen(listener: Listener) {
    LISTENER.set(listener);
}

/// # Safety
/// `data` must hold `json_length` bytes of a request, and then the rest of `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gamehost_request(data: *const u8, json_length: usize, length: usize) {
    // SAFETY: the caller's promise.
    let (json, bytes) = unsafe { std::slice::from_raw_parts(data, length) }.split_at(json_length);
    if let Err(error) = LISTENER.get()(json, bytes) {
        Console.say(&format_args!("gamehost: a request from the page was refused: {error}"));
    }
}

pub fn send_with(notice: impl Serialize, bytes: &[u8]) {
    let json = serde_json::to_vec(&notice).unwrap_or_default();
    // SAFETY: the page reads both slices before it returns, and makes no request meanwhile.
    unsafe { gamehost_notice(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}

pub fn send(notice: impl Serialize) {
    send_with(notice, &[]);
}

/// From the browser's `crypto`.
pub fn secret() -> u128 {
    let mut bytes = [0; 16];
    // SAFETY: it fills in just that many.
    assert!(unsafe { getentropy(bytes.as_mut_ptr(), bytes.len()) } == 0);
    u128::from_le_bytes(bytes)
}

/// Call only after the page has said that it has a context.
pub fn webgl() -> Result<Functions, String> {
    let find = |name: &str| {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name ends in NUL.
        unsafe { emscripten_webgl_get_proc_address(name.as_ptr()) }
    };
    // SAFETY: a page has one context for each runtime, which stays current. Once lost, it ignores every call.
    let load = || Ok(unsafe { Functions::load(find) });
    // glow panics if it cannot read the version, as when the context has been lost already.
    panics::caught(load).map_err(|_| "WebGL does not answer".to_owned())
}

pub struct Console;

impl Log for Console {
    fn print(&self, line: &dyn Display) -> Result<(), Fault> {
        send(Notice::Print { text: &shortened(&line.to_string(), LONGEST_LINE) });
        Ok(())
    }

    fn say(&self, line: &dyn Display) {
        send(Notice::Say { text: &shortened(&line.to_string(), LONGEST_LINE) });
    }
}
