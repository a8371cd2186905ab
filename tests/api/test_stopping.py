"""A run with workers ends cleanly, however it is stopped, and however its workers are started."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.corpus import cluster

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX signals")

ROOT = Path(__file__).parents[2]
METHODS = pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
PATIENCE = 120

SLOW = """
import os, pathlib
from trace_semantics import plugins

def spin(result):
    pathlib.Path(f"{os.getpid()}.busy").touch()
    while True:
        pass

slow = plugins.measure("slow", "never done", spin)
"""
COMMAND = """
import multiprocessing, sys
from trace_semantics.cli import main
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""
AUDIT = ("audit", "logs", "-o", "rows.csv")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def start(tmp_path):
    """Starts Python in a folder with some logs, as a process group of its own."""
    (tmp_path / "logs").mkdir()
    for number in range(12):
        (tmp_path / f"logs/{number}.dlg").write_text("ann: propose tea\nbob: accept")
    started = []

    def launch(*arguments):
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [ROOT, tmp_path]))}
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield launch
    for process in started:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


@pytest.fixture
def busy(tmp_path):
    """Installs a measure that never ends, and gives a way to wait for workers to be in it."""
    (tmp_path / "slow.py").write_text(SLOW)
    (info := tmp_path / "slow-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: slow\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[trace_semantics.measures]\nslow = slow:slow\n")

    def workers(count):
        until(lambda: len(list(tmp_path.glob("*.busy"))) == count)
        return [int(path.stem) for path in tmp_path.glob("*.busy")]

    return workers


def ended(process):
    return (*process.communicate(timeout=PATIENCE), process.returncode)


@METHODS
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 1),
        (os.kill, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
    ],
)
def test_a_signal_leaves_nothing(start, busy, tmp_path, method, send, number, status):
    run = start("-c", COMMAND, method, *AUDIT, "--jobs", "2")
    busy(2)
    family = psutil.Process(run.pid).children(recursive=True)
    send(run.pid, number)
    assert ended(run) == ("", "\nAborted!\n" * (number == signal.SIGINT), status)
    until(lambda: not any(map(alive, family)))
    assert not list(tmp_path.glob("*rows.csv*"))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_more_interrupts_from_the_first_worker_on(start, busy, method):
    run = start("-c", COMMAND, method, *AUDIT, "--jobs", "2")
    until(psutil.Process(run.pid).children)
    until(lambda: os.killpg(run.pid, signal.SIGINT) or run.poll() is not None)
    _, errors, status = ended(run)  # the pipes close only once every worker has gone
    assert errors.strip() in ("", "Aborted!")
    assert status in (1, -signal.SIGINT)


def test_sigterm_in_mid_write_leaves_no_part(start, tmp_path):
    writer = (
        "import os, trace_semantics.corpus.records as records\n"
        "records.Record.rows = lambda *_: os.kill(os.getpid(), 15) if"
        " any('.part' in name for name in os.listdir()) else [{'id': 'x'}]\n"
    )
    assert ended(start("-c", writer + COMMAND, "fork", *AUDIT)) == ("", "", 143)
    assert os.listdir(tmp_path) == ["logs"]


def test_a_killed_worker_is_told(start, busy):
    run = start("-c", COMMAND, "fork", *AUDIT, "--jobs", "2")
    os.kill(busy(2)[0], signal.SIGKILL)
    _, errors, status = ended(run)
    assert (status, "a worker was killed" in errors, "Traceback" in errors) == (2, True, False)


SCRIPT = """
import multiprocessing, sys, threading
import trace_semantics as ts
from trace_semantics import plugins

multiprocessing.set_start_method(sys.argv[1], force=True)
WORD, LOCK = "tea", threading.Lock()

def dull(move, earlier):
    return "Not again." if move.content == WORD else None

def read(path):
    return ts.load(path)

def locked(result):
    with LOCK:
        return 1
"""


@METHODS
def test_a_plain_script_with_its_own_plug_ins(start, tmp_path, method):
    (tmp_path / "script.py").write_text(f"""{SCRIPT}
print("once")
own = dict(
    checks=plugins.move_check("fresh", "?", dull),
    format=plugins.file_format("mine", ".dlg", read),
    protocol=plugins.variant("picky", "general", dull),
)
rows = list(ts.audit("logs", jobs=2, **own))
print(len(rows), rows == list(ts.audit("logs", **own)), "picky" in rows[0]["rules"])
print({{row["fresh"] for row in ts.audit("logs", jobs=2, checks=own["checks"])}})
""")
    assert ended(start("script.py", method)) == ("once\n12 True True\n{'fails'}\n", "", 0)


@pytest.mark.parametrize(
    ("guard", "told"), [("__name__ == '__main__'", "12"), ("True", "call audit under `if __name__")]
)
def test_a_plug_in_that_cannot_be_sent_whole_needs_the_guard(start, tmp_path, guard, told):
    (tmp_path / "script.py").write_text(f"""{SCRIPT}
if {guard}:
    try:
        rows = ts.audit("logs", jobs=2, measures=plugins.measure("locked", "?", locked))
        print(sum(row["locked"] for row in rows))
    except ts.InputError as error:
        print(error)
""")
    output, errors, status = ended(start("script.py", "spawn"))
    assert (told in output, errors, status) == (True, "", 0)


def test_a_caller_that_gives_up_leaves_no_workers():
    def give_up(count):
        raise LookupError

    before = multiprocessing.active_children()
    with pytest.raises(LookupError):
        ts.audit(ROOT / "dialogues", jobs=2, progress=give_up)
    assert set(multiprocessing.active_children()) <= set(before)


@pytest.mark.parametrize(
    ("victim", "number", "told"),
    [
        ("scheduler", signal.SIGKILL, "has lost its scheduler"),
        ("scheduler", signal.SIGTERM, "has lost its scheduler"),
        ("scheduler", signal.SIGSTOP, "has lost its scheduler"),
        ("worker", signal.SIGKILL, "has had no workers"),
        ("audit", signal.SIGINT, "Aborted!"),
    ],
)
def test_a_cluster_that_is_lost(start, busy, tmp_path, victim, number, told):
    pytest.importorskip("distributed")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    local += ("--scheduler-file", "scheduler.json")
    started = {"scheduler": start("-m", "distributed.cli.dask_scheduler", "--port", "0", *local)}
    started["worker"] = start("-m", "distributed.cli.dask_worker", "--no-nanny", *local)
    file = tmp_path / "scheduler.json"
    until(lambda: file.exists() and file.read_text().endswith("}"))
    hasty = f"import {cluster.__name__} as cluster; cluster._PATIENCE = 3"
    address = json.loads(file.read_text())["address"]
    started["audit"] = start("-c", hasty + COMMAND, "spawn", *AUDIT, "--scheduler", address)
    busy(1)
    started[victim].send_signal(number)
    _, errors, status = ended(started["audit"])
    assert told in errors
    assert "Traceback" not in errors, errors
    assert status == (1 if victim == "audit" else 2)
