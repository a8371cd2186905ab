import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from trace_semantics.cli import main
from trace_semantics.render.layout import engine
from trace_semantics.syntax import InputError

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def shared():
    """The folder of other people's cases and logs, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared with the real logs")
    return folder


@pytest.fixture
def run(monkeypatch):
    """Run `tracesem` from the project's root; any exception but an exit fails the test."""
    monkeypatch.chdir(ROOT)
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def layout():
    """Skip where pygraphviz cannot be loaded."""
    try:
        engine()
    except InputError as error:
        pytest.skip(str(error))
