"""licences.py [--check]: writes the licences that packed games carry, or checks that they are up to date."""

import json
import re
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
OUTPUT = CHECKOUT / "host/src/pack/licences"
WEB = ["wasm32-unknown-emscripten"]
DESKTOP = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
]
# Copies, so that this needs no cross compiler. The libraries of LLVM and GCC ask for no notice in a compiled program.
WEB_TOOLCHAIN = {"Emscripten": "emscripten.txt", "musl": "musl.txt"}
# In a page's script, under the MIT licence, of which they ship no copy. The decoder inside is in the public domain.
PAGE_SCRIPTS = {"xz-decompress": "Tim Perry", "xzwasm": "Steve Sanderson", "walloc": "2020 Igalia, S.L."}
DESKTOP_TOOLCHAIN = {"The MinGW-w64 runtime, on Windows": "mingw-w64.txt"}
MIT_START = "Permission is hereby granted, free of charge, to any person"
APACHE_END = "END OF TERMS AND CONDITIONS"
# The words of licences that some crates offer beside MIT.
ALTERNATIVES = ["TERMS AND CONDITIONS FOR USE", "free and unencumbered software"]
HEADING = """This game runs on gamehost, which holds the work below. Where a work offers a choice of licences, one is given.
The source of each Rust crate is at https://crates.io/crates/NAME/VERSION."""


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def cargo(*arguments: str) -> str:
    return output_of("cargo", *arguments, "--locked")


def linked_packages(targets: list[str]) -> list[Package]:
    root = ["-p", "gamehost-web"] if targets == WEB else ["-p", "gamehost", "--features", "bundled"]
    for_targets = (f"--target={target}" for target in targets)
    tree = cargo("tree", *root, *for_targets, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for_targets = (f"--filter-platform={target}" for target in targets)
    metadata = cargo("metadata", "--format-version", "1", "--features", "bundled", *for_targets)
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


def mit_text(owners: str) -> str:
    terms = read(CHECKOUT / "LICENSE-MIT")
    return f"Copyright (c) {owners}\n\n{terms[terms.index('Permission is hereby granted') :]}"


def standard_text(package: Package) -> str:
    """For a crate that names its licence and ships no copy of it."""
    choices = re.split(r"[ /()]+", package["license"] or "")
    if choices == ["Apache-2.0"]:
        return read(CHECKOUT / "LICENSE-APACHE")
    if "MIT" not in choices:
        sys.exit(f"{package['name']} ships no text for its licence, {package['license']}")
    return mit_text(", ".join(package["authors"]) or f"the authors of {package['name']}")


def works_in(package: Package) -> list[tuple[str, str]]:
    """Each name with its licence's text."""
    folder, title = Path(package["manifest_path"]).parent, f"{package['name']} {package['version']}"
    title = f"Luau, from {title}" if package["name"] in NATIVE_SOURCES else title
    files = licence_files(folder)
    own = [read(path) for path in files if path.parent in (folder, folder / "LICENSES")] or [standard_text(package)]
    if re.search(r"MIT( OR |/)|( OR |/)MIT", package["license"] or "") and any(is_mit(text) for text in own):
        own = [text for text in own if is_mit(text) or not any(words in text for words in ALTERNATIVES)]
    vendored = (path for path in files if path.parent not in (folder, folder / "LICENSES"))
    return [(title, text) for text in own] + [
        (f"{path.parent.relative_to(folder).as_posix()}, from {title}", read(path)) for path in vendored
    ]


def is_mit(text: str) -> bool:
    return MIT_START in " ".join(text.split())


def notices_and_terms(text: str) -> tuple[list[str], str]:
    """Parts the lines that are one work's own from the terms that many share."""
    if APACHE_END in text and not is_mit(text):
        terms, appendix = text.split(APACHE_END, 1)
        return re.findall(r"Copyright (?:\(c\) )?\d.*", appendix), terms + APACHE_END
    if is_mit(text) and (start := text.find("Permission is hereby granted")) >= 0:
        lines = (line.strip() for line in text[:start].splitlines())
        is_title = re.compile(r"\W*(The )?MIT Licen[cs]e( \(MIT\))?\W*|\W*", re.IGNORECASE).fullmatch
        return [line for line in lines if not is_title(line)], text[start:]
    return [], text


def document(targets: list[str], toolchain: dict[str, str]) -> str:
    works = [
        ("gamehost", read(CHECKOUT / "LICENSE-MIT")),
        ("The built-in font", read(CHECKOUT / "engine/src/assets/font/LICENSE")),
        ("Rust's standard library", mit_text("The Rust Project Developers")),
        *((name, read(CHECKOUT / "tools/licences" / file)) for name, file in toolchain.items()),
    ]
    if targets == WEB:
        works += [(name, mit_text(owner)) for name, owner in PAGE_SCRIPTS.items()]
    for package in sorted(linked_packages(targets), key=lambda package: (package["name"], package["version"])):
        works += works_in(package)
    # By their words alone, since copies differ in where their lines break.
    sections: dict[str, tuple[list[str], str]] = {}
    for name, text in works:
        notices, terms = notices_and_terms(text)
        lines, _ = sections.setdefault(re.sub(r"\W|https?", "", terms).lower(), ([], terms))
        lines += [name, *(f"    {notice}" for notice in notices)]
    texts = ("\n".join(["=" * 100, *lines, "", terms]) for lines, terms in sections.values())
    return re.sub(r"[ \t]+\n", "\n", "\n\n".join([HEADING, *texts])) + "\n"


def main(is_check: bool) -> None:
    for name, targets, toolchain in [("desktop.txt", DESKTOP, DESKTOP_TOOLCHAIN), ("web.txt", WEB, WEB_TOOLCHAIN)]:
        path, text = OUTPUT / name, document(targets, toolchain)
        if not is_check:
            path.write_bytes(text.encode())
        elif read(path) != text.strip():
            sys.exit(f"{path.relative_to(CHECKOUT)} is out of date. Run `make generate`.")


if __name__ == "__main__":
    main("--check" in sys.argv)
