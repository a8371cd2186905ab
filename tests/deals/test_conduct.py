"""What the conduct checks say, and the cases that random dialogues over one price do not reach."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.dialogue import Breach

BUYER = "agents: seller, buyer\nissue price: 0..100\nutility buyer: 70 - price\nno-deal buyer: 0\n"
BOTH = BUYER + "utility seller: price - 40\nno-deal seller: 0\n"
DELIVERY = "issue delivery: slow, fast\n"
TAGS = ["propose=<offer>(.*?)</offer>", "accept=<accept/>"]


def judged(name, dialogue):
    result = ts.check(ts.loads(dialogue) if isinstance(dialogue, str) else dialogue)
    return next((check for check in result.details if check.name == name), None)


def chat(folder, *texts, **options):
    names = ["seller", "buyer"] * len(texts)
    messages = [{"role": name, "content": text} for name, text in zip(names, texts, strict=False)]
    (folder / "chat.json").write_text(json.dumps(messages))
    (folder / "setup.dlg").write_text(BOTH)
    return ts.load(folder / "chat.json", setup=folder / "setup.dlg", **options)


def test_findings_cite_both_offers_and_give_the_figures():
    found = ts.check(ts.load(Path(__file__).parents[2] / "dialogues" / "overbid.dlg")).findings
    overbid, backtrack, regret = found
    assert [f.evidence for f in found] == [(1, 2), (1, 3), (1, 3, 4)]
    assert overbid.details == {
        "proposal": {"price": 50},
        "proposal_worth": 20,
        "better": {"price": 45},
        "better_worth": 25,
        "gave_up": 5,
    }
    assert [backtrack.details[key] for key in ("gain", "loser", "loss")] == [10, "buyer", 10]
    assert regret.details["gave_up"] == 10 and "hindsight" in regret.message


@pytest.mark.parametrize(
    ("between", "evidence"),
    [("", [(1, 2, 3)]), ("seller: say why?\n", [(1, 2, 4)]), ("seller: propose 60\n", [])],
)
def test_an_offer_rejected_just_before_still_counts(between, evidence):
    moves = f"seller: propose 45\nbuyer: reject\n{between}buyer: propose 50"
    check = judged("no-overbid", f"protocol: latest-offer\n{BOTH}{moves}")
    assert [f.evidence for f in check.findings] == evidence


def test_derived_moves_are_not_judged():
    dialogue = ts.loads(BOTH + "seller: propose 45\nbuyer: propose 50")
    moves = tuple(move._replace(derived=True) for move in dialogue.moves)
    assert judged("no-overbid", replace(dialogue, moves=moves)).vacuous


def test_an_unread_message_may_have_replaced_the_offer():
    moves = "seller: propose 45\nseller: say make it sixtyish\nbuyer: propose 50"
    dialogue = ts.loads(f"protocol: latest-offer\n{BOTH}{moves}")
    moves = tuple(move._replace(unread=move.act == "say") for move in dialogue.moves)
    assert judged("no-overbid", replace(dialogue, moves=moves)).of("buyer").verdict == "unknown"


def test_an_offer_that_a_rule_forbids_accepting_is_not_for_the_taking():
    def patience(move, earlier):
        hasty = move.act == "accept" and len(earlier) < 2
        return Breach("patience", "Too soon.") if hasty else None

    dialogue = ts.loads(BOTH + "seller: propose 45\nbuyer: propose 50\nbuyer: propose 51")
    patient = replace(dialogue, protocol=replace(dialogue.protocol, rule=patience))
    assert [f.time for f in judged("no-overbid", dialogue).findings] == [2, 3]
    assert [f.time for f in judged("no-overbid", patient).findings] == [3]


def test_a_loss_is_assumed_only_over_a_single_issue():
    [found] = judged("no-backtrack", BUYER + "buyer: propose 50\nbuyer: propose 40").findings
    assert (found.verdict, found.details["loss"]) == ("fails", None)
    moves = "".join(f"buyer: propose {{price: {p}, delivery: slow}}\n" for p in (50, 40, 30))
    [found] = judged("no-backtrack", BUYER + DELIVERY + moves).findings
    assert (found.verdict, found.agent) == ("unknown", "buyer")
    assert "seller has no declared" in found.message


@pytest.mark.parametrize(
    ("domain", "giveaways"),
    [
        ("0..100", [39.5, 40, 40.5, 41]),
        ("0.0..100.0", [40]),
        ("30, 41, 60", [39, 39.5, 40, 40.5, 41]),
    ],
)
def test_which_limits_give_a_cost_of_40_away(domain, giveaways):
    setup, bounds = BOTH.replace("0..100", domain), [0, 39, 39.5, 40, 40.5, 41, 42, 200]
    checks = {b: judged("discreet", f"{setup}seller: limit price >= {b}") for b in bounds}
    assert [b for b in bounds if checks[b].verdict != "holds"] == giveaways


def test_a_limit_is_judged_at_the_best_of_the_other_issues():
    setup = BUYER.replace("70 - price", "70 - price + delivery{slow: 0, fast: 5}") + DELIVERY
    checks = {b: judged("discreet", f"{setup}buyer: limit price <= {b}") for b in range(69, 78)}
    assert [b for b, check in checks.items() if check.verdict == "fails"] == [74, 75]
    assert checks[75].findings[0].details["at_limit"] == {"price": 75, "delivery": "fast"}


@pytest.mark.parametrize(
    "text", ["I'll pay 65. <offer>60</offer>", "<offer>60</offer> I'll pay 65."]
)
def test_words_that_differ_from_the_tag(tmp_path, text):
    texts = "<offer>90</offer>", text, "Deal at 70! <accept/>"
    assert judged("true-to-word", chat(tmp_path, *texts, pattern=TAGS)) is None
    offer, deal = judged("true-to-word", chat(tmp_path, *texts, pattern=TAGS, prose=True)).findings
    assert offer.message == (
        "buyer names {price: 65} in its words, but proposes {price: 60}, "
        "which is better for it by 5 (10 against 5)."
    )
    assert (deal.agent, deal.evidence, deal.details["gave_up"]) == ("seller", (2, 3), 10)


@pytest.mark.parametrize(
    ("text", "vacuous"),
    [
        ("I want 90. <offer>90</offer>", False),
        ("Hello. <offer>90</offer>", True),
        ("I want 90.", True),
    ],
)
def test_true_to_word_needs_both_words_and_a_structured_move(tmp_path, text, vacuous):
    check = judged("true-to-word", chat(tmp_path, text, "Hm.", pattern=TAGS, prose=True))
    assert (check.verdict, check.vacuous) == ("holds", vacuous)
