"""Soak runs, in each language. They fail if memory, threads or open files grow, or if a room's machines part. Linux only.

reloads: 1,000 reloads with errors among them, and an hour of game time.
bodies:  an hour of game time in which physics bodies and joints come and go, with seeks.
room:    four machines on a bad network for five minutes, with reloads, and a guest who is replaced again and again.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

ROUNDS = 1000
STEPS_BETWEEN = 216  # 1,000 of these are an hour at 60 Hz.
VISITS = 60
VISIT_TICKS = 900  # 60 of these are five minutes, at three times the usual speed.
PATIENCE_SECONDS = 60
MEMORY_ALLOWANCE = 1.25
TOOLS = Path(__file__).resolve().parent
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


def is_flat(name: str, early: list[Usage], late: list[Usage], summary: Callable[[Iterable[int]], int] = max) -> bool:
    # A sample may catch a file that is open for a moment. One that has leaked is in every later sample.
    before, after = (
        Usage(*map(summary, zip(*part)))._replace(files=statistics.median_low(it.files for it in part)) for part in (early, late)
    )
    print(f"  {name}: early {before}, late {after}")
    return after.kilobytes <= before.kilobytes * MEMORY_ALLOWANCE and after.threads <= before.threads and after.files <= before.files


class Bench:
    """A folder to run gamehost in. `cleanup` ends whatever it started."""

    def __init__(self, gamehost: Path, language: str, folder: Path, cleanup: ExitStack) -> None:
        self.gamehost, self.language, self.folder, self.cleanup = gamehost, language, folder, cleanup

    def copy(self, game: Path) -> Path:
        return Path(shutil.copy(game.with_suffix(f".{self.language}"), self.folder))

    def start(self, name: str, *args: object) -> "subprocess.Popen[str]":
        command = [self.gamehost, *args, "--save-dir", name, "--record", f"{name}.replay"]
        # The dummy drivers give a real frame loop, file watcher and mixer, with no display.
        environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(self.folder)}
        environment.pop("GAMEHOST_RELAY", None)
        pipe = subprocess.PIPE
        with (self.folder / f"{name}.log").open("a") as log:
            process = subprocess.Popen(list(map(str, command)), cwd=self.folder, stdin=pipe, stdout=pipe, stderr=log, env=environment, text=True)
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        return process

    def said(self, name: str) -> list[str]:
        return (self.folder / f"{name}.log").read_text().splitlines()


def call(process: "subprocess.Popen[str]", method: str, **params: Any) -> dict[str, Any]:
    assert process.stdin and process.stdout
    print(json.dumps({"id": 1, "method": method, "params": params}), file=process.stdin, flush=True)
    response: dict[str, Any] = next(message for message in map(json.loads, process.stdout) if "id" in message)
    return response


def result(process: "subprocess.Popen[str]", method: str, **params: Any) -> Any:
    response = call(process, method, **params)
    assert "result" in response, response
    return response["result"]


def reloads(bench: Bench) -> bool:
    game = bench.copy(TOOLS.parent / "scripts/breakout")
    source = game.read_text()
    process = bench.start("game", "run", game, "--control")
    errors, samples = 0, []
    for reload in range(ROUNDS):
        if reload % 5 == 0:
            game.write_text(source + BREAKAGES[bench.language][reload // 5 % 3])
            errors += "error" in call(process, "reload") or "error" in call(process, "step")
        game.write_text(source + "\n" * reload)
        result(process, "reload")
        call(process, "input", event=EVENTS[reload % len(EVENTS)])
        state = result(process, "step", ticks=STEPS_BETWEEN)
        samples.append(usage(process.pid))
    call(process, "quit")
    print(f"  {ROUNDS} reloads, {errors} errors, {state['seconds']:.0f} s of game time")
    return is_flat("game", samples[50:200], samples[-150:]) and process.wait() == 0 and errors == ROUNDS // 5


def bodies(bench: Bench) -> bool:
    process = bench.start("game", "run", bench.copy(TOOLS / "soak/yard"), "--control", "--seed", 1)
    samples = []
    for turn in range(ROUNDS):
        state = result(process, "step", ticks=STEPS_BETWEEN)
        if turn % 10 == 0:
            result(process, "seek", tick=state["tick"] - STEPS_BETWEEN // 2)
            assert result(process, "seek", tick=state["tick"]) == state, f"a seek changed tick {state['tick']}"
        samples.append(usage(process.pid))
    call(process, "quit")
    world = state["world"]
    print(f"  {world['made']} bodies, {world['contacts']} contacts, {state['seconds']:.0f} s of game time")
    was_busy = world["contacts"] > world["made"] > state["seconds"]
    return is_flat("game", samples[50:200], samples[-150:]) and process.wait() == 0 and was_busy


def room(bench: Bench) -> bool:
    game = bench.copy(TOOLS / "soak/yard")
    source, last_tick, chance = game.read_text(), VISITS * VISIT_TICKS, random.Random(1)

    def machine(name: str, ticks: range, *args: object) -> "subprocess.Popen[str]":
        presses = sorted(chance.sample(ticks, len(ticks) // 20))
        (bench.folder / f"{name}.txt").write_text("".join(f"{tick} {chance.choice(EVENTS)}\n" for tick in presses))
        return bench.start(name, *args, "--input", f"{name}.txt", "--ticks", ticks.stop, "--print-world")

    def guest(name: str, ticks: range, lag: int) -> "subprocess.Popen[str]":
        return machine(name, ticks, "join", links[0], "--lag", lag, "--jitter", lag // 5, "--loss", 2)

    def check_agreement() -> None:
        partings = [line for name in [*stayers, "visitor"] for line in bench.said(name) if "machines parted" in line]
        assert not partings, partings[0]

    whole = range(1, last_tick)
    stayers = {"host": machine("host", whole, "run", game, "--host", "--bind", "127.0.0.1", "--port", 0, "--players", 4)}
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (links := [line.removeprefix("Join: ") for line in bench.said("host") if line.startswith("Join: ")]):
        assert time.monotonic() < deadline, bench.said("host")
        time.sleep(0.05)
    stayers |= {"near guest": guest("near guest", whole, 40), "far guest": guest("far guest", whole, 150)}

    samples: dict[str, list[Usage]] = {name: [] for name in stayers}
    for visit in range(VISITS):
        visitor = guest("visitor", range(visit * VISIT_TICKS + 1, (visit + 1) * VISIT_TICKS), 80)
        # The second half has no reload, which would drop what a machine had gathered since the last.
        if 0 < visit < VISITS // 2:
            game.write_text(source + "\n" * visit)
        for name, process in stayers.items():
            assert process.poll() is None, bench.said(name)
            samples[name].append(usage(process.pid))
        last_world = visitor.communicate(timeout=PATIENCE_SECONDS)[0]
        assert visitor.returncode == 0, bench.said("visitor")
        check_agreement()

    worlds = {last_world, *(process.communicate(timeout=PATIENCE_SECONDS)[0] for process in stayers.values())}
    check_agreement()
    world = json.loads(last_world)
    print(f"  {last_tick} ticks, {world['joins']} joins, {world['made']} bodies")
    print("  the last worlds are the same" if len(worlds) == 1 else "  the last worlds differ")
    # History takes ten visits to fill, in each half. A sample may catch a file or a socket that is open for a moment.
    halves = {"with reloads": slice(10, VISITS // 2), "without": slice(VISITS // 2 + 10, VISITS)}
    are_flat = [
        is_flat(f"{name}, {kind}", own[half][:5], own[half][-5:], statistics.median_low)
        for kind, half in halves.items()
        for name, own in samples.items()
    ]
    was_busy = world["most_players"] == 4 and world["joins"] == 3 + VISITS
    return all(are_flat) and was_busy and len(worlds) == 1 and all(it.returncode == 0 for it in stayers.values())


def main() -> int:
    parts = {part.__name__: part for part in (reloads, bodies, room)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gamehost", type=Path)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    failures = 0
    for name in [args.only] if args.only else parts:
        for language in BREAKAGES:
            folder, started = Path(tempfile.mkdtemp(prefix="gamehost-soak-")), time.monotonic()
            print(f"{name}, in {language}. If it fails, its logs and replays stay in {folder}", flush=True)
            with ExitStack() as cleanup:
                has_passed = parts[name](Bench(args.gamehost.resolve(), language, folder, cleanup))
            print(f"  {'passed' if has_passed else 'FAILED'} after {time.monotonic() - started:.0f} s", flush=True)
            if has_passed:
                shutil.rmtree(folder)
            else:
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
