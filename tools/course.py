"""Follows docs/course as a reader would, in both languages, and fails where a chapter is wrong or stale.

Usage: course.py GAMEHOST [--update] [--installed]. `--update` rewrites the pictures in images/ and the listings in so-far/.
`--installed` is for a gamehost from a wheel or an archive, which must find its own runtimes.

- A `lua` or `rust` block replaces the top-level things that it names in the main file, or adds them. If it has lines
  marked `new` or `changed`, the others must be there already. One with `file=NAME` is saved under that name.
- Each line of an `sh` block must succeed, except `pip`, which is how GAMEHOST got here.
- A link into sprites/ copies that file into the game.
- `<!-- rename: OLD NEW -->` and `<!-- delete: NAME -->` do what the sentence before them tells the reader to.
- `<!-- picture: 1 down right, 9 -->` gives events as in an input file, and then the tick of the chapter's picture.
- `<!-- slip: RIGHT => WRONG -->` ends a table's row, whose first cell is a part of the error that this slip gives.

A slip inside `<details>` is Rhai's. Without `--installed`, a command with `--target` may fail for lack of a runtime.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

COURSE = Path(__file__).resolve().parent.parent / "docs" / "course"
GAME = "pearls"
LANGUAGES = {"lua": "lua", "rust": "rhai"}

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# With the comments above it, and every later line that is indented or closes it.
THING = re.compile(r"^(?:(?:--|//).*\n)*(?:function |fn |const )?(\w+).*\n(?:\n* .*\n)*(?:(?:end|\};?)\n)?", re.MULTILINE)
MARK = re.compile(r" +(?:--|//) (new|changed)$", re.MULTILINE)
SLIP = re.compile(r"^\| ``? ?(.+?) ?``? \|.*<!-- slip: (.+?) => ?(.*?) -->", re.MULTILINE)
FOLDED = re.compile(r"<details>.*?</details>", re.DOTALL)


class Stuck(Exception):
    """The reader cannot go on."""


def check_marks(old: str, new: str) -> None:
    """Typing only the marked lines must turn the old code into the new."""
    kept = [line for line in new.splitlines() if not line.endswith(("-- new", "// new"))]
    before = old.splitlines()
    if len(kept) != len(before) or any((was == MARK.sub("", now)) == bool(MARK.search(now)) for was, now in zip(before, kept)):
        raise Stuck(f"the marks do not say what differs between\n{old}and\n{new}")


class Reader:
    """One who follows the course in one language, from an empty folder."""

    def __init__(self, gamehost: Path, home: Path, language: str, is_installed: bool) -> None:
        self.gamehost, self.home, self.language, self.is_installed = gamehost, home, language, is_installed
        self.main = home / GAME / f"main.{language}"
        self.things: dict[str, str] = {}
        home.mkdir()

    def follow(self, chapter: str) -> None:
        for sprite in re.findall(r"\]\((sprites/[^)]+)\)", chapter):
            shutil.copy(COURSE / sprite, self.main.parent)
        for old, new in re.findall(r"<!-- rename: (\w+) (\w+) -->", chapter):
            self.things = {new if name == old else name: text for name, text in self.things.items()}
        for name in re.findall(r"<!-- delete: (\w+) -->", chapter):
            del self.things[name]
        blocks = BLOCK.findall(chapter)
        labels = [label for label, _, _ in blocks if label in LANGUAGES]
        if labels != ["lua", "rust"] * (len(labels) // 2):
            raise Stuck("each block of Lua needs its Rhai after it")
        for label, name, code in blocks:
            if label == "sh":
                for line in code.splitlines():
                    self.type_command(line)
            elif label not in [*LANGUAGES, "text"]:
                raise Stuck(f"a block of {label} is not run")
            elif LANGUAGES.get(label) == self.language and name:
                self.main.with_name(name).write_text(code, encoding="utf-8")
            elif LANGUAGES.get(label) == self.language:
                self.type_code(code)
        succeed(self.gamehost, self.home, ["gamehost", "check", GAME])

    def type_code(self, code: str) -> None:
        for thing in THING.finditer(code):
            text, name = thing.group(0, 1)
            if MARK.search(text):
                check_marks(self.things.get(name, ""), text)
            self.things[name] = MARK.sub("", text)
        self.main.write_text("\n".join(self.things.values()), encoding="utf-8")

    def type_command(self, line: str) -> None:
        words = shlex.split(line, comments=True)
        if words[0] == "pip":
            return
        if "--target" in words:
            self.pack(words)
            return
        if words[:2] == ["gamehost", "run"]:
            words += ["--headless", "--ticks", "5"]
        if "--host" in words:
            words += ["--bind", "127.0.0.1", "--port", "0"]
        succeed(self.gamehost, self.home, words)

    def pack(self, words: list[str]) -> None:
        done = run(self.gamehost, self.home, words)
        if "there is no runtime for" in done.stdout and not self.is_installed:
            return
        check_success(words, done)
        with zipfile.ZipFile(self.home / words[-1]) as archive:
            if not {"index.html", "game.pack"} <= set(archive.namelist()) or archive.testzip():
                raise Stuck(f"{words[-1]} is not a page for itch.io: {archive.namelist()}")

    def slips(self, chapter: str) -> Iterator[str]:
        """Makes each of this language's slips, and says which give another error than the chapter shows."""
        own = "\n".join(FOLDED.findall(chapter)) if self.language == "rhai" else FOLDED.sub("", chapter)
        if "file=main_test" in chapter:
            path, words = self.main.with_stem("main_test"), ["test", GAME]
        else:
            events, ticks = picture_input(chapter)
            (self.home / "keys.txt").write_text("\n".join(events), encoding="utf-8")
            path, words = self.main, ["run", GAME, "--headless", "--input", "keys.txt", "--ticks", ticks]
        good = path.read_text(encoding="utf-8")
        for shown, right, wrong in SLIP.findall(own):
            path.write_text(good.replace(right.replace("\\n", "\n"), wrong.replace("\\n", "\n"), 1), encoding="utf-8")
            said = run(self.gamehost, self.home, ["gamehost", *words]).stdout
            if shown not in said:
                yield f"{right} => {wrong} does not say {shown}, but\n{said}"
        path.write_text(good, encoding="utf-8")


def run(gamehost: Path, folder: Path, words: list[str]) -> subprocess.CompletedProcess[str]:
    program = str(gamehost) if words[0] == "gamehost" else words[0]
    environment = {**os.environ, "XDG_DATA_HOME": str(folder / "data")}
    environment.pop("GAMEHOST_RELAY", None)
    return subprocess.run(
        [program, *words[1:]],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def succeed(gamehost: Path, folder: Path, words: list[str]) -> None:
    check_success(words, run(gamehost, folder, words))


def check_success(words: list[str], done: subprocess.CompletedProcess[str]) -> None:
    if done.returncode != 0 or ": warning:" in done.stdout:
        raise Stuck(f"{shlex.join(words)}\n{done.stdout}")


def picture_input(chapter: str) -> tuple[list[str], str]:
    found = re.search(r"<!-- picture: (.+?) -->", chapter)
    if not found:
        raise Stuck("it has no picture")
    *events, ticks = found[1].split(", ")
    return events, ticks


def check_picture(gamehost: Path, folder: Path, chapter: str, picture: Path, update: bool) -> None:
    """Both games must reach one world, and show the picture. A snapshot forgives another way of smoothing edges."""
    events, ticks = picture_input(chapter)
    steps = "".join(
        f'game:step({tick} - 1 - game:tick()) game:input([=[{event}]=])\n'
        for tick, event in (line.split(" ", 1) for line in events)
    )
    (folder / "picture_test.lua").write_text(
        f"""local function play(path)
          local game = sim.load(path)
          {steps} game:step({ticks} - game:tick())
          expect.frame(game, "picture")
          return game:world()
        end
        test("both languages", function() expect.eq(play("rhai/{GAME}/main.rhai"), play("lua/{GAME}/main.lua")) end)""",
        encoding="utf-8",
    )
    snapshot = folder / "snapshots" / "picture_test" / "picture.png"
    snapshot.parent.mkdir(parents=True, exist_ok=True)
    snapshot.unlink(missing_ok=True)
    if picture.exists():
        shutil.copy(picture, snapshot)
    test = ["gamehost", "test", "picture_test.lua"]
    if update and run(gamehost, folder, test).returncode != 0:
        succeed(gamehost, folder, [*test, "--update"])
        shutil.copy(snapshot, picture)
    succeed(gamehost, folder, test)


def check_listing(made: Path, listing: Path, update: bool) -> None:
    text = made.read_text(encoding="utf-8")
    if update:
        listing.write_text(text, encoding="utf-8", newline="\n")
    if not listing.exists() or listing.read_text(encoding="utf-8") != text:
        raise Stuck(f"{listing.name} is stale")


def main() -> None:
    parser = argparse.ArgumentParser(description="Follows docs/course in both languages.")
    parser.add_argument("gamehost", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite the pictures and the listings")
    parser.add_argument("--installed", action="store_true", help="require that it packs for the web by itself")
    arguments = parser.parse_args()
    if arguments.installed:
        os.environ.pop("GAMEHOST_RUNTIMES", None)
    gamehost, update = arguments.gamehost.resolve(), arguments.update
    pages = sorted(COURSE.glob("[0-9]*.md"))
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        readers = [Reader(gamehost, folder / language, language, arguments.installed) for language in LANGUAGES.values()]
        for page in pages:
            chapter, number = page.read_text(encoding="utf-8"), page.name[:2]
            try:
                for reader in readers:
                    reader.follow(chapter)
                    faults += [f"{page}: {fault}" for fault in reader.slips(chapter)]
                    if f"](so-far/{number}." in chapter:
                        check_listing(reader.main, COURSE / "so-far" / f"{number}.{reader.language}", update)
                check_picture(gamehost, folder, chapter, COURSE / "images" / f"{number}.png", update)
            except Stuck as stuck:
                faults.append(f"{page}: {stuck}\nIf only a picture or a listing is stale, run tools/course.py with --update.")
                break
    if faults:
        sys.exit("\n".join(faults))
    print(f"Followed {len(pages)} chapters in Lua and Rhai.")


if __name__ == "__main__":
    main()
