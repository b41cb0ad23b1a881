//! A packed game on Windows has no console of its own. Started from one, it should still print there.
#![allow(unsafe_code)]

use std::ffi::c_void;

const PARENT_PROCESS: u32 = u32::MAX;
/// Input, output and errors.
const STREAMS: [i32; 3] = [-10, -11, -12];

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn GetStdHandle(stream: i32) -> *mut c_void;
    fn SetStdHandle(stream: i32, handle: *mut c_void) -> i32;
}

pub fn join_parents() {
    let given = STREAMS.map(|stream| (stream, GetStdHandle(stream)));
    if given.iter().any(|(_, handle)| handle.is_null()) && AttachConsole(PARENT_PROCESS) != 0 {
        for (stream, handle) in given.into_iter().filter(|(_, handle)| !handle.is_null()) {
            // SAFETY: the handle was this stream's a moment ago. It is a pipe or a file, which attaching may replace.
            unsafe { SetStdHandle(stream, handle) };
        }
    }
}
