//! A temporary folder to run gamehost in, for every test crate and the benchmark.
#![allow(dead_code, reason = "each crate uses a part")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

pub const LANGUAGES: [&str; 2] = ["lua", "rhai"];

/// A path in the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of each release's stored files, from the checkout, oldest first.
pub fn releases() -> Vec<String> {
    let entries = project("tests/releases").read_dir().unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    let mut names: Vec<_> = folders.map(|entry| entry.file_name().into_string().unwrap()).collect();
    assert!(!names.is_empty());
    names.sort_by_key(|name| name.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>());
    names.iter().map(|name| format!("tests/releases/{name}")).collect()
}

/// Waits for a condition. The limit is only there to end a test that has gone wrong.
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Checks that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// What `--print-world` printed.
    #[track_caller]
    pub fn world(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no world in {self:?}"))
    }
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// A file of zeros that takes no room on the disk.
    pub fn write_hollow(&self, name: &str, mebibytes: u64) {
        fs::File::create(self.write(name, "").path(name)).unwrap().set_len(mebibytes << 20).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "no {from:?} in {name}");
        self.write(name, text.replace(from, to));
    }

    /// Copies a file or a folder of the checkout to `name`.
    pub fn copy(&self, from: &str, name: &str) -> &Self {
        match fs::read_dir(project(from)) {
            Ok(entries) => {
                for file in entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
                    self.copy(&format!("{from}/{file}"), &format!("{name}/{file}"));
                }
                self
            }
            Err(_) => self.write(name, fs::read(project(from)).unwrap()),
        }
    }

    /// Copies gamehost to `path`, ready to run.
    pub fn install(&self, path: &Path) {
        if cfg!(unix) {
            // A file that this process wrote could still be open in another test's child, and so be too busy to run.
            Outcome::of(self.program("cp", "").arg(env!("CARGO_BIN_EXE_gamehost")).arg(path)).exits(0);
        } else {
            fs::copy(env!("CARGO_BIN_EXE_gamehost"), path).unwrap();
        }
    }

    /// `program` in this folder, with no display, and with its home here too.
    pub fn program(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "SDL_VIDEODRIVER",
            "GAMEHOST_AUTO_QUIT_MS",
            "GAMEHOST_RELAY",
            "GAMEHOST_RENDERER",
            "GAMEHOST_RUNTIMES",
        ] {
            command.env_remove(name);
        }
        command
            .env("HOME", self.path("home"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("SDL_AUDIODRIVER", "dummy");
        command
    }

    /// gamehost with `args`, which are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_gamehost"), args)
    }

    /// As `command`, in a shell that has run `setup` first.
    pub fn command_after(&self, setup: &str, args: &str) -> Command {
        let mut shell = self.program("sh", "-c");
        shell.args([&format!("{setup}; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_gamehost")]);
        shell
    }

    pub fn run(&self, args: &str) -> Outcome {
        Outcome::of(&mut self.command(args))
    }
}

/// A process that is killed when its test ends, however that ends.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    /// The lines of its stdout, which must be piped. The pipe stays open after they are dropped.
    pub fn lines(&mut self) -> impl Iterator<Item = String> {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap)
    }

    /// Sends a signal such as "TERM".
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn end(&mut self) -> std::process::ExitStatus {
        wait_for("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Deref for Running {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
