"""A small log in each format: its files, with the one to read first, as text or as JSON values."""

import csv
import json

from tests.conftest import ROOT
from tests.formats import (
    test_casino,
    test_chat,
    test_craigslist,
    test_deal_or_no_deal,
    test_geniusweb,
    test_negmas,
)
from tests.formats import test_chat_shapes as shapes
from tests.formats.test_llm_deliberation import DEAL, NAMES, ROLES, SLOTS
from tests.formats.test_negotiation_arena import SALE, trade, wrap

EXAMPLES = {path.name: path.read_text("utf-8") for path in (ROOT / "examples").glob("*.*")}
SALES, SETUP = EXAMPLES["sales.csv"], {"setup.dlg": EXAMPLES["sales-setup.dlg"]}
TALK = """time,speaker,act,content,listener,target,derived,comment
2024-01-02T10:00:00,ann,propose,price=5; van=big,,,no,first
2024-01-02T10:00:01,bob,propose,"{""price"": 6, ""van"": ""big""}",,,,
2024-01-02T10:00:02,ann,accept,,,,yes,
"""
DECLARATIONS = "protocol: prakken-2005\nagents: P, O\nfield x: 1"
CONVERTED = [
    {"speaker": "P", "act": "claim", "content": "r", "tracesem": 1, "declarations": DECLARATIONS},
    {"speaker": "O", "act": "why", "content": "r", "target": 1, "text": "Why?", "derived": True},
]


def turn(n, answer, offered):
    public = {"message": "Well?", "player answer": answer, "newly proposed trade": offered}
    return {"current_iteration": n + 1, "turn": n, "player_public_info_dict": public}


def arena(goals):
    settings = {
        "player_goals": [wrap("goal", goal) for goal in goals],
        "player_initial_resources": [wrap("resource", {"X": 1}), wrap("resource", {"ZUP": 90})],
    }
    states = [
        {"current_iteration": "START", "settings": settings},
        turn(0, "PROPOSAL", trade({"X": 1}, {"ZUP": 50})),
        turn(1, "ACCEPT", "NONE"),
        {"current_iteration": "END"},
    ]
    return {"players": [{"model": "big"}, {"model": "small"}], "game_state": states}


SESSION = {
    "actions": [test_geniusweb.action("Offer", "a"), test_geniusweb.action("Accept", "b")],
    "connections": ["a", "b"],
    "partyprofiles": {
        name: {"party": {"partyref": "pythonpath:my.Tough"}, "profile": f"file:{name}.json"}
        for name in "ab"
    },
}
ROUNDS = [{"agent": name, "public_answer": DEAL} for name in ["Builder", *SLOTS, "Builder"]]
ISSUES = [
    {"name": "n", "type": "ContiguousIssue", "values": [0, 4]},
    {"name": "k", "type": "CategoricalIssue", "values": ["x", "y"]},
]


def ufun(slope, bias, x, y):
    values = [
        {"type": "AffineFun", "slope": slope, "bias": bias},
        {"type": "TableFun", "mapping": {"x": x, "y": y}},
    ]
    kind = "LinearAdditiveUtilityFunction"
    return {"type": kind, "reserved_value": 0.1, "weights": [1, 1], "values": values}


STORY = {"setup.dlg": shapes.OPTIONS["setup"].read_text("utf-8")}
SHAPES = {path.stem: json.loads(path.read_bytes()) for path in sorted(shapes.CHATS.glob("*.json"))}
SHAPES |= {name: form for name, form in shapes.FORMS.items() if not isinstance(form, str)}
SAMPLE = {"id": 1, "epoch": 1, "messages": shapes.PLAIN, "scores": {"fair": {"value": "C"}}}
INSPECT = {"header.json": {"eval": {"task": "sale", "model": "m"}}, "samples/1.json": SAMPLE}
SAID = [{"dialogue": "a", "turn": n + 1, **message} for n, message in enumerate(shapes.PLAIN)]
ROWS = [row.values() for row in SAID]
BIDS = [
    {"speaker": "user", "act": "propose", "price": 90.0, "content": None},
    {"speaker": "assistant", "act": "accept", "price": None, "content": None},
]
TYPED = """Selling a bike
[10:02] User: I want <offer>$90</offer>.
Note: I can meet at 5:30.
**Assistant:** <think>Too dear.</think> <offer>60,00 EUR</offer>
- user (laughing): <offer>USD 0.085k</offer>
assistant: <accept/>
"""
PROSE = {
    "price": (EXAMPLES["haggle-setup.dlg"], EXAMPLES["haggle.txt"]),
    "items": (
        "agents: ann, bob\nitem water: 3\nitem food: 3\nwords water: drinks\n",
        "ann: Water matters most to me, and food least.\nbob: I need two drinks and all the food.\n"
        "ann: No way. How about I take 2 water, and you get the rest?\nbob: Deal!\n",
    ),
    "choices": (
        "agents: ann, bob\nissue rent: 500..900\nissue start: june, july\nissue days: 1..30\n",
        "ann: I offer $700 a month from June, for 10 days.\nbob: I prefer July to June. "
        "I can't go above 750. Say 0.6k for both, or 650 and July?\nann: Agreed.\n",
    ),
}
"""A setup, and talk about it."""

LOGS = {
    "csv": {"log.csv": SALES, **SETUP},
    "csv-contents": {"log.csv": TALK},
    "tsv": {"log.tsv": "\n".join(map("\t".join, csv.reader(SALES.splitlines()))), **SETUP},
    "jsonl": {"log.jsonl": list(csv.DictReader(SALES.splitlines()))[:4], **SETUP},
    "jsonl-converted": {"log.jsonl": CONVERTED},
    "chat": {"log.json": test_chat.CHAT},
    "chat-lines": {"log.jsonl": [test_chat.CHAT, test_chat.MESSAGES]},
    "casino": {"log.json": [test_casino.record(7)]},
    "negotiation-arena": {"game_state.json": arena(SALE)},
    "llm-deliberation": {
        "history.json": {"slot_assignment": SLOTS, "rounds": ROUNDS},
        "config.txt": "".join(
            f"{name},f{n % 2},{ROLES[n]},cooperative,model\n" for n, name in enumerate(NAMES)
        ),
        "scores_files/f0.txt": "0, 20\n10, 5, 0\n30\n",
        "scores_files/f1.txt": "5, 25\n10, 0, 5\n20\n",
    },
    "geniusweb": {
        "run.json": {"SAOPState": SESSION},
        "a.json": test_geniusweb.profile(0, 1, reservationBid={"issuevalues": {"van": "small"}}),
        "b.json": test_geniusweb.profile(1, 0),
    },
    "negmas": {  # JSON is YAML
        "trace.csv": test_negmas.TRACE,
        "config.yaml": {"negotiator_ids": ["a", "b"], "negotiator_names": ["zoe", "al"]},
        "outcome_stats.yaml": {"agreement": [1, "y"], "utilities": [0.5, 0.5], "broken": False},
        "scenario/domain.yml": {"type": "DiscreteCartesianOutcomeSpace", "issues": ISSUES},
        "scenario/zoe.yml": ufun(-0.1, 0.4, 0, 0.2),
        "scenario/al.yml": ufun(0.1, 0, 0.6, 0.4),
    },
    "aif": {"map.json": json.loads(EXAMPLES["library.json"])},
    "craigslist": {"log.json": json.loads(test_craigslist.FAULT.read_bytes())},
    "deal-or-no-deal": {"val.txt": "\n".join(test_deal_or_no_deal.TAGGED)},
    "deal-or-no-deal-raw": {"data.txt": "\n".join(test_deal_or_no_deal.RAW)},
    "parquet": {"log.parquet": BIDS, **STORY},
    "story-inspect": {"log.eval": INSPECT, **STORY},
    "story-parquet": {"log.parquet": [{"id": "a", "messages": shapes.PLAIN}], **STORY},
    "story-parquet-rows": {"log.parquet": SAID, **STORY},
    "story-rows": {"log.jsonl": SAID, **STORY},
    "story-csv": {"log.csv": "\n".join(",".join(map(str, r)) for r in [SAID[0], *ROWS]), **STORY},
    "story-text": {"log.txt": TYPED, **STORY},
    **{f"prose-{name}": {"log.txt": talk, "setup.dlg": it} for name, (it, talk) in PROSE.items()},
}


def options(format):
    by_kind = {
        "chat": {"pattern": test_chat.PATTERNS},
        "story": {"pattern": shapes.TAGS, "acts": shapes.ACTS},
        "prose": {"prose": True},
    }
    return by_kind.get(format.partition("-")[0], {})
