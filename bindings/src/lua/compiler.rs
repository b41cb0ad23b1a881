//! From a game's Lua to bytecode.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::slice;

use gamehost_luau::{A_TABLE, gamehost_compile};

use crate::api::Api;

/// The global that compiled code calls into. `luau/cpp/compile.cpp` says what for.
pub const HELPERS: &str = "__gamehost";

#[derive(Clone)]
pub struct Compiler {
    pub api: Rc<Api>,
    pub counts_calls: bool,
}

pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

type Compiled = Result<Vec<u8>, SyntaxError>;

impl Compiler {
    pub fn compile(&self, source: &[u8]) -> Compiled {
        let (api, mut result) = (Rc::as_ptr(&self.api).cast(), Ok(Vec::new()));
        let place = (&raw mut result).cast();
        // SAFETY: the source, the API and the result outlast the call.
        unsafe {
            gamehost_compile(source.as_ptr(), source.len(), self.counts_calls, describe, api, receive, place)
        };
        result
    }
}

unsafe extern "C" fn describe(api: *const c_void, name: *const u8, length: usize) -> c_int {
    // SAFETY: `compile` passed the API, and the name is this long.
    let (api, name) = unsafe { (&*api.cast::<Api>(), slice::from_raw_parts(name, length)) };
    let name = str::from_utf8(name).unwrap_or_default();
    match api.find(name) {
        Some(function) => function.parameters.len() as c_int,
        None if api.tables().contains(name) || name == "bit" => A_TABLE,
        None => -1,
    }
}

unsafe extern "C" fn receive(result: *mut c_void, line: u32, bytes: *const u8, length: usize) {
    // SAFETY: `compile` passed its result, and there are this many bytes.
    let (result, bytes) = unsafe { (&mut *result.cast::<Compiled>(), slice::from_raw_parts(bytes, length)) };
    *result = match line {
        0 => Ok(bytes.to_vec()),
        _ => Err(SyntaxError { line, message: String::from_utf8_lossy(bytes).into_owned() }),
    };
}
