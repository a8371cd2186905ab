"""The first release, to be timed beside this one. It is unpacked from the checkout's history."""

import compileall
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive

from .measure import ROOT

COMMIT = "0aa080e"
_MAIN = "import sys; sys.path[0] = sys.argv.pop(1); import trace_semantics.__main__"


def first_release(scratch: Path) -> tuple[str, ...]:
    """The command that runs its `tracesem`, with this environment's libraries."""
    archive, folder = scratch / "release.zip", scratch / "release"
    packages = "trace_semantics", "bilattice"
    subprocess.run(["git", "archive", "-o", archive, COMMIT, *packages], cwd=ROOT, check=True)
    unpack_archive(archive, folder)
    compileall.compile_dir(folder, quiet=1)
    return sys.executable, "-c", _MAIN, str(folder)
