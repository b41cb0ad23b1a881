"""package.py TARGET PROGRAM RUNTIMES KIND...: puts a built gamehost into an `archive` or a `wheel` in dist/.

It prints each one's path. maturin would build a program of its own, where here one program goes into both.
"""

import base64
import gzip
import hashlib
import io
import json
import lzma
import re
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path

# By the path that each has in a package.
Files = dict[str, bytes]

CHECKOUT = Path(__file__).resolve().parent.parent
PLATFORM_TAGS = {
    "x86_64-unknown-linux-gnu": "manylinux_2_28_x86_64",
    "aarch64-unknown-linux-gnu": "manylinux_2_28_aarch64",
    "x86_64-pc-windows-gnu": "win_amd64",
    "x86_64-apple-darwin": "macosx_11_0_x86_64",
    "aarch64-apple-darwin": "macosx_11_0_arm64",
}
# What every manylinux_2_28 system has. libstdc++ is linked in.
LINUX_LIBRARIES = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s)\.so\.\d|ld-linux.*")
NEWEST_SYMBOLS = {"GLIBC": (2, 28), "GCC": (7, 0, 0)}
# SDL reaches these by name when it starts, and leaves out the ones whose headers it did not find.
SDL_BACKENDS = ["libX11.so", "libwayland-client.so", "libasound.so", "libpulse.so", "libudev.so", "org.freedesktop.IBus"]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linux_faults(program: Path) -> list[str]:
    """Why it would not run on every Linux that the wheel's name promises. A packed game is this same program."""
    headers, contents = output_of("readelf", "--wide", "--dynamic", "--version-info", str(program)), program.read_bytes()
    libraries = re.findall(r"\(NEEDED\).*\[(.*)\]", headers)
    versions = re.findall(r"Name: (\S+) +Flags", headers)
    faults = [f"it needs {name}" for name in libraries if not LINUX_LIBRARIES.fullmatch(name)]
    if not libraries or not versions:
        faults.append("readelf does not say what it needs")
    for name in versions:
        found = re.fullmatch(r"([A-Z]+)_([\d.]+)", name)
        if not found or tuple(map(int, found[2].split("."))) > NEWEST_SYMBOLS.get(found[1], ()):
            faults.append(f"it needs {name}")
    faults += [f"it looks for libraries in {path}" for path in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", headers)]
    advice = "Install its headers, and remove sdl2-sys's build from ~/.cache/gamehost/target"
    return faults + [f"SDL was built without {name}. {advice}" for name in SDL_BACKENDS if name.encode() not in contents]


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": contents for name, contents in files.items()}


def mode_of(name: str) -> int:
    return 0o755 if name.endswith(("/gamehost", ".exe")) else 0o644


class Release:
    """One system's program, and what goes with it."""

    def __init__(self, target: str, program: Path, runtimes: Path) -> None:
        packages = json.loads(output_of("cargo", "metadata", "--no-deps", "--format-version", "1"))["packages"]
        self.crate = next(package for package in packages if package["name"] == "gamehost")
        self.version: str = self.crate["version"]
        self.target, self.is_windows = target, "windows" in target
        # The commit's, so that the same program always gives the same package.
        self.time = int(output_of("git", "log", "-1", "--format=%ct"))
        self.program = {"gamehost.exe" if self.is_windows else "gamehost": program.read_bytes()}
        # A program is the runtime for its own system.
        folders = [runtimes / "web"] if self.is_windows else [runtimes / "web", runtimes / "windows"]
        paths = [path for folder in folders for path in sorted(folder.iterdir())]
        self.runtimes = {path.relative_to(runtimes).as_posix(): path.read_bytes() for path in paths}
        self.licences = {name: (CHECKOUT / name).read_bytes() for name in ("LICENSE-APACHE", "LICENSE-MIT")}
        self.licences["THIRD-PARTY-LICENSES.txt"] = (CHECKOUT / "host/src/pack/licences/desktop.txt").read_bytes()

    def strangers(self) -> list[str]:
        """Programs that `pack` would refuse, or whose games would need SDL."""
        mark = re.compile(f"gamehost build mark: {re.escape(self.version)} (bundled|web);".encode())
        programs = self.program | {name: code for name, code in self.runtimes.items() if name.endswith(".exe")}
        programs |= {name: lzma.decompress(code) for name, code in self.runtimes.items() if name.endswith(".xz")}
        return [f"{name} is not a release build of {self.version}" for name, code in programs.items() if not mark.search(code)]

    def write_zip(self, path: Path, files: Files) -> Path:
        with zipfile.ZipFile(path, "w") as archive:
            for name, contents in files.items():
                entry = zipfile.ZipInfo(name, time.gmtime(self.time)[:6])
                entry.external_attr = (0o100000 | mode_of(name)) << 16
                archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
        return path

    def write_tar(self, path: Path, files: Files) -> Path:
        with gzip.GzipFile(path, "wb", 6, mtime=self.time) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
            for name, contents in files.items():
                entry = tarfile.TarInfo(name)
                entry.size, entry.mode, entry.mtime = len(contents), mode_of(name), self.time
                archive.addfile(entry, io.BytesIO(contents))
        return path

    def archive(self, folder: Path) -> Path:
        """`package.metadata.binstall` in Cargo.toml spells these names too."""
        name = f"gamehost-{self.version}-{self.target}"
        tracked = output_of("git", "ls-files", "-z", "README.md", "CHANGELOG.md", "docs", "examples", "scripts", "stubs")
        manual = {path: (CHECKOUT / path).read_bytes() for path in tracked.split("\0") if path}
        files = within(name, self.program | within("runtimes", self.runtimes) | self.licences | manual)
        if self.is_windows:
            return self.write_zip(folder / f"{name}.zip", files)
        return self.write_tar(folder / f"{name}.tar.gz", files)

    def wheel(self, folder: Path) -> Path:
        version, tag = self.version.replace("-", ""), f"py3-none-{PLATFORM_TAGS[self.target]}"
        name = f"gamehost-{version}"
        fields = [
            "Metadata-Version: 2.4",
            "Name: gamehost",
            f"Version: {version}",
            f"Summary: {self.crate['description']}",
            f"Keywords: {','.join(self.crate['keywords'])}",
            f"License-Expression: {self.crate['license']}",
            *(f"License-File: {file}" for file in self.licences),
            *([f"Project-URL: Repository, {self.crate['repository']}"] if self.crate["repository"] else []),
            "Requires-Python: >=3.8",
            "Description-Content-Type: text/markdown",
        ]
        about = within("licenses", self.licences)
        about["METADATA"] = "\n".join([*fields, "", ""]).encode() + (CHECKOUT / "README.md").read_bytes()
        about["WHEEL"] = f"Wheel-Version: 1.0\nGenerator: gamehost\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
        files = {"gamehost/__init__.py": b"", "gamehost/__main__.py": (CHECKOUT / "tools/wheel_main.py").read_bytes()}
        if self.is_windows:
            # There uv and pipx copy a script rather than link to it, which would part the program from its runtimes.
            files |= within("gamehost", self.program | within("runtimes", self.runtimes))
            about["entry_points.txt"] = b"[console_scripts]\ngamehost = gamehost.__main__:main\n"
        else:
            files |= within(f"{name}.data/scripts", self.program)
            files |= within(f"{name}.data/data/share/gamehost/runtimes-{self.version}", self.runtimes)
        files |= within(f"{name}.dist-info", about)
        record = ""
        for path, contents in files.items():
            digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
            record += f"{path},sha256={digest},{len(contents)}\n"
        files[f"{name}.dist-info/RECORD"] = f"{record}{name}.dist-info/RECORD,,\n".encode()
        return self.write_zip(folder / f"{name}-{tag}.whl", files)


def main() -> None:
    if len(sys.argv) < 5 or sys.argv[1] not in PLATFORM_TAGS or not set(sys.argv[4:]) <= {"archive", "wheel"}:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(PLATFORM_TAGS)}.")
    target, program, runtimes = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3])
    release = Release(target, program, runtimes)
    faults = release.strangers() + (linux_faults(program) if "linux" in target else [])
    if faults:
        sys.exit("\n  ".join([f"package: {program} cannot be shipped:", *faults]))
    folder = CHECKOUT / "dist"
    folder.mkdir(exist_ok=True)
    for kind in sys.argv[4:]:
        print((release.archive(folder) if kind == "archive" else release.wheel(folder)).relative_to(CHECKOUT))


if __name__ == "__main__":
    main()
