"""licences.py TARGET OUTPUT: writes the licence of everything that is linked into a bundled gamehost."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

# As `cargo metadata` describes one.
Package = dict[str, Any]

CHECKOUT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(.*[-_])?(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
SOURCE_FILES = {".rs", ".py", ".c", ".h", ".sh", ".toml"}
# Parts of crates that are not built, and the GPL side of hidapi's and zstd's choice of licences.
UNCHOSEN = {"SDL/src/hidapi/LICENSE-gpl3.txt", "zstd/COPYING"}
UNUSED = {"test", "tests", "examples", "assets", "visualtest", "Xcode", "Xcode-iOS"}
# These are only built with, but what they build is linked in.
NATIVE_SOURCES = {"luau0-src"}
WEB = "wasm32-unknown-emscripten"
# LLVM's libraries, which Emscripten links too, ask for no notice in a compiled program.
EMSCRIPTEN_FILES = {"Emscripten": "LICENSE", "musl": "system/lib/libc/musl/COPYRIGHT"}


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def cargo(*arguments: str) -> str:
    return output_of("cargo", *arguments, "--locked")


def emscripten_folder() -> Path:
    compiler = shutil.which("emcc") or Path(output_of("tools/fetch", "emscripten").strip(), "emcc")
    return Path(compiler).resolve().parent


def linked_packages(target: str) -> list[Package]:
    root = ["-p", "gamehost-web"] if target == WEB else ["-p", "gamehost", "--features", "bundled"]
    tree = cargo("tree", *root, "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version", "1", "--features", "bundled", "--filter-platform", target)
    return [
        package
        for package in json.loads(metadata)["packages"]
        if package["source"]
        and ((package["name"], "v" + package["version"]) in linked or package["name"] in NATIVE_SOURCES)
    ]


def licence_files(folder: Path) -> list[Path]:
    """Those of vendored libraries too, such as SDL and zstd."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in SOURCE_FILES)
    found = (path for path in found if not UNUSED & set(path.relative_to(folder).parts))
    found = (path for path in found if path.relative_to(folder).as_posix() not in UNCHOSEN)
    return sorted(path for path in found if LICENCE_FILE.match(path.name) or path.parent.name == "LICENSES")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def standard_text(package: Package) -> str:
    """For a crate that names its licence and ships no copy of it."""
    choices = re.split(r"[ /()]+", package["license"] or "")
    if choices == ["Apache-2.0"]:
        return read(CHECKOUT / "LICENSE-APACHE")
    if "MIT" not in choices:
        sys.exit(f"{package['name']} ships no text for its licence, {package['license']}")
    authors = ", ".join(package["authors"]) or f"the authors of {package['name']}"
    terms = read(CHECKOUT / "LICENSE-MIT")
    return f"Copyright (c) {authors}\n\n{terms[terms.index('Permission is hereby granted') :]}"


def main(target: str, output: str) -> None:
    users = {read(CHECKOUT / "engine/src/assets/font/LICENSE"): ["The built-in font"]}
    if target == WEB:
        users |= {read(emscripten_folder() / path): [name] for name, path in EMSCRIPTEN_FILES.items()}
    for package in linked_packages(target):
        folder = Path(package["manifest_path"]).parent
        source = f"https://crates.io/crates/{package['name']}/{package['version']}"
        title = f"{package['name']} {package['version']} ({package['license']}), source at {source}"
        files = licence_files(folder)
        for path in files:
            users.setdefault(read(path), []).append(f"{title}: {path.relative_to(folder).as_posix()}")
        if not any(path.parent in (folder, folder / "LICENSES") for path in files):
            users.setdefault(standard_text(package), []).append(title)
    sections = ["gamehost, and every game packed with it, holds the work below. Ship this file with them."]
    sections += ["\n".join(["=" * 100, *names, "", text]) for text, names in users.items()]
    Path(output).write_text("\n\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
