"""A person's game: through a monitor, a pipe and a terminal."""

import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import trace_semantics as ts
from trace_semantics.cli import main
from trace_semantics.guard.lines import is_form

ROOT = Path(__file__).parent.parent
SALE = """protocol: {}
agents: seller, buyer
issue price: 0..{}
utility seller: price
utility buyer: 1000 - price
no-deal seller: 41.25
no-deal buyer: 930
"""
HAGGLE = SALE.format("alternating", 100)
ONE_OF_EACH = {ts.load(file).protocol.name: file for file in sorted(ROOT.glob("dialogues/*.dlg"))}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sit(text, player, typed, *flags):
    Path("game.dlg").write_text(text)
    return CliRunner().invoke(main, ["play", "game.dlg", "--as", player, *flags], input=typed)


def saved(name="game-played.dlg"):
    return [(move.speaker, move.act) for move in ts.load(name).moves]


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_listed_moves_are_legal_and_undo_restores_the_game(name):
    whole, chance = ts.load(ONE_OF_EACH[name]), Random(0)
    start = replace(whole, moves=whole.moves[:1])
    monitor, made = ts.Monitor(start), 0
    while made < 3 and (lines := [line for line in monitor.moves() if not is_form(line)]):
        monitor.play(chance.choice(lines))
        made += 1
    again = ts.replay(ts.loads(ts.dumps(monitor.transcript)))
    assert made
    assert all(breach.blames for step in again.steps[:-1] for breach in step.breaches)
    assert [len(monitor.undo()) for _ in range(made + 1)] == [1] * made + [0]
    assert monitor.transcript == start


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_protocol_can_be_played_through_a_pipe(name):
    whole = ts.load(ONE_OF_EACH[name])
    text = ts.dumps(replace(whole, moves=whole.moves[:1]))
    done = sit(text, whole.agents[1], "help\nstores\n{{\nmore\n1\nhistory\n")
    assert done.exit_code == 0, done.output
    assert len(saved()) > 1


def test_what_was_only_heard_has_answers_and_a_form_for_offers():
    heard = "protocol: agree-to-disagree\nobserved: yes\nagents: x, y, z\n"
    monitor = ts.Monitor(heard + "x -> y: offer safe:t\ny -> x: offer safe:f", agent="y")
    offers = ["y -> x: offer …", "y -> z: offer …"]
    assert monitor.moves() == ["y -> x: grant safe:t", "y -> x: deny safe:t", *offers]
    monitor.play("-> x deny safe:t")
    assert monitor.moves() == ["y -> x: grant safe:t", "y -> x: disagree safe", *offers]
    assert monitor.acts() == ["offer", "grant", "disagree", "say"]


def test_a_move_after_an_unfinished_turn_is_legal_and_the_turn_is_blamed():
    monitor = ts.Monitor("protocol: ppd\nagents: a, b\nassertions b: p, q\na: why p")
    assert {"a: why q", "b: retract p"} <= set(monitor.moves())
    assert "retract" in monitor.acts("b")
    with pytest.raises(ts.InputError, match="illegal: Only assertions can be challenged"):
        monitor.play("b: why r")
    found = monitor.play("b: retract p")
    assert [(f.rule, f.agent, f.time) for f in found if f.check == "legal"] == [("opening", "a", 1)]


def test_a_lawful_transcript_can_be_typed_line_by_line():
    for name in ("detour", "paul-and-olga", "street-party", "cellar"):
        whole = ts.load(ROOT / "dialogues" / f"{name}.dlg")
        monitor = ts.Monitor(ts.dumps(replace(whole, moves=())))
        for move in whole.moves:
            monitor.play(whole.lines[move.line - 1])
        assert monitor.outcome == ts.replay(whole).outcome


@pytest.mark.parametrize("line", ["why p", "[1] why p", "[1]: why p", " olga [1]: why p -- Why?"])
def test_the_speaker_may_be_left_out(line):
    monitor = ts.Monitor("protocol: persuasion\nagents: paul, olga\npaul: claim p", agent="olga")
    monitor.play(line)
    assert monitor.transcript.moves[-1][:3] == (2, "olga", "why")


@pytest.mark.parametrize("line", ["accept", "sellr: withdraw", "propose {", "", "a\nb", "begin x"])
def test_a_refused_line_changes_nothing(line):
    monitor = ts.Monitor(HAGGLE, agent="seller")
    before = monitor.transcript
    with pytest.raises(ts.InputError):
        monitor.play(line)
    assert monitor.transcript == before


def test_undoing_a_begin_restores_the_protocol():
    monitor = ts.Monitor(HAGGLE, agent="seller")
    monitor.play("begin discussion")
    assert "seller: resume" in monitor.moves()
    with pytest.raises(ts.InputError, match="cannot play"):
        monitor.reply()
    monitor.undo()
    assert monitor.transcript == ts.loads(HAGGLE)


@pytest.mark.parametrize("protocol", ["general", "latest-offer", "alternating", "zeuthen"])
@pytest.mark.parametrize("top", [100, 900, "100.0"])
def test_the_negotiator_concedes_but_never_below_no_deal(protocol, top):
    monitor = ts.Monitor(SALE.format(protocol, top), agent="buyer")
    monitor.reply()
    for price in range(10, 62, 4):
        if monitor.outcome.status == "open":
            monitor.play(f"propose {{price: {price}}}")
            assert monitor.reply()
    asked = [m.content["price"] for m in monitor.transcript.moves[::2] if m.act == "propose"]
    assert asked == sorted(asked, reverse=True)
    assert asked[0] > asked[-1] > 41.25
    assert monitor.outcome.details["deal"]["price"] > 41.25


@pytest.mark.parametrize("protocol", ["dutch", "english", "bids"])
@pytest.mark.parametrize("player", ["seller", "buyer"])
def test_the_program_takes_part_in_auctions(protocol, player):
    text = SALE.format(protocol, 100).replace("seller, buyer", "seller, buyer, rival")
    text += "utility rival: 1000 - price\nno-deal rival: 920\n"
    opening = {"dutch": 75, "english": 50, "bids": 50}[protocol]
    prices = (opening, 75) if protocol == "english" else (opening,)
    typed = (
        "".join(f"propose {{price: {p}}}\n" for p in prices if player == "seller") + "pass\n" * 8
    )
    sit(text, player, typed)
    result = ts.check(ts.load("game-played.dlg"))
    assert result.checks["legal"] == "holds"
    assert 41 < result.outcome.details["deal"]["price"] <= 80


def test_undo_goes_back_to_the_persons_turn_and_replies_are_seeded():
    done = sit(HAGGLE, "buyer", "propose {price: 9}\nundo\nundo\npropose {price: 9}\n")
    assert saved() == [("seller", "propose"), ("buyer", "propose"), ("seller", "propose")]
    assert len({line for line in done.output.split("\n") if line.startswith("t=3")}) == 1
    assert "no move to take back" in done.output


def test_the_end_is_told_and_can_be_undone():
    done = sit(HAGGLE, "buyer", "accept\nundo\nwithdraw\n")
    assert "The game is over: deal on {price: 100}" in done.output
    assert "fails    rational" in done.output
    assert saved()[-1] == ("buyer", "withdraw")


def test_the_others_secrets_are_kept():
    done = sit(HAGGLE, "buyer", "stores\nseller: withdraw\npropose {price: 9}\naccept\nstores\n")
    assert "41.25" not in done.output
    assert done.output.count("  private\n") == 2
    assert "the program plays seller" in done.output
    assert (
        "no-backtrack" not in sit(HAGGLE, "buyer", "propose {price: 9}\npropose {price: 2}").output
    )
    beliefs = "protocol: discussion\nagents: a, b\nbelieves a: mine\nbelieves b: hidden\n"
    output = sit(beliefs, "a", "claim p\nbegin discussion\nstores\n").output
    assert "People play both sides" in output
    assert "mine" in output
    assert "hidden" not in output


def test_a_command_yields_to_an_act_or_an_agent():
    rules = (ROOT / "trace_semantics/deliberation/norms").rglob("kok.protocol")
    Path("mine.protocol").write_text(next(rules).read_text().replace("inform", "quit"))
    text = 'protocol: "mine.protocol"\nagents: undo, help\nactions: a\nsentences: s\n'
    typed = "undo: propose a\nquit\nquit s\n/quit\nsay late\n"
    done = sit(text, "undo", typed, "-o", "new/game.dlg")
    assert done.exit_code == 0, done.output
    assert [act for who, act in saved("new/game.dlg") if who == "undo"] == ["propose", "quit"]
    assert "/quit" in done.output


def test_words_cannot_drive_the_terminal():
    done = sit(HAGGLE, "buyer", b"say \x1b]0;x\x07 \xff\nhistory\n\x1b[2J\nundo\n")
    assert done.exit_code == 0
    assert not {"\x1b", "\x07"} & set(done.output)


def test_no_file_is_overwritten():
    assert sit(HAGGLE, "buyer", "accept\n", "-o", "game.dlg").exit_code == 2
    assert Path("game.dlg").read_text() == HAGGLE
    sit(HAGGLE, "buyer", "accept\n")
    assert "game-played-2.dlg" in sit(HAGGLE, "buyer", "").output
    assert (len(saved()), len(saved("game-played-2.dlg"))) == (2, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("stop", ["Ctrl-C", "SIGTERM"])
def test_a_game_at_a_terminal_is_saved_when_it_is_stopped(stop):
    Path("game.dlg").write_text(HAGGLE)
    ours, theirs = os.openpty()
    start = (
        "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
        "from trace_semantics.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "play", "game.dlg", "--as", "buyer"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, **streams, env=env, start_new_session=True) as child:
        os.close(theirs)

        def wait_for(text):
            seen = b""
            while text not in seen:
                seen += os.read(ours, 4096)

        wait_for(b"buyer> ")
        os.write(ours, b"propose {price: 9}\n")
        wait_for(b"buyer> ")
        os.write(ours, b"\x03") if stop == "Ctrl-C" else child.send_signal(signal.SIGTERM)
        wait_for(b"Wrote 3 moves")
    os.close(ours)
    assert child.returncode == (130 if stop == "Ctrl-C" else 143)
    assert len(saved()) == 3


def test_a_monitor_shows_itself():
    monitor = ts.Monitor(HAGGLE, agent="buyer")
    monitor.reply()
    monitor.play("say <b>")
    page = monitor._repr_html_()
    assert "<img" in page
    assert "buyer: propose {price: 0}" in page
    assert "&lt;b&gt;" in page
