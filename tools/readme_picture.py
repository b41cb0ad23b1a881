"""Films the README's moving picture: an edit, a rewind, and a second window that joins, all in real windows.

Usage: readme_picture.py GAMEHOST [OUT]. It needs Xvfb, xdotool, xterm, nano, DejaVu Sans Mono and Pillow.
Only the captions are added. The game is the one that `gamehost new --template party` writes.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

CHECKOUT = Path(__file__).resolve().parent.parent
WINDOW_WIDTH, WINDOW_HEIGHT, GAP = 440, 330, 8
WIDTH = 2 * WINDOW_WIDTH + GAP
CAPTION_HEIGHT = 44
FRAME_SECONDS = 0.08
BACKGROUND = "#10131a"
FONT = ImageFont.truetype(CHECKOUT / "engine/src/assets/font/GamehostSans.otf", 20)


class Studio:
    """A display of its own, the programs on it, and the film so far."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self.stack = folder, stack
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "SDL_AUDIODRIVER": "dummy", "LC_ALL": "C.UTF-8"}
        self.frames: list[Image.Image] = []
        self.caption = ""
        screen = f"{WIDTH}x{WINDOW_HEIGHT}x24"
        self.start("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-fbdir", ".", "-nolisten", "tcp", "-noreset")
        self.environment["DISPLAY"] = ":" + self.wait_for_line(r"^(\d+)$")

    def start(self, *words: str) -> None:
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        self.stack.callback(process.wait)
        self.stack.callback(process.terminate)

    def wait_for(self, what: str, probe: Callable[[], str | None]) -> str:
        deadline = time.monotonic() + 30
        while not (found := probe()):
            if time.monotonic() > deadline:
                raise SystemExit(f"gave up waiting for {what}\n{(self.folder / 'log').read_text()}")
            time.sleep(0.05)
        return found

    def wait_for_line(self, pattern: str) -> str:
        def probe() -> str | None:
            found = re.search(pattern, (self.folder / "log").read_text(), re.MULTILINE)
            return found[1] if found else None

        return self.wait_for(pattern, probe)

    def xdotool(self, words: str) -> str:
        done = subprocess.run(["xdotool", *words.split()], env=self.environment, capture_output=True, text=True, check=False)
        return done.stdout

    def window(self, x: int, *words: str) -> str:
        """Starts a program, and puts its window at `x`, since there is no window manager to."""

        def windows() -> set[str]:
            return set(self.xdotool("search --onlyvisible --maxdepth 1 --name .").split())

        before = windows()
        self.start(*words)
        window = self.wait_for(f"the window of {words[0]}", lambda: min(windows() - before, default=None))
        self.xdotool(f"windowsize --sync {window} {WINDOW_WIDTH} {WINDOW_HEIGHT} windowmove {window} {x} 0")
        return window

    def film(self, seconds: float, words: str = "") -> None:
        """Gives `words` to xdotool, and films what follows."""
        if words:
            self.xdotool(words)
        for _ in range(round(seconds / FRAME_SECONDS)):
            time.sleep(FRAME_SECONDS - time.monotonic() % FRAME_SECONDS)
            pixels = (self.folder / "Xvfb_screen0").read_bytes()[-WIDTH * WINDOW_HEIGHT * 4 :]
            frame = Image.new("RGB", (WIDTH, CAPTION_HEIGHT + WINDOW_HEIGHT), BACKGROUND)
            frame.paste(Image.frombytes("RGB", (WIDTH, WINDOW_HEIGHT), pixels, "raw", "BGRX"), (0, CAPTION_HEIGHT))
            ImageDraw.Draw(frame).text((WIDTH / 2, CAPTION_HEIGHT / 2), self.caption, "#ffb347", FONT, "mm")
            self.frames.append(frame)

    def steer(self, window: str, key: str, seconds: float) -> None:
        self.film(seconds, f"windowfocus --sync {window} keydown {key}")
        self.xdotool(f"keyup {key}")


def act(studio: Studio, gamehost: str) -> None:
    subprocess.run([gamehost, "new", "splat", "--template", "party"], cwd=studio.folder, stdout=subprocess.DEVNULL, check=True)
    main = studio.folder / "splat" / "main.lua"
    line = main.read_text().splitlines().index("local RADIUS = 16") + 1
    terminal = ["xterm", "-fa", "DejaVu Sans Mono", "-fs", "10", "-bg", BACKGROUND, "-fg", "#e6eaf2", "-cr", "#ffb347", "-b", "8"]
    colours = ["-xrm", "*color4: #7db9ff", "-xrm", "*color12: #7db9ff", "-xrm", "*color1: #ff8f8f", "-xrm", "*color2: #7fdc9a"]
    editor = studio.window(0, *terminal, *colours, "-geometry", "53x18", "-e", "nano", "--nohelp", f"+{line},18", "splat/main.lua")
    right = WINDOW_WIDTH + GAP
    host = studio.window(right, gamehost, "run", "splat", "--seed", "3", "--name", "Host", "--host", "--bind", "127.0.0.1", "--port", "0")
    link = studio.wait_for_line(r"Join: (\S+)")
    studio.xdotool(f"mousemove {WIDTH - 1} {WINDOW_HEIGHT - 1}")
    # Until the game's and gamehost's opening words have faded.
    time.sleep(8)

    studio.caption = "Edit: save the file, and the game goes on with the new code"
    studio.steer(host, "Right", 1.2)
    studio.film(0.3, f"windowfocus --sync {editor}")
    for key in ["BackSpace", "BackSpace", "3", "2"]:
        studio.film(0.24, f"key {key}")
    studio.film(1.0, "key ctrl+s")
    studio.steer(host, "Down", 1.2)

    studio.caption = "Rewind: drag the timeline, and play on from any moment"
    studio.film(0.5, "key F6")
    y = WINDOW_HEIGHT - 14
    studio.film(0.3, f"mousemove {WIDTH - 30} {y} mousedown 1")
    for x in range(WIDTH - 30, right + 150, -12):
        studio.film(FRAME_SECONDS, f"mousemove {x} {y}")
    studio.film(0.6, "mouseup 1")
    studio.film(0.9, f"key F6 mousemove {WIDTH - 1} {WINDOW_HEIGHT - 1}")

    studio.caption = "Play online: a second window joins the same game, with no netcode"
    guest = studio.window(0, gamehost, "join", link, "--name", "Guest")
    studio.xdotool(f"windowunmap {editor}")
    time.sleep(1)
    for key in ["Left", "Up", "Right", "Down"]:
        studio.steer(guest, key, 0.9)


def save(frames: list[Image.Image], out: Path) -> None:
    """With one palette and no dithering, a frame holds only the pixels that changed."""
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (WIDTH, frames[0].height * len(samples)))
    for place, frame in enumerate(samples):
        sheet.paste(frame, (0, place * frame.height))
    palette = sheet.quantize(63, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(out, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0, optimize=True)
    print(f"Wrote {out}: {len(frames)} frames in {out.stat().st_size // 1000} kB. Look at it before you commit it.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Films the README's moving picture.")
    parser.add_argument("gamehost", type=Path)
    parser.add_argument("out", type=Path, nargs="?", default=CHECKOUT / "docs/images/live.gif")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        studio = Studio(Path(folder), stack)
        act(studio, str(arguments.gamehost.resolve()))
    save(studio.frames, arguments.out)


if __name__ == "__main__":
    main()
