//! From a game's Lua to bytecode.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::slice;

use gamehost_engine::value::Written;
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

pub struct Compiled {
    pub bytecode: Vec<u8>,
    /// By their numbers.
    pub functions: Vec<Written>,
}

/// What the compiler has given so far.
struct Output<'a> {
    source: &'a [u8],
    line_starts: Vec<usize>,
    functions: Vec<Written>,
    bytecode: Result<Vec<u8>, SyntaxError>,
}

impl Compiler {
    pub fn compile(&self, source: &[u8]) -> Result<Compiled, SyntaxError> {
        self.run(source, true)
    }

    /// For code that may run in any table. It looks up every global, whatever marks that table has.
    pub fn compile_plainly(&self, source: &[u8]) -> Result<Compiled, SyntaxError> {
        self.run(source, false)
    }

    fn run(&self, source: &[u8], optimizes: bool) -> Result<Compiled, SyntaxError> {
        let later_starts = (1..).zip(source).filter(|(_, byte)| **byte == b'\n').map(|(start, _)| start);
        let line_starts = [0].into_iter().chain(later_starts).collect();
        let mut output = Output { source, line_starts, functions: Vec::new(), bytecode: Ok(Vec::new()) };
        let (text, length, api, place) =
            (source.as_ptr(), source.len(), Rc::as_ptr(&self.api).cast(), (&raw mut output).cast());
        // SAFETY: the source, the API and the output outlast the call.
        unsafe {
            gamehost_compile(
                text,
                length,
                self.counts_calls,
                optimizes,
                describe,
                api,
                note_site,
                receive,
                place,
            )
        };
        Ok(Compiled { bytecode: output.bytecode?, functions: output.functions })
    }
}

unsafe extern "C" fn note_site(output: *mut c_void, place: *const u8, length: usize, ends: &[u32; 4]) {
    // SAFETY: `run` passed its output, and the place is this long.
    let (output, place) =
        unsafe { (&mut *output.cast::<Output<'_>>(), slice::from_raw_parts(place, length)) };
    let offset = |line: u32, column: u32| {
        output.line_starts.get(line as usize).map_or(0, |start| start + column as usize)
    };
    let between = |start, end| output.source.get(start..end).unwrap_or_default();
    let [line, start, end] = [offset(ends[0], 0), offset(ends[0], ends[1]), offset(ends[2], ends[3])];
    let written =
        Written::new(String::from_utf8_lossy(place).into_owned(), between(line, start), between(start, end));
    output.functions.push(written);
}

unsafe extern "C" fn describe(api: *const c_void, name: *const u8, length: usize) -> c_int {
    // SAFETY: `run` passed the API, and the name is this long.
    let (api, name) = unsafe { (&*api.cast::<Api>(), slice::from_raw_parts(name, length)) };
    let name = str::from_utf8(name).unwrap_or_default();
    match api.find(name) {
        Some(function) => function.parameters.len() as c_int,
        None if api.tables().contains(name) || name == "bit" => A_TABLE,
        None => -1,
    }
}

unsafe extern "C" fn receive(output: *mut c_void, line: u32, bytes: *const u8, length: usize) {
    // SAFETY: `run` passed its output, and there are this many bytes.
    let (output, bytes) =
        unsafe { (&mut *output.cast::<Output<'_>>(), slice::from_raw_parts(bytes, length)) };
    output.bytecode = match line {
        0 => Ok(bytes.to_vec()),
        _ => Err(SyntaxError { line, message: String::from_utf8_lossy(bytes).into_owned() }),
    };
}
