"""Drives a game from Python: python3 examples/control_client.py scripts/bouncing_ball.lua"""

import json
import os
import subprocess
import sys
from typing import Any


class Game:
    """A game in a gamehost process of its own."""

    def __init__(self, path: str) -> None:
        command = [os.environ.get("GAMEHOST", "gamehost"), "run", path, "--headless", "--control"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            message = json.loads(line)
            if "error" in message:
                raise RuntimeError(message["error"]["message"])
            if "result" in message:  # Anything else is a notification, such as `ready`.
                return message["result"]
        raise RuntimeError("gamehost has ended")


def main() -> None:
    game = Game(sys.argv[1])
    game.call("input", event="press space")
    print("at tick 180:", game.call("step", ticks=180)["world"])
    print("at tick 60:", game.call("seek", tick=60)["world"])
    game.call("capture", path="tick-60.png")
    game.call("quit")


if __name__ == "__main__":
    main()
