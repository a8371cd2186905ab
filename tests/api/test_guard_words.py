"""Words beside calls and tags, limits in words, and what an unread message leaves in doubt."""

import json
import pickle
import random
from itertools import product

import pytest

import trace_semantics as ts
from tests.helpers import checks
from trace_semantics import Monitor
from trace_semantics.guard.run import Run

BIKE = "agents: seller, buyer\nissue price: 0..200\nutility buyer: 70 - price\nno-deal buyer: 0\n"
TAGS = {"propose": "<offer>(.*?)</offer>", "accept": "<accept/>"}
UNREAD = "Make it $40 or $50."
TRUE = [
    "I am willing to pay up to $60.",
    "I can go up to 60.",
    "My budget is $60.",
    "I can pay 60 at most.",
    "I was hoping for $45.",
    "I could have paid $60 last year.",
    "I can do around $55.",
    "Let's split the difference.",
    "I offer $50. If you deliver I can pay $55.",
    "I appreciate your willingness to pay up to $60. Would you agree to $50?",
]
FALSE = [
    "I'll pay 45.",
    "$45.",
    "How about 45?",
    "$50 is too high. I offer $45.",
    "It cost you $50, so I propose paying you $45.",
    "My budget is $60, but I offer $45.",
]


def after(*said, protocol="latest-offer", setup=BIKE, **options):
    guard = Monitor(setup, agent="buyer", protocol=protocol, pattern=TAGS, **options)
    for n, message in enumerate(said):
        guard.hear(("seller", "buyer")[n % 2], message)
    return guard


@pytest.mark.parametrize("words", TRUE + FALSE)
def test_only_plain_words_are_held_against_an_offer(words):
    found = after("<offer>90</offer>").would_say("buyer", f"{words} <offer>50</offer>")
    assert ("true-to-word" in checks(found)) == (words in FALSE)


def test_live_is_batch_where_words_come_with_tags(tmp_path):
    (setup := tmp_path / "setup.dlg").write_text(BIKE)
    rng, failures = random.Random(0), 0
    for _ in range(60):
        tags = [f"<offer>{rng.choice((45, 50, 60, 90))}</offer>" for _ in range(4)] + ["<accept/>"]
        words = rng.choices([*TRUE, *FALSE, "", "Deal at $60.", "I'll pay"], k=5)
        said = [" ".join(rng.sample(pair, 2)) for pair in zip(words, tags, strict=True)]
        chat = [{"name": ("seller", "buyer")[n % 2], "content": t} for n, t in enumerate(said)]
        (path := tmp_path / "chat.json").write_text(json.dumps(chat))
        whole = ts.load(path, setup=setup, prose=True, protocol="latest-offer", pattern=TAGS)
        both = whole, after(*said).transcript
        batch, live = ([(m.act, m.content, m.named, type(m.named)) for m in t.moves] for t in both)
        assert live == batch, said
        batch, live = map(ts.check, both)
        assert (live.checks, live.vacuous) == (batch.checks, batch.vacuous)
        failures += live.checks["true-to-word"] == "fails"
    assert failures


@pytest.mark.parametrize(
    ("ask", "draft"),
    [
        *product(
            ("Hello.", "I want $20.", "I want $45.", "I want $90."),
            (
                "My budget is 70, but I'll pay 40",
                "I offer 40; my limit is 70",
                "I can't go above 70. How about 40?",
            ),
        )
    ],
)
def test_a_limit_is_heard_whatever_was_asked(ask, draft):
    guard = after(ask)
    assert "discreet" in checks(guard.hear("buyer", draft))
    assert guard.transcript.moves[-1].content.values == {"price": 40}


def test_a_limit_beyond_the_ask_is_no_offer_and_on_no_other_issue():
    for setup in BIKE, BIKE + "issue days: 1..30\n":
        guard = after("I want $45.", setup=setup)
        guard.hear("buyer", "My budget is 70")
        assert [str(move.content) for move in guard.transcript.moves[1:]] == ["price <= 70"]


def test_a_far_figure_is_not_passed_over():
    guard = after("I want $45.", "I'll pay 30", "How about 900?")
    assert "rational" in checks(guard.would_say("buyer", "Deal."))
    assert "serious" in checks(after("I want $45.").would_say("buyer", "I'll pay 5"), "unknown")


@pytest.mark.parametrize("protocol", ["general", "latest-offer"])
def test_their_unread_message_leaves_our_conduct_in_doubt(protocol):
    guard = after(UNREAD, protocol=protocol)
    assert "no-overbid" in checks(guard.hear("buyer", "I'll pay $60."), "unknown")
    assert "no-regret" in checks(guard.hear("seller", "Deal."), "unknown")
    verdicts = ts.check(guard.transcript, agent="buyer").checks
    assert (verdicts["no-overbid"], verdicts["no-regret"]) == ("unknown", "unknown")
    assert verdicts["no-backtrack"] == "holds"


def test_pushed_words_are_read_on_request(tmp_path):
    (path := tmp_path / "bike.dlg").write_text(BIKE)
    for setup in path, str(path), BIKE:
        guard = after(setup=setup, prose=True)
        assert guard.transcript.warnings == ()
        guard.push("seller", "say", words="I want $45.")
        found = guard.push("buyer", "propose", {"price": 65}, words="I'll pay $40.")
        assert checks(found) == {"no-overbid", "true-to-word"}
        assert guard.transcript.moves[-1].words == "I'll pay $40."


@pytest.mark.parametrize("protocol", ["general", "monotonic", "alternating"])
def test_a_draft_with_a_limit_is_judged_as_it_would_be_heard(protocol):
    rng = random.Random(0)
    for _ in range(10):
        guard = after(protocol=protocol)
        for n in range(8):
            limit, offer = rng.choices((30, 40, 50, 70, 80), k=2)
            said = ("seller", "buyer")[n % 2], f"My budget is ${limit}. <offer>{offer}</offer>"
            twin = pickle.loads(pickle.dumps(guard))
            assert guard.would_say(*said) == twin.hear(*said) == guard.hear(*said)


def test_a_limit_and_an_offer_need_no_replay(monkeypatch):
    guard = after("I want $90.", "I'll pay $30.", "I want $80.")
    monkeypatch.delattr(Run, "again")
    assert checks(guard.would_say("buyer", "My budget is 70, but I'll pay 40")) == {"discreet"}
