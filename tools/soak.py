"""A soak run: 1,000 reloads with errors among them, and an hour of game time, in each language.

It fails if memory, threads or open files grow. Linux only. Usage: soak.py GAMEHOST
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

RELOADS = 1000
STEPS_BETWEEN = 216  # 1,000 of these are an hour at 60 Hz.
MEMORY_ALLOWANCE = 1.25
SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
EVENTS = ["press space", "down left", "up left", "down right", "up right"]
BREAKAGES = {
    "lua": ["\n) -- a syntax error", "\nfunction stop_when() error('a runtime error') end", "\nfunction on_reload() end"],
    "rhai": ["\n) // a syntax error", '\nfn stop_when() { throw "a runtime error"; }', "\nfn on_reload() {}"],
}


class Usage(NamedTuple):
    kilobytes: int
    threads: int
    files: int


def usage(pid: int) -> Usage:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return Usage(int(status["VmRSS"].split()[0]), int(status["Threads"]), len(os.listdir(f"/proc/{pid}/fd")))


def soak(gamehost: str, language: str, folder: Path) -> bool:
    game = Path(shutil.copy(SCRIPTS / f"breakout.{language}", folder))
    source = game.read_text()
    command = [gamehost, "run", str(game), "--control", "--save-dir", str(folder), "--record", str(folder / "a.replay")]
    # The dummy drivers give a real frame loop, file watcher and mixer, with no display.
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment, text=True)

    def call(method: str, **params: Any) -> dict[str, Any]:
        assert process.stdin and process.stdout
        print(json.dumps({"id": 1, "method": method, "params": params}), file=process.stdin, flush=True)
        response: dict[str, Any] = next(message for message in map(json.loads, process.stdout) if "id" in message)
        return response

    errors, samples = 0, []
    for reload in range(RELOADS):
        if reload % 5 == 0:
            game.write_text(source + BREAKAGES[language][reload // 5 % 3])
            errors += "error" in call("reload") or "error" in call("step")
        game.write_text(source + "\n" * reload)
        reloaded = call("reload")
        assert "result" in reloaded, reloaded
        call("input", event=EVENTS[reload % len(EVENTS)])
        state = call("step", ticks=STEPS_BETWEEN)["result"]
        samples.append(usage(process.pid))
    call("quit")
    early, late = (Usage(*map(max, zip(*part))) for part in (samples[50:200], samples[-150:]))
    print(f"{language}: {RELOADS} reloads, {errors} errors, {state['seconds']:.0f} s of game time\n  early {early}\n  late  {late}")
    is_flat = late.kilobytes <= early.kilobytes * MEMORY_ALLOWANCE and late.threads <= early.threads and late.files <= early.files
    return process.wait() == 0 and errors == RELOADS // 5 and is_flat


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        passes = [soak(sys.argv[1], language, Path(folder)) for language in BREAKAGES]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
