"""Games together against a literal model: filter the moves, and replay each part alone."""

import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

import trace_semantics as ts

AGENTS = "agents: a, b\n"
DECLARED = {
    "deals": "private a: no-deal < x < y\nprivate b: y < no-deal < x\n",
    "agree-to-disagree": "believes a: p:t\nbelieves b: p:f\nwants a -> b: p:t\n",
    "ppd": "assertions a: p\nassertions b: q\n",
}
ARGUING = ["claim p", "claim ~p", "why p", "p since q", "concede p", "concede q", "retract p"]
SAID = {
    "deals": ["propose x", "propose y", "propose x", "reject", "prefer x over y", "accept"] * 2
    + ["withdraw"],
    "persuasion": ARGUING,
    "discussion": ARGUING,
    "ppd": ARGUING[2:],
    "agree-to-disagree": ["offer p:t", "offer p:f", "deny p:t", "grant p:t", "disagree p"],
}
OUTER = [
    "latest-offer + discussion",
    "alternating + persuasion",
    "general + agree-to-disagree",
    "monotonic + ppd",
    "persuasion + alternating",
    "alternating",
    "persuasion",
]
INNER = ["persuasion", "ppd", "alternating", "agree-to-disagree", "english + persuasion"]
OF_THE_WHOLE = {"undisputed", "coherent", "truthful", "noticed"}


def kind(name):
    return name if name in SAID else "deals"


class Played:
    """A random dialogue, and the lines that each part should hear."""

    def __init__(self, seed):
        pick = random.Random(seed)
        self.outer = OUTER[seed % len(OUTER)]
        # `believes` has two forms, which a part alone could not both read.
        inner = [n for n in INNER if "discussion" not in self.outer or "agree" not in n]
        self.parts, self.lines, self.astray = [], [], []
        stack = [self.begin(self.outer)]
        for time in range(1, pick.randrange(5, 40)):
            agent, roll = pick.choice("ab"), pick.random()
            if roll < 0.1:
                stack.append(self.begin(name := pick.choice(inner)))
                self.lines.append(f"{agent}: begin {name}")
            elif roll < 0.25:
                self.lines.append(f"{agent}: resume")
                stack.pop() if stack[1:] else self.astray.append(time)
            else:
                name, heard = pick.choice(stack[-1])
                self.lines.append(f"{agent}: {pick.choice(SAID[kind(name)])}")
                heard.append(f"@{time} {self.lines[-1]}")
        kinds = dict.fromkeys(kind(name) for name, _ in self.parts)
        self.head = f"protocol: {self.outer}\n{AGENTS}" + "".join(
            DECLARED.get(each, "") for each in kinds
        )

    def begin(self, name):
        self.parts += (parts := [(part, []) for part in name.split(" + ")])
        return parts

    def whole(self):
        return ts.loads(self.head + "\n".join(self.lines))

    def alone(self):
        for name, heard in self.parts:
            head = f"protocol: {name}\n{AGENTS}{DECLARED.get(kind(name), '')}"
            yield ts.check(ts.loads(head + "\n".join(heard)))


def told(findings):
    own = (f for f in findings if f.check not in OF_THE_WHOLE and f.rule != "resume")
    return Counter(
        (f.check, f.verdict, f.rule, f.agent, f.time, f.evidence, f.message) for f in own
    )


@pytest.mark.parametrize("seed", range(105))
def test_each_part_is_judged_as_if_alone(seed):
    played = Played(seed)
    whole, alone = ts.check(played.whole()), list(played.alone())
    assert whole.outcome == alone[0].outcome
    assert told(whole.findings) == told(f for part in alone for f in part.findings)
    assert [f.time for f in whole.findings if f.rule == "resume"] == played.astray
    assert whole.checks.keys() - OF_THE_WHOLE == {n for p in alone for n in p.checks} - OF_THE_WHOLE
    for agent, held in ts.stores(alone[0].trace)["agents"].items():
        held.pop("theory")
        together = ts.stores(whole.trace, at=alone[0].trace.transcript.end)["agents"][agent]
        assert held == {name: together[name] for name in held}
    firsts, at = [], played.outer.count("+") + 1
    for episode in whole.to_json().get("episodes", ()):
        firsts.append(episode["outcome"] == alone[at].outcome.to_json())
        at += episode["protocol"].count("+") + 1
    assert all(firsts) and at == len(alone)


@pytest.mark.parametrize("seed", range(35))
def test_every_form_reads_back(seed, tmp_path):
    whole = Played(seed).whole()
    text, result = ts.dumps(whole), ts.check(whole)
    assert ts.dumps(ts.loads(text)) == text
    assert ts.loads(text).protocol == whole.protocol
    assert ts.check(pickle.loads(pickle.dumps(whole))).findings == result.findings
    (source := tmp_path / "dialogue.dlg").write_text(text)
    for suffix in "csv", "jsonl":
        ts.convert(source, tmp_path / f"out.{suffix}")
        assert ts.dumps(ts.load(tmp_path / f"out.{suffix}")) == text


@pytest.mark.parametrize("seed", range(35))
def test_a_monitor_and_build_agree_with_the_batch(seed):
    played = Played(seed)
    whole = played.whole()
    monitor, rows, live = ts.Monitor(ts.dumps(replace(whole, moves=()))), [], []
    for line in played.lines:
        speaker, _, said = line.partition(": ")
        act, _, content = ("since", "", said) if " since " in said else said.partition(" ")
        rows.append(row := (speaker, act, content or None))
        tried, found = monitor.would_break(*row), monitor.push(*row)
        assert tried == found
        live += found
    batch = ts.check(whole)
    assert ts.dumps(monitor.transcript) == ts.dumps(whole) == ts.dumps(ts.build(rows, played.head))
    assert told(monitor.result().findings) == told(batch.findings)
    for name in "rational", "sincere":
        assert told(f for f in live if f.check == name) == told(
            f for f in batch.findings if f.check == name
        )
