"""`python -m gamehost`, for where pip's folder of programs is not on the path. A wheel has this as `__main__.py`."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    if sys.platform == "win32":
        # Ctrl-C reaches the program too, which must be left to finish its recordings and saves.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([str(Path(__file__).with_name("gamehost.exe")), *sys.argv[1:]]))

    from importlib.metadata import files

    # The installer's record of where it put each file.
    programs = [str(file.locate()) for file in files("gamehost") or [] if file.name == "gamehost"]
    if not programs or not os.path.isfile(programs[0]):
        sys.exit("gamehost: the program is not where it was installed. Install the wheel again")
    os.execv(programs[0], ["gamehost", *sys.argv[1:]])


if __name__ == "__main__":
    main()
