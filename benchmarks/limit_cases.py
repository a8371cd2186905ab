"""For each stated limit, an input of any size, and the sizes on either side of the limit."""

import io
import json
import zipfile
from collections.abc import Callable
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from tests.persuasion.pwa_bases import chain, transcript


class Limit(NamedTuple):
    """`make(size)` gives a transcript, or files by name of which the first is read."""

    what: str
    make: Callable[[int], str | dict[str, str | bytes]]
    within: int | None
    past: int
    says: str
    command: str = "check"
    status: int = 2
    """Past the limit: 2 is a refusal, and 0 a verdict of `unknown`."""


def each(form, count, between="\n"):
    return between.join(form.format(n=n, next=n + 1) for n in range(count))


def talk(moves):
    return "agents: a, b\n" + "a: say hello\n" * moves


def offers(moves):
    turns = (f"{'ab'[n % 2]}: propose p{n % 100}\n" for n in range(moves))
    return "protocol: latest-offer\n" + "".join(turns)


def table(moves):
    return {"a.csv": "speaker,act\n" + "a,say\nb,say\n" * (moves // 2) + "a,say\n" * (moves % 2)}


def chat(moves):
    return {"a.json": json.dumps([{"role": "ab"[n % 2], "content": "Hi"} for n in range(moves)])}


def large(megabytes):
    return talk(1) + ("#" + "x" * 1022 + "\n") * (megabytes * 1024 - 1)


def utility(formula, issues="issue x: 0..1", deal="x: 1", other="0"):
    return (
        f"{issues}\nutility a: {formula}\nutility b: {other}\nno-deal a: 0\nno-deal b: 0\n"
        f"a: propose {{{deal}}}\nb: accept {{{deal}}}"
    )


def curved(values):
    return utility("x * y", f"issue x: 1..{values}\nissue y: 1..1", f"x: {values}, y: 1")


def opposed(issues):
    """One's gain is another's loss, so a third can gain only by a subset of just the same sum."""
    chance = Random(1)
    gain = " + ".join(f"i{n}{{p: 0, q: {chance.randrange(10**15)}}}" for n in range(issues))
    deal = ", ".join(f"i{n}: {'pq'[n % 2]}" for n in range(issues))
    text = utility(gain, each("issue i{n}: p, q", issues), deal, f"10^18 - ({gain})")
    return f"utility c: i0{{p: 0, q: 1}}\n{text}\nc: accept"


def believing(beliefs, more=""):
    return f"protocol: agree-to-disagree\nagents: x, y\nbelieves x: {beliefs}\n{more}"


def conclusions(facts):
    return believing(each("p(c{n}):t", facts, ", ") + ", imp(p(X):t, imp(p(Y):t, q(X):t):t):t")


def routes(layers):
    """2^layers minimal arguments, all offered, and a rule that leads back and is in none."""
    ways = "imp(p{n}:t, a{n}:t):t; imp(a{n}:t, p{next}:t):t; p{n}:t; a{n}:t"
    told = each(f"{ways}; {ways.replace('a{', 'b{')}", layers, "; ").split("; ")
    told = [*dict.fromkeys(told), f"{(goal := f'p{layers}')}:t"]
    lines = [f"believes y: {goal}:f", f"wants y -> x: {goal}:f", f"wants x -> y: {', '.join(told)}"]
    lines += [f"y: offer {goal}:f", *(f"x: offer {one}" for one in told), f"x: disagree {goal}"]
    return believing(f"{', '.join(told)}, imp(p{layers - 1}:t, a0:t):t", "\n".join(lines))


def pwa(*beliefs):
    return transcript(beliefs, ["~goal"]) + "w: claim goal"


def proofs(layers):
    ways = each("p{n} -> a{n}, a{n} -> p{next}, p{n} -> b{n}, b{n} -> p{next}", layers, ", ")
    return pwa("p0", ways, f"p{layers} -> goal")


def knowing(*knowledge, agents=2):
    return (
        f"protocol: action-persuasion\nagents: {each('a{n}', agents, ', ')}\ngoal: ok\n"
        f"proponent: a0\nfavours a0: x\n{''.join(f'knows a0: {k}{chr(10)}' for k in knowledge)}"
        "a0: claim ok(x)"
    )


def counting(top):
    return knowing(f"up({top})", "up(N) <- sum(M,N,1), up(M)", "ok(x) <- up(0)")


def rounds(links):
    rules = "far(c0)", "far(Y) <- far(X), link(X,Y)", f"ok(x) <- far(c{links})"
    return knowing(each("link(c{n},c{next})", links, ", "), *rules)


def pairs(facts):
    return knowing(each("f(c{n})", facts, ", "), "ok(x) <- f(A), f(B)")


def ruled(rules, **files):
    text = 'protocol: "0.protocol"\nagents: a, b\na: propose x'
    return {"a.dlg": text, "0.protocol": f"format: 1\n{rules}", **files}


def norms(lines):
    return ruled(
        "extends: bop\n" + each("norm m{n}: anyone must not propose A when live A", lines - 2)
    )


def extending(depth):
    files = {f"{n}.protocol": f'format: 1\nextends: "{n + 1}.protocol"' for n in range(depth)}
    return ruled("") | files | {f"{depth - 1}.protocol": "format: 1\nextends: bop"}


def conditions(names):
    when = " and ".join(f"live {name}" for name in names)
    return ruled(f"extends: bop\nnorm m: anyone must not propose A when {when}")


def sentences(count):
    return f"protocol: mhp\nagents: a, b\nsentences: {each('action s{n}', count, ', ')}"


def session(values):
    span = {"low": 2, "high": 2 * values, "step": 2}
    ends = {"lowValue": 2, "highValue": 2 * values, "lowUtility": 0, "highUtility": 1}
    space = {
        "domain": {"issuesValues": {"x": {"range": span}}},
        "issueWeights": {"x": 1},
        "issueUtilities": {"x": {"NumberValueSetUtilities": ends}},
    }
    bid = {"issuevalues": {"x": 2}}
    state = {
        "actions": [{"Offer": {"actor": "a", "bid": bid}}, {"Accept": {"actor": "b", "bid": bid}}],
        "connections": ["a", "b"],
        "partyprofiles": {n: {"party": {"partyref": "p"}, "profile": "file:p.json"} for n in "ab"},
    }
    profile = {"LinearAdditiveUtilitySpace": space}
    return {"a.json": json.dumps({"SAOPState": state}), "p.json": json.dumps(profile)}


def mapping(outcomes):
    worth = ", ".join(f"[{n}]: {n}" for n in range(outcomes))
    ufun = f"type: MappingUtilityFunction\nreserved_value: 0\nmapping: {{{worth}}}"
    issue = f"{{name: x, type: ContiguousIssue, values: [0, {outcomes - 1}]}}"
    return {
        "trace.csv": "time,relative_time,step,negotiator,offer,responses,state,a,b\n"
        '0,0,0,a,"(1,)",{},continuing,1,1\n0,0,0,b,"(2,)",{},continuing,2,2',
        "scenario/domain.yml": f"issues: [{issue}]",
        "scenario/a.yml": ufun,
    }


def fields(count):
    return each("field f{n}: 1", count) + "\n" + talk(1)


def choosing(proposals):
    return f"protocol: latest-offer\nagents: a, b\nproposals: {each('p{n}', proposals, ', ')}"


def nested(depth):
    rules = "wrap(0,x)", "wrap(N,f(T)) <- less(0,N), sum(N,M,1), wrap(M,T)"
    return knowing(*rules, f"ok(x) <- wrap({depth},T)")


def disputes(count):
    dispute = (
        "believes x: a{n}:t, b{n}:t\nbelieves y: imp(a{n}:t, b{n}:f):t\n"
        "wants x -> y: a{n}:t, b{n}:t\nwants y -> x: b{n}:f"
    )
    return f"protocol: agree-to-disagree\n{each(dispute, count)}"


def deliberating(actions):
    return f"protocol: brc\nagents: x, y\nactions: {each('a{n}', actions, ', ')}"


def episodes(depth):
    return "protocol: latest-offer\nagents: a, b\n" + "a: begin persuasion\n" * depth


def titled(rows):
    return {"a.csv": each("title {n}", rows - 1) + "\n" + table(2)["a.csv"]}


def wrapped(value, key, depth):
    return {key: wrapped(value, key, depth - 1)} if depth else value


def boxed(depth):
    return {
        "a.json": json.dumps(wrapped({"messages": json.loads(chat(2)["a.json"])}, "body", depth))
    }


def calling(depth):
    call = {"name": "propose", "arguments": wrapped({"price": 1}, "terms", depth)}
    message = {"role": "assistant", "tool_calls": [{"function": call}]}
    return {"a.json": json.dumps([message]), "s.dlg": "issue price: 0..9"}


def interrupted(others):
    def request(*texts):
        *sent, reply = ({"role": "ab"[n % 2], "content": text} for n, text in enumerate(texts))
        logged = {"request": {"messages": sent}, "response": {"choices": [{"message": reply}]}}
        return json.dumps(logged) + "\n"

    between = "".join(request(f"Hi {n}", "No") for n in range(others))
    return {"a.jsonl": request("Hi", "No") + between + request("Hi", "No", "Why?", "So")}


def archive(megabytes):
    sample = '{"id": 1, "messages": ' + chat(2)["a.json"] + "}"
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("header.json", '{"eval": {}}')
        packed.writestr("samples/1.json", sample.ljust(megabytes * 2**20))
    return {"a.eval": file.getvalue()}


def rambling(words):
    return {"a.txt": f"a: {'well ' * words}I offer $5\nb: Deal!", "s.dlg": "issue price: 0..9"}


def located(characters):
    said = [("L", "a: p"), ("YA", "Asserting"), ("I", "p"), ("L", "b" * characters + ": p")]
    nodes = [{"nodeID": n, "type": kind, "text": text} for n, (kind, text) in enumerate(said)]
    edges = [{"fromID": a, "toID": b} for a, b in ((0, 1), (1, 2), (3, 1))]
    return {"a.json": json.dumps({"nodes": nodes, "edges": edges})}


def stepped(values):
    issue = f"{{name: x, type: ContiguousIssue, values: [1, {2 * values - 1}, 2]}}"
    return {"trace.csv": mapping(3)["trace.csv"], "scenario/domain.yml": f"issues: [{issue}]"}


def stating(arrows):
    issues = f"agents: a, b\nissue x: 0..{arrows}\nissue y: 1..1"
    return f"{issues}\nutility a: 0 - x * y\nno-deal a: 0\na: limit x <= 0"


def contradicting(claims):
    return "protocol: discussion\nagents: a, b\n" + "a: claim p\nb: claim ~p\n" * claims


def program(code):
    """A limit of the library. Its error ends the program as it would a command."""
    start = "import trace_semantics as ts\nfrom trace_semantics.category import Category, product\n"
    end = "except (ts.InputError, ValueError) as error:\n    print(error)\n    exit(2)"
    return {"a.py": f"{start}try:\n    {code}\n{end}"}


def guarding(issues, call):
    text = f"protocol: latest-offer\nagents: a, b\n{issues}\nutility a: x\nno-deal a: 5"
    return program(f"print(ts.Monitor({text!r}, agent='a').{call})")


def offering(combinations):
    return guarding(f"issue x: 0..9999\nissue y: 1..{combinations}", "offers()")


def drafting(depth):
    message = {"role": "user", "content": "Hello", "more": wrapped(1, "more", depth - 1)}
    return guarding("issue x: 0..9", f"would_say('a', {message})")


def multiplied(objects):
    return program(f"product(*map(Category.generated, (range({objects // 100}), range(100))))")


def pigeons(count, holes=12):
    """A proposal for each clause of the pigeonhole principle, and an agent for each variable."""
    birds, orders = range(count), {}
    for bird, hole in product(birds, range(holes)):
        apart = (
            f"c{hole}-{min(bird, other)}-{max(bird, other)}" for other in birds if other != bird
        )
        clauses = list(apart)
        orders[f"a{bird}-{hole}"] = [(f"p{bird}", f"p{bird}"), *pairwise(clauses)]
    return program(f"ts.synthesise({orders}, protocol='monotonic')")


def at(what, make, limit, says="", command="check", status=2):
    """A limit that can be met exactly, and which its message names."""
    return Limit(what, make, limit, limit + 1, says or f"{limit:,}", command, status)


LIMITS = (
    at("megabytes in a file", large, 256),
    at("lines in a transcript", lambda n: talk(1) + "#\n" * (n - 2), 1_000_000),
    at("moves in a transcript", offers, 200_000),
    at("moves in a table", table, 200_000),
    at("moves in a chat", chat, 200_000),
    at("agents", lambda n: each("a{n}: propose x", n), 1000),
    at("nesting", lambda n: utility("(" * n + "x" + ")" * n), 50),
    at("digits", lambda n: utility("9" * n), 100),
    at("a computed power of ten", lambda n: utility(f"10^{n}"), 10_000, "10000"),
    at("a time", lambda n: f"agents: a, b\nPROPOSE({n}, a, x)", 10**15, "time"),
    at("outcomes to list", curved, 50_000, status=0),
    Limit("opposed issues", opposed, 12, 30, "2,000,000", status=0),
    at("facts and rules believed", lambda n: believing(each("p{n}:t", n, ", ")), 10_000),
    at("names in a term", lambda n: believing(f"p({each('c{n}', n - 1, ', ')}):t"), 100),
    Limit("facts to pair in conclusions", conclusions, 222, 224, "50,000"),
    Limit("layers of arguments", routes, 4, 12, "5,000,000"),
    at("pwa beliefs", lambda n: pwa(*chain(n)), 100),
    Limit(
        "pwa pairs in a formula", lambda n: pwa("goal", each("a{n} & b{n}", n, " | ")), 8, 9, "256"
    ),
    Limit("pwa layers of proofs", proofs, 10, 20, "40,000,000"),
    at("parts of a term", lambda n: knowing("ok(x)", f"f({each('c{n}', n - 1, ',')})"), 100),
    at("conditions of a rule", lambda n: knowing("f", "ok(x) <- " + each("f", n, ", ")), 100),
    Limit("goals in a chain", counting, 11_990, 12_010, "12,000"),
    Limit("rounds of a proof", rounds, 97, 101, "100 rounds"),
    Limit("facts to pair in a proof", pairs, 310, 320, "100,000"),
    at("agents to play", lambda n: knowing("ok(x)", agents=n), 100, "10,000", "play"),
    at("lines of a protocol file", norms, 2000),
    at("files extended", extending, 20),
    at("conditions of a norm", lambda n: conditions("A" * n), 8),
    at("variables of a norm", lambda n: conditions("ABCD"[:n]), 3),
    at("mhp sentences", sentences, 200, command="play --depth 20"),
    at("GeniusWeb values", session, 10_000),
    at("NegMAS mapped outcomes", mapping, 5000, status=0),
    at("proposals to play with", choosing, 200, command="play"),
    Limit(
        "depth among 8 proposals", lambda _: choosing(8), 3, 30, "50,000", "explore --depth {size}"
    ),
    at("depth to explore", lambda n: choosing(1), 10_000, command="explore --depth {size}"),
    Limit("disputes to explore", disputes, 2, 4, "500,000", "explore"),
    Limit("actions to explore", deliberating, 2, 12, "5,000", "explore"),
    Limit("depth of a derived term", nested, 150, 250, "200"),
    Limit("digits of a sum", lambda n: knowing(f"ok(x) <- sum(S,{'1' * n},1)"), 97, 98, "98"),
    at("depth to compare", lambda _: {}, 200, command="compare bop brc --depth {size}"),
    Limit(
        "depth for three agents to compare",
        lambda _: {},
        3,
        12,
        "limit on states",
        "compare general monotonic --agents 3 --depth {size}",
        0,
    ),
    Limit("fields in an audit", fields, 1950, 2000, "2,000", "audit -o rows.csv"),
    Limit("moves in a theorem", lambda _: {}, 3, 20, "1,000,000", "theorems 1 --moves {size}"),
    Limit("moves in a report", offers, None, 20_001, "20,000", "report -o a.html"),
    at("embedded games", episodes, 50),
    at("rows down to a header", titled, 30, "no speaker"),
    at("objects round a chat", boxed, 4, "no format"),
    at("objects in a call", calling, 5, "unread", "check --setup s.dlg", 0),
    at(
        "conversations between requests",
        interrupted,
        999,
        "1,000 others",
        "audit --pattern propose=(Hi)",
        0,
    ),
    at("megabytes in an Inspect sample", archive, 256),
    Limit("words in a sentence", rambling, None, 100_000, "5}", "check --prose --setup s.dlg", 0),
    at("characters of an AIF speaker", located, 40, "left out", status=0),
    at("NegMAS stepped values", stepped, 100_000),
    at("arrows of a statement", stating, 50_000, "too many outcomes", status=0),
    Limit("disputes to draw", disputes, 2, 4, "100,000", "draw --view states -o a.dot"),
    at("agents to compare", lambda _: {}, 6, command="compare bop brc --depth 2 --agents {size}"),
    at("agents in a theorem", lambda _: {}, 6, command="theorems 1 --moves 1 --agents {size}"),
    Limit("claims to export", contradicting, 1000, 1001, "2,000,000", "convert -o a.apx"),
    at("combinations to offer", offering, 100, "too many offers", ""),
    at("nesting of a message", drafting, 50, "unknown", "", 0),
    Limit("objects of a product", multiplied, 20_000, 20_100, "20,000", ""),
    Limit("pigeons to synthesise", pigeons, 8, 13, "200,000", ""),
)
