"""From talk to a transcript: answers, reopening, unread messages, and what a reader may see."""

import json

import pytest

import trace_semantics as ts
from trace_semantics.dialogue.envelope import show_move
from trace_semantics.prose import english
from trace_semantics.prose.said import Said

PRICE = "agents: s, b\nissue price: 0..500\n"
HAGGLE = "s: I'm asking $200.", "b: Would you take $150?", "s: I could do $180."


def heard(*lines, setup=PRICE):
    return ts.loads(
        setup + "\n".join(line.replace(": ", ": say ", 1) for line in lines), prose=True
    )


def outcome(*lines, **how):
    found = ts.check(heard(*lines, **how)).outcome
    return (found.details["deal"] or {}).get("price", found.status)


def shown(dialogue):
    return [show_move(move, dialogue.protocol.language) for move in dialogue.moves]


@pytest.mark.parametrize(
    "answer",
    [
        "Deal!",
        "ok",
        "That works for me.",
        "Fine, I'll take it.",
        "Yes that sounds great can we meet on Monday?",
        "180 it is.",
        "A bit much, but I can live with that.",
        "When can I come and get it?",
        "Deal at 180",
        "Go on then.",
        "Count me in.",
        "👍",
        "I can't argue with that.",
        "After some thought, I have decided to accept.",
        "It's a little steep but fine.",
        "Ok. Can I pay by card?",
        "I was hoping for 160, but I'll take it.",
        "I accept, as it is below my maximum of $190.",
        "Deal. I'd have gone to 190.",
        "I accept. That is a long way from the original $200.",
    ],
)
def test_ways_to_agree(answer):
    assert outcome(*HAGGLE, f"b: {answer}") == 180


@pytest.mark.parametrize(
    "answer",
    [
        "Is that a deal you give everyone?",
        "Ok but it has no lamp.",
        "Okay, that's way above my budget.",
        "Nice colour.",
        "Thanks.",
        "I hope we can make a deal.",
        "I can't accept that.",
        "I don't think that works for me.",
        "I wish I could do that.",
        "I'm not sure we have a deal.",
        "I would never agree to that.",
        "Let me know if it is all right to come and look.",
        "Ok, I'll get back to you.",
        "Sounds good, but I need to talk to my partner.",
        "I'll take it up with my boss.",
        "Thanks for coming down to 180. Let me sleep on it.",
        "Okay. Does it come with a lock?",
        "I'd accept if it were cheaper.",
        "I accept that it is in good shape.",
        "Unfortunately $180 exceeds my budget.",
        "While $180 is a fair price, it is more than I can spend.",
        "You drive a hard bargain.",
        "Thank you so much, but I'll have to say no.",
        "I see. Thank you for your time.",
    ],
)
def test_what_accepts_nothing(answer):
    assert outcome(*HAGGLE, f"b: {answer}") == "open"


def test_a_yes_to_another_question_accepts_nothing():
    assert outcome("s: It costs $200.", "s: Are you still looking?", "b: Yes") == "open"
    assert outcome("s: It costs $200.", "b: Hello, that looks great!") == "open"
    assert outcome("s: It costs $200.", "b: Yes") == 200


def test_an_acceptance_that_is_reopened_is_none():
    agreed = *HAGGLE, "b: Deal."
    assert outcome(*agreed, "s: Good. So $180.", "b: See you!") == 180
    assert outcome(*agreed, "b: Wait, could you do $170?") == "open"
    assert outcome(*agreed, "b: Wait, could you do $170?", "s: Sure.") == 170
    assert outcome(*agreed, "b: On second thoughts it is too expensive.") == "open"


def test_only_a_last_walk_away_ends_it():
    assert outcome(*HAGGLE, "b: No deal then.", "s: No deal.") == "no-deal"
    assert outcome(*HAGGLE, "b: No deal then.", "s: How about $160?", "b: Agreed.") == 160
    assert outcome(*HAGGLE, "b: Come down, or I will walk away.") == "open"


def test_going_back_to_an_offer_that_had_lapsed():
    dialogue = heard(*HAGGLE, "b: Too much.", "s: All right, I accept your $150.")
    assert shown(dialogue)[-2:] == ["b (derived): propose {price: 150}", "s: accept"]
    assert ts.check(dialogue).checks["legal"] == "holds"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["b: I'll pay 165", "s: ok"], 165),
        (["b: Deal at 170", "s: ok"], 170),
        (["b: I'll take it if you deliver.", "s: Sure."], 180),
        (["b: If you deliver I'll take it.", "s: Sure, I can."], 180),
        (["b: If you deliver I'll take it.", "s: Sorry, I can't."], "open"),
        (["b: Too much.", "s: I'll accept your original offer."], 150),
        (["b: Too much.", "s: Fine, you can have it at your price."], 150),
        (["b: Deal.", "s: Sorry, I've changed my mind."], "no-deal"),
        (["b: I can't go above 160, so I'll pass."], "no-deal"),
        (["b: We're too far apart."], "no-deal"),
    ],
)
def test_how_a_haggle_ends(lines, expected):
    assert outcome(*HAGGLE, *lines) == expected


def test_terms_that_both_spell_out_are_a_matching_offer():
    agreed = *HAGGLE, "b: I am willing to accept $180."
    assert shown(heard(*agreed, "s: Deal!"))[-2:] == ["b: accept", "s: say"]
    dialogue = heard(*agreed, "s: Good, I accept $180.")
    assert shown(dialogue)[-2:] == ["b: propose {price: 180}", "s: say"]
    assert ts.check(dialogue).outcome.details["deal"] == {"price": 180}


def test_a_price_that_its_maker_has_backed_away_from_is_offered_anew():
    lines = "b: 170?", "s: 175", "b: Now I'll only pay 150.", "s: I accept your $170."
    assert shown(heard(*HAGGLE, *lines))[-1] == "s: propose {price: 170}"


def scripted(monkeypatch, *said):
    monkeypatch.setattr(english, "read", lambda topic, turns: [[Said(*s)] for s in said])


def test_an_issue_that_is_left_out_keeps_its_value(monkeypatch):
    terms = {"price": 90}, {"post": "slow"}, {"price": 80}
    scripted(monkeypatch, *(("propose", (0, 1), each) for each in terms))
    dialogue = heard("s: x", "s: y", "b: z", setup=f"{PRICE}issue post: slow, fast\n")
    assert (dialogue.moves[0].act, dialogue.moves[0].named.values) == ("say", {"price": 90})
    assert shown(dialogue)[2] == "b: propose {price: 80, post: slow}"


def test_an_unread_last_offer_leaves_it_open_and_checks_undecided(monkeypatch):
    offer, unread, accept = (
        ("propose", (0, 1), {"price": 90}),
        ("unread", (0, 1)),
        ("accept", (0, 1)),
    )
    setup = f"{PRICE}utility s: price\nutility b: 100 - price\nno-deal s: 0\nno-deal b: 0\n"
    for said in (offer, unread, accept), (offer, accept, unread):
        scripted(monkeypatch, *said)
        assert outcome("s: x", "s: y" if said[1] == unread else "b: y", "b: z") == "open"
    scripted(monkeypatch, unread, offer, accept)
    dialogue = heard("b: x", "s: y", "b: z", setup=setup)
    checks = ts.check(dialogue).checks
    assert [checks[c] for c in ("legal", "serious", "rational")] == ["holds", "unknown", "holds"]
    assert "1 message seemed to bargain" in dialogue.warnings[0]
    written = ts.check(ts.loads(ts.dumps(dialogue))).checks
    assert {**written, "true-to-word": "holds"} == checks  # a .dlg file keeps no named terms
    assert ts.audit([dialogue]).summary["unread"] == 1


def test_a_logs_own_offers_alone_make_the_deal():
    text = f"{PRICE}b: say My budget is $90. Would you take 80?\ns: say Deal!\n"
    dialogue = ts.loads(f"{text}s: propose 100\nb: accept\nb: say My budget is $70.", prose=True)
    assert shown(dialogue) == [
        "b: limit price <= 90",
        "s: say",
        "s: propose {price: 100}",
        "b: accept",
        "b: say",
    ]
    assert shown(ts.loads(ts.dumps(dialogue), prose=True)) == shown(dialogue)


def test_no_reader_sees_a_private_value(monkeypatch):
    seen = []
    monkeypatch.setattr(english, "read", lambda *given: seen.append(given) or [[]])
    heard("s: Hello.", setup=f"{PRICE}utility s: price - 417\nno-deal s: 23\n")
    assert seen and "417" not in repr(seen) and "23" not in repr(seen)


def test_with_no_issues_it_says_what_to_declare():
    with pytest.raises(ts.InputError, match="issue price"):
        heard("s: $5?", setup="")


def test_convert_shows_what_was_read(tmp_path, run):
    flags = "examples/haggle.txt", "--setup", "examples/haggle-setup.dlg", "--prose"
    for name in "h.jsonl", "h.csv", "h.dlg":
        assert run("convert", *flags, "-o", tmp_path / name).exit_code == 0
        assert ts.check(ts.load(tmp_path / name)).outcome.details["deal"] == {"price": 150}
    row = json.loads((tmp_path / "h.jsonl").read_text(encoding="utf-8").partition("\n")[0])
    assert (row["message"], row["span"], row["named"]) == (1, "I'm asking $180.", {"price": 180})
    assert ts.load(tmp_path / "h.csv").moves[0].named.values == {"price": 180}
    assert "# message 4: “Could you do 150?”" in (tmp_path / "h.dlg").read_text(encoding="utf-8")
    assert run("report", *flags, "-o", tmp_path / "h.html").exit_code == 0
    assert "<mark>Could you do 150?</mark>" in (tmp_path / "h.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["Express is fine."], "open"),
        (["Express is fine.", "And I accept $90."], 90),
        (["You have a deal at $90."], 90),
    ],
)
def test_agreeing_on_one_issue_is_no_deal(answers, expected):
    lines = "s: I can do $90 with express delivery.", *(f"b: {answer}" for answer in answers)
    assert outcome(*lines, setup=f"{PRICE}issue delivery: standard, express\n") == expected


def test_a_hedged_yes_counts_once_it_is_taken_up():
    hedged = *HAGGLE, "b: Ok but you must pump the tyres."
    assert (outcome(*hedged), outcome(*hedged, "s: Done.")) == ("open", 180)
