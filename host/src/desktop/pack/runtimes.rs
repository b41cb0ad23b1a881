//! Finding this release's gamehost for another system.

use std::path::{Path, PathBuf};

use gamehost_engine::base::limits::PACK_BYTES;
use gamehost_engine::base::problem::{Problem, Result};

use crate::desktop::{Desktop, disk};
use crate::system::{System, folder_of};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Every build holds this text, so that `pack` can tell what a runtime is. The web's ends in "web;".
static BUILD_MARK: &str = if cfg!(feature = "bundled") {
    concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " bundled;")
} else {
    concat!("gamehost build mark: ", env!("CARGO_PKG_VERSION"), " system;")
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Web,
    Windows,
    Linux,
    MacOs,
}

impl Target {
    pub const OWN: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// From a file's first bytes: ELF, PE, Mach-O, or Mach-O for several processors.
    pub fn of_executable(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            b"\x7fELF" => Some(Self::Linux),
            [b'M', b'Z', ..] => Some(Self::Windows),
            b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe" => Some(Self::MacOs),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Windows => "windows",
            Self::Linux => "linux",
            Self::MacOs => "macos",
        }
    }

    /// How to get its runtime.
    pub fn advice(self) -> String {
        let name = self.name();
        match self {
            Self::Web | Self::Windows => format!(
                "copy the `runtimes` folder of gamehost {RELEASE}'s archive to beside this program, or run `make runtimes` in its source"
            ),
            Self::Linux | Self::MacOs => format!(
                "give the program of gamehost {RELEASE}'s archive for {name} as `--runtime`. `make dist` builds that from source, on {name}"
            ),
        }
    }

    /// In the first of the places for runtimes that has this one: a folder for the web, and otherwise a program.
    pub fn find_runtime(self) -> Result<PathBuf> {
        // On macOS this may be the link that an installer made.
        let own = std::env::current_exe().ok().map(|own| Desktop.real_path(&own));
        let beside = own.as_deref().map(folder_of);
        // No game's saves have a folder with a dot in its name.
        let among = |data: PathBuf| data.join("gamehost").join(format!("runtimes-{RELEASE}"));
        let places = [
            std::env::var_os("GAMEHOST_RUNTIMES").filter(|folder| !folder.is_empty()).map(PathBuf::from),
            beside.map(|folder| folder.join("runtimes")),
            // A wheel puts the program in `bin`, and these in the `share` beside that.
            beside.map(|folder| among(folder_of(folder).join("share"))),
            Desktop.data_folder().map(among),
        ];
        let inside = match self {
            Self::Web => "web".into(),
            Self::Windows => Path::new("windows").join("gamehost.exe"),
            Self::Linux | Self::MacOs => Path::new(self.name()).join("gamehost"),
        };
        let candidates: Vec<_> = places.into_iter().flatten().map(|place| place.join(&inside)).collect();
        candidates.iter().find(|path| path.exists()).cloned().ok_or_else(|| {
            let tried: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
            Problem::new(format!("there is no runtime for {} at {}", self.name(), tried.join(" or ")))
                .hint(self.advice())
        })
    }
}

#[derive(Clone, Copy)]
pub struct Build {
    pub target: Target,
    pub needs_sdl: bool,
}

impl Build {
    /// Refuses a program that is not this release's gamehost, or is not for `wanted`.
    pub fn of(program: &Path, wanted: Option<Target>) -> Result<Self> {
        let advice = wanted.map_or_else(
            || format!("give the executable of gamehost {RELEASE} for the system that you want"),
            Target::advice,
        );
        let refusal = |problem: Problem| problem.hint(&advice).within(program.display());
        let bytes = disk::read(program, PACK_BYTES).map_err(refusal)?;
        // Cut from the mark as the program runs, so that the executable holds these words only once.
        let (release, _) = std::hint::black_box(BUILD_MARK).rsplit_once(' ').unwrap_or_default();
        let start = bytes
            .windows(release.len() + 1)
            .position(|text| text.strip_suffix(b" ") == Some(release.as_bytes()));
        // A web runtime's script begins with the mark, in a comment.
        let target = if bytes.starts_with(b"// ") && wanted.is_some() {
            Some(Target::Web)
        } else {
            Target::of_executable(&bytes)
        };
        let (start, target) = start
            .zip(target)
            .ok_or_else(|| refusal(Problem::new("this is not a gamehost of this release")))?;
        if let Some(wanted) = wanted.filter(|wanted| *wanted != target) {
            return Err(refusal(Problem::new(format!(
                "this runtime is for {}, not {}",
                target.name(),
                wanted.name()
            ))));
        }
        Ok(Self { target, needs_sdl: bytes[start + release.len()..].starts_with(b" system") })
    }
}
