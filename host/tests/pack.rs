use std::fs;
use std::path::PathBuf;

use gamehost_engine::assets::Source;
use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::problem::Result;
use gamehost_host::desktop::pack::{OnDisk, check_output, open_pack, read_runtime};
use gamehost_host::pack::contents::Contents;

const RUNTIME: &[u8] = b"\x7fELF and the rest of a program";

struct Project(tempfile::TempDir, Vec<&'static str>);

impl Project {
    /// A runtime, and a game whose files each hold their own name.
    fn new(files: &[&'static str]) -> Self {
        let mut in_game: Vec<_> =
            files.iter().filter_map(|file| file.strip_prefix("game/")).chain(["main.lua"]).collect();
        in_game.sort();
        let project = Self(tempfile::tempdir().unwrap(), in_game);
        fs::write(project.path("runtime"), RUNTIME).unwrap();
        for file in files.iter().chain(&["game/main.lua"]) {
            fs::create_dir_all(project.path(file).parent().unwrap()).unwrap();
            fs::write(project.path(file), file).unwrap();
        }
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn pack(&self, runtime: &str, output: &str) -> Result<()> {
        let on_disk = OnDisk::new(&self.path("game"));
        let game = Contents { folder: &on_disk, files: self.1.clone(), main: "main.lua", name: "Drift" };
        let (runtime, output) = (self.path(runtime), self.path(output));
        check_output(&output, &runtime, &on_disk.folder, &game.files)?;
        game.write(
            &read_runtime(&runtime)?,
            &mut fs::File::create(&output).unwrap(),
            &output,
            &Cancel::default(),
        )
    }

    fn packed_bytes(&self) -> Vec<u8> {
        self.pack("runtime", "out").unwrap();
        fs::read(self.path("out")).unwrap()
    }
}

#[test]
fn a_pack_holds_its_files_and_can_be_the_runtime_of_another() {
    let project = Project::new(&["game/art/герой.png"]);
    project.pack("runtime", "game/old").unwrap();
    project.pack("runtime", "game/drift").unwrap();
    project.pack("game/old", "game/drift").unwrap();
    let bytes = fs::read(project.path("game/drift")).unwrap();
    assert!(bytes.starts_with(RUNTIME) && bytes == fs::read(project.path("game/old")).unwrap());

    let pack = open_pack(&project.path("game/drift")).unwrap().unwrap();
    assert_eq!((pack.main(), pack.name()), ("main.lua", "Drift"));
    assert_eq!(pack.list(), ["art/герой.png", "main.lua"]);
    assert_eq!(pack.read("art/герой.png").unwrap().unwrap(), "game/art/герой.png".as_bytes());
    assert_eq!(pack.read("MAIN.lua"), Ok(None));
    assert!(open_pack(&project.path("runtime")).unwrap().is_none());
}

#[test]
fn a_wrong_runtime_or_output_changes_nothing() {
    let project = Project::new(&["notes.txt"]);
    for (runtime, output, expected) in [
        ("notes.txt", "out", "not a Linux, macOS or Windows executable"),
        ("gone", "out", "no such file"),
        ("runtime", "runtime", "would replace the runtime"),
        ("runtime", "game/main.lua", "would replace one of the game's files"),
    ] {
        let problem = project.pack(runtime, output).unwrap_err();
        assert!(problem.message.contains(expected), "{problem}");
    }
    assert_eq!(fs::read_to_string(project.path("game/main.lua")).unwrap(), "game/main.lua");
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 3);
}

#[test]
fn no_damaged_byte_gives_wrong_contents() {
    let good = Project::new(&[]).packed_bytes();
    for place in 0..good.len() {
        for flip in [0x01, 0xFF] {
            let mut bytes = good.clone();
            bytes[place] ^= flip;
            if let Ok(Some(pack)) = Pack::from_bytes(bytes)
                && let Ok(contents) = pack.read(pack.main())
            {
                assert_eq!(contents.unwrap(), b"game/main.lua", "byte {place}");
            }
        }
    }
}

#[test]
fn paths_that_climb_false_sizes_and_newer_versions_are_refused() {
    let good = Project::new(&["game/zz/a"]).packed_bytes();
    let places =
        |text: &'static [u8]| (0..good.len()).filter(|at| good[*at..].starts_with(text)).collect::<Vec<_>>();
    let patched = |places: &[usize], patch: &[u8]| {
        let mut bytes = good.clone();
        places.iter().for_each(|at| bytes[*at..at + patch.len()].copy_from_slice(patch));
        Pack::from_bytes(bytes).and_then(|pack| pack.unwrap().read("main.lua")).unwrap_err().message
    };
    assert!(patched(&places(b"zz/a"), b"..").contains("it holds the path \"../a\""));
    assert!(patched(&[good.len() - 20], &[2]).contains("version 2"));
    let size = [places(b"PK\x01\x02")[0] + 24];
    assert!(patched(&size, &3u32.to_le_bytes()).contains("wrong size"));
    assert!(patched(&size, &(1u32 << 30).to_le_bytes()).contains("limit of 256 MiB"));
    assert!(patched(&size, &(3u32 << 30).to_le_bytes()).contains("limit of 2048 MiB"));
}

#[test]
fn a_signature_after_a_windows_pack_does_not_hide_its_game() {
    const CERTIFICATE_ENTRY: usize = 64 + 168;
    let project = Project::new(&[]);
    // Each length of runtime needs another length of padding.
    for length in 256..264 {
        let mut runtime = [&b"MZ"[..], &[0; 58], &64u32.to_le_bytes(), b"PE"].concat();
        runtime.resize(length, 0);
        fs::write(project.path("runtime"), runtime).unwrap();
        let mut signed = project.packed_bytes();
        signed.resize(signed.len().next_multiple_of(8), 0);
        let start = signed.len() as u32;
        signed[CERTIFICATE_ENTRY..][..4].copy_from_slice(&start.to_le_bytes());
        signed.resize(signed.len() + 70_000, 7);
        let pack = Pack::from_bytes(signed).unwrap().expect("a game");
        assert_eq!(pack.read("main.lua").unwrap().unwrap(), b"game/main.lua");
    }
}
