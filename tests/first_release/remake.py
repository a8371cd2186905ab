"""Let the first release save its files again, and record what it says about them.

Run `python -m tests.first_release.remake` in a checkout with its history. The files are the
release's own examples, with their names changed to words that have since become keywords.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

HERE = Path(__file__).parent
SAVED, RESULTS = HERE / "saved", HERE / "results.jsonl"
KEYWORDS = (
    *("item", "words", "limit", "given", "begin", "resume", "observed", "embeds", "support"),
    *("attack", "unread", "outvoted", "discreet", "truthful", "rank", "claim", "since", "tell"),
)
EXAMPLES = (
    *("bluff", "silent-better", "council", "supply-contract", "concession", "dutch-auction"),
    *("english-auction", "out-of-order", "time-out", "car-insurance", "paul-and-olga"),
    *("paul-and-olga-ppd", "paul-and-olga-pwa", "paul-and-olga-2005", "street-party"),
    *("retreat-persuasion", "retreat-deliberation", "field-hospital", "water-supply"),
    *("team-outing", "delivery-plan", "road-repair", "counter-proposal"),
)
OWN_PROTOCOL = """\
format: 1
locution begin(action): proposes
locution attack(action): asks
locution given(sentence): supports
locution support(action): accepts
locution resume(action): withdraws
norm embeds: anyone may begin when not live
norm item: X may attack or support A when live A and not live A by X
norm limit: X may given or resume when live by X
norm words: X must given or resume when done attack A and live A by X
norm observed: anyone must not speak when done support
"""
OWN = {
    "own": 'protocol: "own.protocol"\nitem: begin limit\nwords: attack limit\n'
    "item: given observed\nwords: support limit\n",
    "fields": "protocol: alternating\nagents: begin, resume\n"
    + "".join(f"field {word}: {n}\nfield begin.{word}: x{n}\n" for n, word in enumerate(KEYWORDS))
    + "begin: propose limit\nresume: propose given\nbegin: accept\n",
}


def observe(main, command, scratch):
    """The exit status of a command, with its JSON or the rows that it writes."""
    words = command.split()
    if "-o" in words:
        words[-1] = str(rows := scratch / words[-1])
    done = CliRunner().invoke(main, words, catch_exceptions=False)
    seen = {"command": command, "status": done.exit_code}
    if "--json" in words:
        seen["json"] = list(_documents(done.stdout))
    if "-o" in words:
        with rows.open(encoding="utf-8-sig", newline="") as file:
            read = csv.DictReader(file) if rows.suffix == ".csv" else map(json.loads, file)
            seen["rows"] = list(read)
    return seen


def _documents(text):
    while text := text.lstrip():
        document, end = json.JSONDecoder().raw_decode(text)
        yield document
        text = text[end:]


def renamed(ts, text, keywords):
    """Give each name the next keyword. A word is a name if changing it changes no verdict."""

    def verdicts(text):
        try:
            return ts.check(ts.loads(text)).checks
        except ts.InputError:
            return None

    text, word = re.sub(r"(?m)#.*| +-- .*", "", text), r"(?<![\w-])[a-zA-Z][\w-]*"
    before = verdicts(text)
    for name in dict.fromkeys(re.findall(word, text)):
        keyword = next(keywords)
        if name == "so_what":  # it is what makes an argument an undercutter
            continue
        changed = re.sub(rf"(?<![\w-]){name}(?![\w-])", keyword, text)
        if keyword not in re.findall(word, text) and verdicts(changed) == before:
            text = changed
    return text


def commands():
    transcripts = sorted(path.name for path in SAVED.glob("*.dlg"))
    for name in transcripts:
        yield from (f"check {name} --json", f"check {name} --require all", f"stores {name} --json")
    for name in ("tables/all.csv", "tables/all.tsv", "tables/all.jsonl"):
        yield from (f"audit {name} --json", f"check {name} --require all")
        yield f"audit {name} -o rows.jsonl"
    yield "audit fields.dlg council.dlg supply-contract.dlg --per agent -o rows.csv"
    yield "audit fields.dlg --by unread --by item --json"
    yield "check water-supply.dlg --protocol patient.protocol --json"


def remake(scratch):
    from benchmarks.release import COMMIT, first_release

    def released(name):
        command = ["git", "show", f"{COMMIT}:dialogues/{name}"]
        return subprocess.check_output(command, cwd=HERE, encoding="utf-8")

    sys.path.insert(0, first_release(scratch)[-1])
    import trace_semantics as ts
    from trace_semantics.cli import main

    assert Path(ts.__file__).is_relative_to(scratch), "today's package was imported first"
    shutil.rmtree(SAVED, ignore_errors=True)
    (SAVED / "tables").mkdir(parents=True)
    with chdir(SAVED):
        Path("own.protocol").write_text(OWN_PROTOCOL, "utf-8")
        Path("patient.protocol").write_text(released("patient.protocol"), "utf-8")
        keywords = cycle(KEYWORDS)
        texts = {name: renamed(ts, released(f"{name}.dlg"), keywords) for name in EXAMPLES} | OWN
        for name, text in texts.items():
            Path(f"{name}.dlg").write_text(ts.dumps(ts.loads(text)), "utf-8")
        for kind in ("csv", "tsv", "jsonl"):
            words = ["convert", *(f"{name}.dlg" for name in texts), "-o", f"tables/all.{kind}"]
            assert CliRunner().invoke(main, words).exit_code == 0
        seen = [observe(main, command, scratch) for command in commands()]
    lines = (json.dumps(one, ensure_ascii=False, separators=(",", ":")) + "\n" for one in seen)
    RESULTS.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        remake(Path(folder))
