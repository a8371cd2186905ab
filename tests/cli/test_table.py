"""The table of groups, on screen and in files."""

import csv
import json
import random
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import trace_semantics as ts
from trace_semantics.cli import main

SETUP = """agents: seller, buyer
issue price: 0..100
utility seller: price - 40
utility buyer: 60 - price
no-deal seller: 0
no-deal buyer: 0
"""
ODD = ["=1+1", r"[a]_b|\input{x} 5% & $", "<b>北</b>*"]


def corpus(folder, models, count=60):
    """The first model sells dear. One buyer in four walks away from a good offer."""
    rng = random.Random(0)
    with open(folder / "log.csv", "w", newline="", encoding="utf-8") as file:
        log = csv.writer(file)
        log.writerow(["dialogue", "speaker", "act", "price", "model"])
        for k in range(count):
            seller, buyer = models[k % len(models)], rng.choice(models)
            price = rng.randint(42, 52) + 14 * (seller == models[0])
            log.writerow([f"d{k}", "seller", "propose", price, seller])
            log.writerow([f"d{k}", "buyer", "withdraw" if k % 4 == 1 else "accept", "", buyer])
    (folder / "setup.dlg").write_text(SETUP)
    return [folder / "log.csv", "--setup", folder / "setup.dlg"]


def audit(*arguments, columns=100):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)], env={"COLUMNS": str(columns)})


@pytest.mark.parametrize("models", [2, 4, 7, 40])
@pytest.mark.parametrize("columns", [80, 120])
def test_one_table_fits_the_terminal(tmp_path, models, columns):
    log = corpus(tmp_path, [f"some-long-model-{k}" for k in range(models)])
    lines = audit(*log, "--by", "model", "--by", "role", columns=columns).stdout.splitlines()
    assert max(map(len, lines)) <= columns and len(lines) < 110
    assert "do they differ?" in lines and "legend" in lines


def test_screen_json_and_files_agree(tmp_path):
    log = [*corpus(tmp_path, ODD), "--by", "model"]
    split = json.loads(audit(*log, "--json", "--table", tmp_path / "t.csv").stdout)["by"]
    with open(tmp_path / "t.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["model"] for row in rows] == [ODD[2], "'=1+1", ODD[1]]
    for row, group in zip(rows, split["groups"], strict=True):
        assert float(row["surplus_low"]) == group["means"]["surplus"]["low"]
        assert float(row["deal"]) == group["outcomes"]["deal"]["rate"]
        assert float(row["surplus_p"]) == split["tests"]["surplus"]["p"]
    assert split["tests"]["surplus"]["differ"]
    screen = audit(*log, "--table", tmp_path / "t.md").stdout
    text = (tmp_path / "t.md").read_text(encoding="utf-8")
    assert all("differ on" in each and "Welch's" in each for each in (screen, text))
    assert r"| \[a\]\_b\|\\input{x} 5% \& \$ |" in text and "<b>" not in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles_and_fits(tmp_path):
    log, _, setup = corpus(tmp_path, ODD)
    ts.write_table(ts.audit(log, setup=setup, by=["model", "role"]), tmp_path / "t.tex")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx}"
        r"\begin{document}\input{t}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Overfull" not in (tmp_path / "paper.log").read_text(errors="replace")


def test_a_table_spares_inputs_and_is_not_read_back(tmp_path):
    log, *setup = corpus(tmp_path, "ab", 8)
    before, table = log.read_bytes(), tmp_path / "t.csv"
    for refused in [log], [tmp_path / "t.pdf"], [table, "-o", table]:
        assert audit(tmp_path, *setup, "--table", *refused).exit_code == 2
    with pytest.raises(ts.InputError, match="overwrite"):
        ts.write_table(ts.audit(log, setup=setup[1]), log)
    assert log.read_bytes() == before
    for by in (), ("--by", "model"), ():
        assert audit(tmp_path, *setup, *by, "--table", table).stdout.startswith("8 dialogues; ")
    assert len(table.read_text().splitlines()) == 2


def test_the_screen_keeps_places_for_bad_deals(tmp_path):
    log = corpus(tmp_path, "abc")
    ranked = [entry["id"] for entry in json.loads(audit(*log, "--json").stdout)["worst"]]
    assert all(int(id[1:]) % 4 == 1 for id in ranked)
    listed = audit(*log).stdout.partition("worst dialogues")[2].splitlines()[1:11]
    assert [line.split()[0] for line in listed[:5]] == ranked[:5]
    assert [line.split()[3] for line in listed] == ["no-deal"] * 5 + ["deal"] * 5


@pytest.mark.parametrize(
    ("flags", "heavy"), [(["--per", "agent"], []), (["--by", "role"], ["scipy"])]
)
def test_only_a_test_imports_scipy(tmp_path, flags, heavy):
    script = (
        "import sys; from trace_semantics.cli import main; main(standalone_mode=False);"
        "print(sorted({'scipy', 'matplotlib'} & set(sys.modules)))"
    )
    arguments = [*corpus(tmp_path, "ab", 8), *flags, "--table", tmp_path / "t.tex"]
    run = subprocess.run([sys.executable, "-c", script, "audit", *arguments], capture_output=True)
    assert run.stdout.splitlines()[-1].decode() == str(heavy)
