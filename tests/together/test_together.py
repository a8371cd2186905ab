"""`A + B`, and `begin` … `resume`, as users meet them."""

import gc
import json
from dataclasses import replace
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics import plugins
from trace_semantics.formats.protocols import protocol_named

DIALOGUES = Path(__file__).parents[2] / "dialogues"
DEAL = "protocol: latest-offer\nagents: a, b\n"
BOTH = "protocol: latest-offer + discussion\nagents: a, b\n"
PRICE = "issue price: 0..1000\n"
MHP = """protocol: mhp
agents: a, b
a: open_dialogue q
a: say hello
b: enter_dialogue
a: assert fact f
a: assert fact g
b -> a: ask_justify fact f
"""


def broken(text, **options):
    findings = ts.check(ts.loads(text, **options)).findings
    return [(f.time, f.rule) for f in findings if f.check == "legal"]


def test_a_sale_on_a_disputed_fact():
    cellar = ts.load(DIALOGUES / "cellar.dlg")
    data = ts.check(cellar).to_json()
    assert data["outcome"]["deal"] == "full-price"
    assert data["disputes"] == [{"term": "dry", "agents": ["sam", "bea"], "since": 2}]
    wanted = {"undisputed": "fails", "truthful": "holds", "coherent": "holds", "noticed": "fails"}
    assert {"legal": "holds", **wanted}.items() <= data["checks"].items()
    sam, bea = ts.stores(cellar)["agents"].values()
    assert (sam["theory"], bea["theory"]) == ({"dry": "t"}, {"dry": "f"})
    assert sam["public"]["objects"] == ["full-price^1"]


def test_a_persuasion_settles_the_ground(run):
    detour = ts.load(DIALOGUES / "detour.dlg")
    data = ts.check(detour).to_json()
    assert data["outcome"] == {"status": "deal", "deal": "full-price", "time": 8}
    assert (data["checks"]["legal"], data["checks"]["undisputed"]) == ("holds", "holds")
    [episode] = data["episodes"]
    assert (episode["begin"], episode["resume"], episode["outcome"]["winner"]) == (2, 7, "sam")
    assert ts.stores(detour)["agents"]["bea"]["theory"] == {"dry": "t"}
    assert "Embedded persuasion, from time 2 to 7" in run("check", DIALOGUES / "detour.dlg").output


def test_an_inner_retraction_reaches_the_outer_commitment():
    text = DEAL + "a: propose x given p\nb: begin persuasion\na: retract p\na: resume"
    theories = [ts.stores(ts.loads(text), at=at)["agents"]["a"]["theory"] for at in (2, 4)]
    assert theories == [{"p": "t"}, {}]


def test_a_deal_within_a_discussion_has_its_grounds_judged():
    text = "protocol: discussion\nb: claim ~p\na: begin general\na: propose x given p\nb: accept"
    assert ts.check(ts.loads(text)).checks["undisputed"] == "fails"


def test_with_no_begin_the_protocol_is_the_plain_one():
    text = "protocol: persuasion\ntopic: resume\nbegin: claim resume\nembeds: why resume\n"
    dialogue = ts.loads(text + "begin: resume since begin\nembeds: begin and p since q")
    assert type(dialogue.protocol.game) is type(protocol_named("persuasion").game)
    assert [move.act for move in dialogue.moves] == ["claim", "why", "since", "since"]
    assert "episodes" not in ts.check(dialogue).to_json()


def test_the_words_are_still_names_where_games_are_embedded():
    text = "begin: propose resume\nresume: begin persuasion\nbegin: claim begin\n"
    text += "resume: why begin\nbegin: begin since resume\nresume: resume\nresume: accept resume"
    assert broken(text) == []
    assert ts.check(ts.loads(text)).outcome.details["deal"] == "resume"


def test_a_move_out_of_its_game_is_a_finding():
    text = DEAL + "a: propose x\nb: begin persuasion\nb: accept\nb: resume\na: claim p\na: resume"
    assert broken(text) == [(3, "suspended"), (5, "not-begun"), (6, "resume")]
    assert ts.check(ts.loads(text)).outcome.status == "open"


def test_a_shared_act_is_read_by_the_game_that_can():
    text = MHP + "a: begin persuasion\na: retract f\na: retract assert fact f"
    assert broken(text) == [(9, "suspended")]
    assert ts.dumps(ts.loads(text)).endswith("a: retract f\na: retract assert fact f\n")


def test_an_embedding_answers_one_ask_justify():
    assert broken(MHP + "a: assert fact h") == [(7, "L6-reply")]
    for opener in "ab":
        assert broken(MHP + f"{opener}: begin persuasion\nb: resume\na: assert fact h") == []
    twice = MHP + "b -> a: ask_justify fact g\na: begin persuasion\nb: resume\na: assert fact h"
    assert broken(twice) == [(10, "L6-reply")]


def test_the_second_game_outlasts_the_first():
    text = BOTH + "a: propose x\nb: withdraw\nb: say bye\nb: claim p\nb: propose y"
    assert broken(text) == [(5, "withdrawn")]


def test_a_long_dialogue_leaves_the_collector_as_it_was():
    usual = gc.get_threshold()
    gc.set_threshold(700)
    try:
        assert broken(DEAL + "a: begin persuasion\na: resume\n" * 300) == []
        assert gc.get_threshold()[0] == 700
    finally:
        gc.set_threshold(*usual)


def test_nesting_has_a_limit():
    assert broken(DEAL + "a: begin general\n" * 50) == []
    with pytest.raises(ts.InputError, match="at most 50") as error:
        ts.loads(DEAL + "a: begin general\n" * 51)
    assert error.value.place.line == 53
    monitor = ts.Monitor(DEAL + "a: begin general\n" * 50)
    with pytest.raises(ts.InputError, match="at most 50"):
        monitor.push("a", "begin", "general")
    assert len(monitor.transcript.moves) == 50


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("protocol: persuasion + discussion", "persuasion and discussion .* both have claim"),
        ("protocol: general + mhp", "general and mhp .* both have propose"),
        ("protocol: general + discusion", "discusion is not a protocol"),
        ("protocol: general +", "expected a protocol"),
        (DEAL + "a: begin persuation", "did you mean persuasion"),
        (DEAL + "a: begin", "expected a protocol"),
        (DEAL + "a: begin ppd\nwhite: c", "c is not an agent"),
        (BOTH + "a: clam p", "did you mean claim"),
        (BOTH + "a: claim p\nb [1]: propose x", "latest-offer have no target"),
        (BOTH + "believes a: p:maybe\na: begin agree-to-disagree", "expected"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(ts.InputError, match=message):
        ts.loads(text)


def test_each_game_reads_its_own_form_of_a_shared_declaration():
    text = BOTH + "believes a: q\nbelieves a: p:t\nwants a -> b: p:t\n"
    text += "a: claim ~q\na: begin agree-to-disagree\na: offer p:t"
    checks = ts.check(ts.loads(ts.dumps(ts.loads(text)))).checks
    assert (checks["legal"], checks["truthful"]) == ("holds", "fails")


def test_options_reach_the_parts():
    text = DEAL + "a: propose x\nb: propose y\na: propose z\n"
    alone = ts.stores(ts.loads(text, monotonic=True))["agents"]["a"]["public"]
    assert alone != ts.stores(ts.loads(text))["agents"]["a"]["public"]
    for more, name in ("b: claim p", "general + discussion"), ("b: begin persuasion", "general"):
        both = ts.loads(text + more, protocol=name, monotonic=True)
        assert both.protocol.name == name
        assert ts.stores(ts.loads(ts.dumps(both)))["agents"]["a"]["public"] == alone
    with pytest.raises(ts.InputError, match="as in general \\+ discussion"):
        ts.loads(BOTH, protocol="general")


def test_the_stores_in_python_are_those_of_the_parts():
    text = "protocol: general + agree-to-disagree\nbelieves a: p:t\nwants a -> b: p:t\n"
    trace = ts.replay(ts.loads(text + "a: propose x\na: offer p:t\nb: grant p:t\nb: propose y"))
    alone = ts.replay(ts.loads("a: propose x\n@4 b: propose y"))
    for store in ts.public_store, ts.private_store, ts.preferences:
        assert list(store(trace, "b").objects) == list(store(alone, "b").objects) != []
    assert ts.ties(trace, "a") == []
    assert ts.sincerity(trace, "a") and ts.forget_stamps(trace, "a")
    assert "p" in map(str, ts.belief_theory(trace, "b").values)


def test_a_further_rule_hears_only_its_own_game():
    once = plugins.variant("once", "general", lambda _, earlier: "Again." if earlier else None)
    text = "agents: a, b\na: begin general\na: propose x\na: resume\na: propose x\nb: propose y"
    assert broken(text, protocol=once) == [(5, "once")]


def test_a_monitor_takes_up_a_game_unannounced():
    monitor = ts.Monitor(DEAL)
    plain = monitor.transcript.protocol
    assert [f.rule for f in monitor.would_break("a", "resume")] == ["resume"]
    assert monitor.would_break("a", "begin", "persuasion") == ()
    assert monitor.transcript.protocol is plain
    monitor.push("a", "propose", "x", given="p")
    monitor.push("b", "begin", "persuasion")
    assert monitor.push("b", "claim", "~p") == ()
    assert monitor.acts("b") == ["claim", "since", "retract", "question", "resume", "say"]
    assert [f.rule for f in monitor.would_break("b", "accept")] == ["suspended"]
    monitor.push("a", "resume")
    assert "accept" in monitor.acts("b")
    assert "undisputed" in {f.check for f in monitor.push("b", "accept")}
    assert ts.check(ts.loads(ts.dumps(monitor.transcript))).checks == monitor.result().checks


def test_the_acts_are_those_of_every_game_in_force():
    monitor = ts.Monitor(BOTH + "a: propose x")
    assert {"accept", "claim", "since", "attack"} <= set(monitor.acts("b"))
    assert "resume" not in monitor.acts("b")
    monitor.push("b", "withdraw")
    assert {"claim", "propose"} & set(monitor.acts("a")) == {"claim"}
    monitor = ts.Monitor("protocol: discussion\nagents: a, b\na: begin alternating\na: propose 1")
    assert {"accept", "claim", "resume"} & set(monitor.acts("b")) == {"accept", "resume"}
    assert {"accept", "propose"}.isdisjoint(monitor.acts("a"))


@pytest.mark.parametrize("name", ["detour", "observed", "car-free", "paul-and-olga"])
def test_each_legal_move_has_its_act_listed(name):
    transcript = ts.load(DIALOGUES / f"{name}.dlg")
    for k, (move, _, _, breaches) in enumerate(ts.replay(transcript).steps):
        if move.act != "begin" and not breaches:
            monitor = ts.Monitor(replace(transcript, moves=transcript.moves[:k]))
            assert move.act in monitor.acts(move.speaker)


def test_a_monitor_hears_talk_beside_a_discussion():
    monitor = ts.Monitor(BOTH + PRICE)
    monitor.hear("a", "I can sell it for $300.")
    monitor.hear("b", {"name": "claim", "arguments": {"content": "~dry"}})
    monitor.push("a", "begin", "persuasion")
    monitor.hear("b", "How about $200?")
    monitor.push("a", "resume")
    monitor.hear("b", "Deal.")
    acts = [move.act for move in monitor.transcript.moves]
    assert acts == ["propose", "claim", "begin", "say", "resume", "accept"]
    assert monitor.outcome.details["deal"] == {"price": 300}
    assert ts.Monitor(BOTH + PRICE).offers("a") == [{"price": (0, 1000)}]


def test_prose_leaves_other_games_their_moves():
    text = "a: say I will pay at most $400. How about $300?\nb: claim p\na [2]: why p\n"
    text += "a: begin persuasion\nb: say How about $350?\na: resume\nb: say Deal."
    result = ts.check(ts.loads(BOTH + PRICE + text, prose=True))
    assert (result.checks["legal"], result.outcome.details["deal"]) == ("holds", {"price": 300})
    moves = result.trace.transcript.moves
    assert [m.target for m in moves if m.target] == [m.time for m in moves if m.act == "claim"]


def test_a_chat_with_tags_and_calls(tmp_path):
    def call(name, **arguments):
        return [{"function": {"name": name, "arguments": json.dumps(arguments)}}]

    chat = [
        {"role": "user", "name": "a", "content": "<offer>300</offer> <claim>dry</claim>"},
        {"role": "assistant", "name": "b", "tool_calls": call("begin", game="persuasion")},
        {"role": "assistant", "name": "b", "tool_calls": call("claim", content="~dry")},
        {"role": "assistant", "name": "b", "tool_calls": call("resume")},
        {"role": "assistant", "name": "b", "tool_calls": call("accept")},
    ]
    (path := tmp_path / "chat.json").write_text(json.dumps({"messages": chat}))
    (setup := tmp_path / "setup.dlg").write_text(BOTH + PRICE + "embeds persuasion")
    patterns = {"propose": "<offer>(.*?)</offer>", "claim": "<claim>(.*?)</claim>"}
    data = ts.check(ts.load(path, setup=setup, pattern=patterns)).to_json()
    assert (data["outcome"]["deal"], data["checks"]["legal"]) == ({"price": 300}, "holds")
    assert (len(data["episodes"]), data["disputes"][0]["term"]) == (1, "dry")


def test_a_table_may_embed_or_have_a_begin_of_its_own(tmp_path):
    rows = "speaker,act,content\na,propose,x\nb,Begin,persuasion\na,resume,\nb,accept,\n"
    (path := tmp_path / "log.csv").write_text(rows)
    assert len(ts.check(ts.load(path)).to_json()["episodes"]) == 1
    mapped = ts.load(path, acts={"begin": "say", "resume": "say"})
    assert "episodes" not in ts.check(mapped).to_json()


@pytest.mark.parametrize("name", ["cellar", "detour"])
def test_every_command_works_or_says_why_not(run, tmp_path, name):
    path = DIALOGUES / f"{name}.dlg"
    for view in ts.views(ts.load(path)):
        assert run("draw", path, "--view", view, "-o", tmp_path / "v.tex").exit_code == 0, view
    assert run("report", path, "-o", tmp_path / "page.html").exit_code == 0
    assert run("stores", path, "--steps").exit_code == 0
    audit = run("audit", path).output
    assert "undisputed" in audit and "failed on this" not in audit
    for command in "explore", "play":
        assert "played together" in run(command, path).output
    both = "general + discussion", "latest-offer + discussion"
    assert "played together" in run("compare", *both).output
