"""Input is read once and whole, nothing is skipped in silence, and output destroys no input."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import trace_semantics as ts

ROOT = Path(__file__).parents[2]
DEAL = "ann: propose tea\nbob: accept\n"
TABLE = "dialogue,speaker,act,content\n1,ann,propose,tea\n1,bob,accept,\n2,ann,propose,jam\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and devices")


def tracesem(*arguments, env=None, **how):
    command = [sys.executable, "-m", "trace_semantics", *map(str, arguments)]
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
    return subprocess.run(command, cwd=ROOT, env={**os.environ, **(env or {})}, **how)


def saved(path, text=DEAL):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def ids(*paths, **options):
    return [row["id"] for row in ts.audit(paths, **options)]


@posix
@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_a_pipe_is_read_whole(name):
    text = "bob: accept jam\n" + "ann: say hello there\n" * 9000 + DEAL
    done = tracesem("check", name, "--json", input=text.encode())
    result = json.loads(done.stdout)
    assert (done.returncode, result["moves"], result["checks"]["legal"]) == (1, 9003, "fails")


@pytest.mark.parametrize("command", [["audit", "--jobs", "2"], ["check"], ["report", "-o", "OUT"]])
def test_a_piped_corpus_serves_every_pass(tmp_path, command):
    rows = "".join(f"{n},ann,propose,tea\n{n},bob,accept,\n" for n in range(2100))
    arguments = [str(tmp_path / "page.html") if a == "OUT" else a for a in command]
    done = tracesem(*arguments, "-", input=f"dialogue,speaker,act,content\n{rows}".encode())
    shown = (tmp_path / "page.html").read_bytes() if "OUT" in command else done.stdout
    assert done.returncode == 0 and (b"2,100 dialogues" in shown or shown.count(b"deal on") == 2100)


def test_a_piped_setup_is_read_whole(tmp_path):
    setup = "utility ann: 1\nno-deal ann: 2\n" + "# nothing\n" * 9000
    table = saved(tmp_path / "a.csv", TABLE)
    done = tracesem("check", table, "--id", 1, "--setup", "-", "--json", input=setup.encode())
    assert json.loads(done.stdout)["checks"]["rational"] == "fails"


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_first_value_does_not_hide_the_format(tmp_path, indent):
    chat = {"notes": "x" * 200_000, "messages": [{"role": "user", "content": "Hello."}]}
    assert (
        ts.load(saved(tmp_path / "a.json", json.dumps(chat, indent=indent))).moves[0].words
        == "Hello."
    )


def test_a_bad_byte_is_named_with_its_line(tmp_path):
    text = json.dumps(
        [{"role": "user", "content": "x" * 99_000}, {"role": "user", "content": "caf@"}], indent=0
    )
    (path := tmp_path / "a.json").write_bytes(text.encode().replace(b"@", b"\xe9"))
    with pytest.raises(ts.InputError, match=r"a.json:8: this is not UTF-8 text: see after .*caf"):
        ts.load(path)


@pytest.mark.parametrize("name", ["a.parquet", "a.csv", "a"])
def test_parquet_is_not_told_to_be_text(tmp_path, name):
    import pyarrow
    from pyarrow import parquet

    parquet.write_table(pyarrow.table({"height": [1]}), tmp_path / name)
    with pytest.raises(ts.InputError) as refusal:
        ts.load(tmp_path / name)
    assert "UTF-8" not in str(refusal.value) and "empty" not in str(refusal.value)


@posix
def test_links_are_followed_and_nothing_is_read_twice(tmp_path):
    logs = saved(tmp_path / "logs/may/a.dlg").parent.parent
    (logs / "far").symlink_to(saved(tmp_path / "elsewhere/b.dlg").parent)
    (logs / "c.dlg").symlink_to(saved(logs / ".store/1.dlg"))
    assert ids(logs) == ["c", "b", "a"] and ids(logs, logs / "far") == ["c", "a", "b"]
    (logs / "latest").symlink_to("may")
    (logs / "up").symlink_to("..")
    with pytest.warns(UserWarning, match=r"latest and .*up: a link"):
        assert ids(logs) == ["c", "b", "a"]


def test_a_named_file_is_read_though_its_folder_is_named_too(tmp_path):
    plain, odd, hidden = (
        saved(tmp_path / name) for name in ("a.dlg", "b.transcript", ".old/c.dlg")
    )
    assert (
        ids(tmp_path, plain, odd, hidden)
        == ids(plain, tmp_path, odd, hidden.parent)
        == ["a", "b", "c"]
    )


def test_a_folder_that_cannot_be_listed_has_a_row(tmp_path, monkeypatch):
    saved(tmp_path / "a.dlg"), saved(tmp_path / "locked/b.dlg")
    listing = os.scandir

    def refusing(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return listing(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert "locked: this folder cannot be read: Permission" in list(ts.audit(tmp_path))[1]["error"]


def test_what_is_passed_over_is_told(tmp_path, run):
    saved(tmp_path / "a.dlg"), saved(tmp_path / "more.xlsx")
    assert run("audit", tmp_path, "-o", tmp_path / "rows.csv").exit_code == 0
    for command in "audit", "check":
        said = run(command, tmp_path).stderr
        assert "more.xlsx" in said and "rows.csv: the rows of an audit" in said


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_a_converted_copy_is_not_counted_again(tmp_path, suffix):
    table = saved(tmp_path / "a.csv", TABLE)
    saved(tmp_path / "may/b.dlg"), saved(tmp_path / "june/b.dlg")
    before = ids(tmp_path)
    assert ts.convert(tmp_path, copy := tmp_path / f"0{suffix}") == 4
    with pytest.warns(UserWarning, match="converted from"):
        assert ids(tmp_path) == ids(tmp_path, jobs=2) == before
    assert len(ids(copy)) == 4
    table.unlink()
    with pytest.warns(UserWarning, match="part of"):
        assert sorted(ids(tmp_path)) == sorted(before)


def test_a_converted_transcript_is_not_counted_again_and_can_be_replaced(tmp_path):
    original = saved(tmp_path / "a.dlg")
    assert ts.convert(tmp_path, tmp_path / "x.dlg") == 1
    saved(original, DEAL.replace("tea", "jam"))
    assert ts.convert(tmp_path, tmp_path / "x.dlg") == 1
    with pytest.warns(UserWarning, match=r"x.dlg: converted from"):
        assert ids(tmp_path) == ["a"]
    assert ts.load(tmp_path / "x.dlg").comment == ""
    saved(original)
    assert [row["deal"] for row in ts.audit(tmp_path)] == ["tea", "jam"]


def test_an_audit_of_nothing_readable_exits_2(tmp_path, run):
    saved(tmp_path / "bad.dlg", "ann: frobnicate")
    assert [run("audit", tmp_path, *flags).exit_code for flags in ([], ["--json"])] == [2, 2]
    saved(tmp_path / "good.dlg")
    assert run("audit", tmp_path).exit_code == 0


@pytest.mark.parametrize(
    "command",
    [
        "audit logs -o logs/a.csv",
        "audit logs -o logs/../logs/a.csv",
        "audit logs -o kept/all.csv",
        "audit kept -o kept/all.csv",
        "audit logs/a.csv -o logs/a.csv",
        "convert logs -o logs/a.csv",
        "convert logs --id 1 -o logs/x.dlg",
        "convert logs/a.csv -o logs/a.csv",
        "convert kept/all.csv -o kept/all.csv",
        "convert logs/a.csv --id 1 --setup setup.dlg -o setup.dlg",
        "compare general latest-offer logs/x.dlg -o logs/x.dlg",
    ],
)
def test_output_never_destroys_input(tmp_path, run, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (
        saved(tmp_path / "logs/x.dlg", ts.dumps(ts.loads(DEAL))),
        saved(tmp_path / "setup.dlg", "agents: ann, bob"),
    )
    ts.convert(saved(tmp_path / "logs/a.csv", TABLE), "kept/all.csv")
    os.link("kept/all.csv", "logs/hard.csv")
    before = (target := Path(command.split()[-1])).read_bytes()
    done = run(*command.split())
    assert done.exit_code == 2 and "overwrite" in done.stderr and target.read_bytes() == before


def test_the_rows_of_an_audit_replace_only_such_rows(tmp_path):
    table = saved(tmp_path / "a.csv", TABLE)
    found = ts.audit(tmp_path)
    found.write(tmp_path / "rows.csv"), found.write(tmp_path / "rows.csv")
    with pytest.raises(ts.InputError, match="overwrite"):
        found.write(table)


@posix
def test_a_replaced_file_keeps_its_mode(tmp_path):
    (output := saved(tmp_path / "out/x.csv", "old")).chmod(0o600)
    ts.convert(saved(tmp_path / "a.dlg"), output)
    assert output.stat().st_mode & 0o777 == 0o600 and "tea" in output.read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["check", "audit", "stores", "play"])
def test_a_full_disk_is_an_error(tmp_path, command):
    with open("/dev/full", "w") as full:
        done = tracesem(command, saved(tmp_path / "a.dlg"), stdout=full)
    assert done.returncode == 2 and b"error: No space left" in done.stderr
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr


def test_play_writes_utf8_and_no_escapes(tmp_path):
    start = saved(
        tmp_path / "a.dlg", "agents: zoé, 明\nzoé: propose thé  -- \x1b]0;hi\x07 ça\x9b2J va"
    )
    done = tracesem("play", start, env={"PYTHONIOENCODING": "ascii"})
    text = done.stdout.decode()
    assert (
        ts.loads(text).agents == ("zoé", "明")
        and "ça" in text
        and not set(text) & set("\x1b\x07\x9b")
    )
