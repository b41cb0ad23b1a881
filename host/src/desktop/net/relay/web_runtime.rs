//! The files that let a browser play. They are read once, by name, so no request reaches the disk.

use std::io::{self, Write};
use std::path::PathBuf;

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
const MODULE: &str = "application/x-xz";
const FILES: [(&str, &str); 6] = [
    ("join.js", SCRIPT),
    ("player.css", "text/css; charset=utf-8"),
    ("lua_full.js", SCRIPT),
    ("lua_full.wasm.xz", MODULE),
    ("rhai_full.js", SCRIPT),
    ("rhai_full.wasm.xz", MODULE),
];

/// Whether a server started here would let a browser join.
pub fn has_web_runtime() -> bool {
    folder().is_some()
}

fn folder() -> Option<PathBuf> {
    let folder = Target::Web.find_runtime().ok()?;
    let is_whole = FILES.iter().map(|(name, _)| *name).chain([PAGE]).all(|name| folder.join(name).is_file());
    (is_whole && Build::of(&folder.join("lua_full.js"), Some(Target::Web)).is_ok()).then_some(folder)
}

struct File {
    name: &'static str,
    kind: &'static str,
    tag: String,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl File {
    fn new(name: &'static str, kind: &'static str, plain: Bytes) -> Self {
        let tag = format!("W/\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(&plain));
        let gzipped = (kind != MODULE).then(|| gzip(&plain).ok()).flatten();
        Self { name, kind, tag, plain, gzipped }
    }
}

fn gzip(plain: &[u8]) -> io::Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(plain)?;
    Ok(encoder.finish()?.into())
}

pub struct WebRuntime {
    page: String,
    files: Vec<File>,
}

impl WebRuntime {
    pub fn load() -> Option<Self> {
        let folder = folder()?;
        let read = |name: &str| disk::read(&folder.join(name), FILE_BYTES).ok();
        let files = FILES.iter().map(|(name, kind)| Some(File::new(name, kind, read(name)?.into())));
        let licences = File::new(licences::FILE, "text/plain; charset=utf-8", licences::WEB.into());
        let files = files.chain([Some(licences)]).collect::<Option<_>>()?;
        Some(Self { page: String::from_utf8(read(PAGE)?).ok()?, files })
    }

    /// The joining page. The main file's name is the host's word, and none of it goes in.
    pub fn page(&self, main_file: &str) -> String {
        let language = if main_file.to_ascii_lowercase().ends_with(".rhai") { "rhai" } else { "lua" };
        let bytes = self.find(&format!("{language}_full.wasm.xz")).map_or(0, |file| file.plain.len());
        self.page.replace("{{language}}", language).replace("{{bytes}}", &bytes.to_string())
    }

    /// A browser keeps it, and asks each time whether it has changed.
    pub fn file(&self, name: &str, request: &Request) -> Option<Response> {
        let file = self.find(name)?;
        let response = if request.list("if-none-match").any(|tag| tag == file.tag) {
            Response::new(StatusCode::NOT_MODIFIED, file.kind, "")
        } else if let Some(gzipped) = file.gzipped.as_ref().filter(|_| request.accepts_gzip()) {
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
