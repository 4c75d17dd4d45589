"""Makes or refreshes `.venv`. With `dev`, it gets the test tools too. Standard library only."""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"


def main() -> int:
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    mark, python = HOME / "installed", HOME / "bin" / "python"
    kind = "dev" if "dev" in sys.argv[1:] else "run"
    if (
        python.exists()
        and mark.exists()
        and mark.read_text() in (f"{digest} dev", f"{digest} {kind}")
    ):
        return 0
    print(f"Setting up {HOME}, once...", file=sys.stderr)
    try:
        venv.create(HOME, with_pip=True, symlinks=True, clear=not python.exists())
    except (subprocess.CalledProcessError, SystemExit):
        print(
            "Python's venv module is incomplete. On Debian, install python3-venv.", file=sys.stderr
        )
        return 1
    project = ".[dev]" if kind == "dev" else "."
    command = [python, "-m", "pip", "install", "-qq", "-c", "constraints.txt", "-e", project]
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        print(
            "The packages could not be installed. Check the network and try again.", file=sys.stderr
        )
        return 1
    mark.write_text(f"{digest} {kind}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
