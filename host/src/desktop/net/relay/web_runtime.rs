//! The files that let a browser play. They are read once, by name, so no request reaches the disk.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use flate2::Compression;
use flate2::write::GzEncoder;
use gamehost_engine::base::limits::FILE_BYTES;
use tungstenite::Bytes;
use tungstenite::http::StatusCode;

use super::http::{Request, Response};
use crate::desktop::disk;
use crate::desktop::pack::runtimes::{Build, Target};
use crate::pack::licences;

const PAGE: &str = "join.html";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str); 6] = [
    ("join.js", SCRIPT),
    ("player.css", "text/css; charset=utf-8"),
    ("lua_full.js", SCRIPT),
    ("lua_full.wasm", "application/wasm"),
    ("rhai_full.js", SCRIPT),
    ("rhai_full.wasm", "application/wasm"),
];

/// Whether a server started here would let a browser join.
pub fn has_web_runtime() -> bool {
    folder().is_some()
}

fn folder() -> Option<PathBuf> {
    let folder = Target::Web.find_runtime().ok()?;
    let is_whole = FILES.iter().map(|(name, _)| *name).chain([PAGE]).all(|name| folder.join(name).is_file());
    (is_whole && Build::of(&folder.join("lua_full.wasm"), Some(Target::Web)).is_ok()).then_some(folder)
}

struct File {
    name: &'static str,
    kind: &'static str,
    tag: String,
    plain: Bytes,
    gzipped: OnceLock<Bytes>,
}

impl File {
    fn new(name: &'static str, kind: &'static str, plain: Bytes) -> Self {
        let tag = format!("W/\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(&plain));
        Self { name, kind, tag, plain, gzipped: OnceLock::new() }
    }

    fn compress(&self) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        if let Ok(bytes) = encoder.write_all(&self.plain).and_then(|()| encoder.finish()) {
            let _ = self.gzipped.set(bytes.into());
        }
    }
}

pub struct WebRuntime {
    page: String,
    files: Arc<[File]>,
}

impl WebRuntime {
    pub fn load() -> Option<Self> {
        let folder = folder()?;
        let read = |name: &str| disk::read(&folder.join(name), FILE_BYTES).ok();
        let files = FILES.iter().map(|(name, kind)| Some(File::new(name, kind, read(name)?.into())));
        let licences = File::new(licences::FILE, "text/plain; charset=utf-8", licences::WEB.into());
        let files: Arc<[File]> = files.chain([Some(licences)]).collect::<Option<_>>()?;
        // That takes a second or so, and until then they are sent as they are.
        let shared = files.clone();
        let _ = std::thread::Builder::new().spawn(move || shared.iter().for_each(File::compress));
        Some(Self { page: String::from_utf8(read(PAGE)?).ok()?, files })
    }

    /// The joining page. The main file's name is the host's word, and none of it goes in.
    pub fn page(&self, main_file: &str) -> String {
        let language = if main_file.to_ascii_lowercase().ends_with(".rhai") { "rhai" } else { "lua" };
        let bytes = self.find(&format!("{language}_full.wasm")).map_or(0, |file| file.plain.len());
        self.page.replace("{{language}}", language).replace("{{bytes}}", &bytes.to_string())
    }

    /// A browser keeps it, and asks each time whether it has changed.
    pub fn file(&self, name: &str, request: &Request) -> Option<Response> {
        let file = self.find(name)?;
        let response = if request.list("if-none-match").any(|tag| tag == file.tag) {
            Response::new(StatusCode::NOT_MODIFIED, file.kind, "")
        } else if let Some(gzipped) = file.gzipped.get().filter(|_| request.accepts_gzip()) {
            Response::new(StatusCode::OK, file.kind, gzipped.clone()).with("Content-Encoding", "gzip")
        } else {
            Response::new(StatusCode::OK, file.kind, file.plain.clone())
        };
        Some(
            response
                .with("ETag", &file.tag)
                .with("Cache-Control", "no-cache")
                .with("Vary", "Accept-Encoding"),
        )
    }

    fn find(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name == name)
    }
}
