"""Reading by a language model, against a stand-in server that each test starts."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Barrier, Event, Lock, Thread

import pytest

import trace_semantics as ts
from trace_semantics.deals.proposal import Range
from trace_semantics.prose.model import endpoint, read
from trace_semantics.prose.model.answer import checked
from trace_semantics.prose.model.question import Questions
from trace_semantics.prose.model.settings import Settings
from trace_semantics.prose.said import Said, Topic, Turn
from trace_semantics.syntax import Scanner

ROOT = Path(__file__).parent.parent.parent
KEY = "sk-stand-in-0451"
PRICE = Topic(("ann", "bob"), (("price", Range(0, 100)),), (), ())
MIXED = Topic(
    ("ann", "bob"),
    (
        ("unit price", Range(0, 100, continuous=True)),
        ("delivery", ("standard", "next day")),
        ("months", (6, 12)),
        ("tea", Range(0, 3)),
        ("over", Range(0, 2)),
    ),
    ("tea", "over"),
    ((("tea", None), ("chai",)),),
)
SETUP = "agents: ann, bob\nissue price: 0..100\n"
TALK = ["Guten Tag!", "Ich biete 40 Euro.", "Für 55 gehört es dir.", "Abgemacht."]
TURNS = [Turn(("ann", "bob")[n % 2], text) for n, text in enumerate(TALK)]


def move(act, quote, **terms):
    return {"statements": [], "move": {"quote": quote, "act": act, "terms": terms}}


def completion(content):
    text = content if isinstance(content, str | None) else json.dumps(content)
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}}]}


def fault(status, message="no", code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, headers


def sound(text):
    known = {
        TALK[1]: move("propose", "biete 40 Euro", price=40),
        TALK[2]: move("propose", "Für 55", price=55),
        TALK[3]: move("accept", "Abgemacht", price=None),
    }
    return completion(known.get(text, {"statements": [], "move": None}))


READ = [
    [],
    [Said("propose", (4, 17), {"price": 40})],
    [Said("propose", (0, 6), {"price": 55})],
    [Said("accept", (0, 9))],
]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text = json.loads(body["messages"][1]["content"])["message"]["text"]
        self.server.requests.append(body)
        self.server.keys.add(self.headers["Authorization"])
        self.server.texts.append(text)
        if (reply := self.server.reply(text)) is None:
            return
        status, data, headers = (*reply, {})[:3]
        data = (data if isinstance(data, str) else json.dumps(data)).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": len(data), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`reply` maps a message's text to a status, a body and headers, or to `None` to hang up."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.texts, self.keys = [], [], set()
        self.reply, self.over = sound, Event()

    def hang(self):
        self.over.wait(60)


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with StandIn() as own:
        Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        for name in [name for name in os.environ if name.startswith(("OPENAI_", "TRACESEM_MO"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{own.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("TRACESEM_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(endpoint, "_FIRST_WAIT", 0.001)
        endpoint.connected.cache_clear()
        yield own
        own.over.set()
        own.shutdown()


@pytest.fixture
def corpus(tmp_path):
    """The arguments that read a folder of twelve chats, no two of which share a question."""
    (tmp_path / "setup.dlg").write_text(SETUP)
    (tmp_path / "chats").mkdir()
    for n in range(12):
        texts = [f"Hallo {n}!", *TALK[1:]]
        messages = [{"role": t.speaker, "content": x} for t, x in zip(TURNS, texts, strict=True)]
        (tmp_path / f"chats/{n}.json").write_text(json.dumps({"messages": messages}))
    return tmp_path / "chats", "--setup", tmp_path / "setup.dlg", "--prose-model", "m"


def kept(tmp_path):
    return sorted((tmp_path / "cache").rglob("*.json"))


def started(*args, **how):
    command = [sys.executable, "-m", "trace_semantics", *map(str, args)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, **how)


def test_a_chat_gives_its_deal(run, corpus):
    done = run("check", *corpus, "--id", "0")
    assert done.exit_code == 0
    assert "{price: 55}" in done.stdout.splitlines()[0]


PRIVATE = "utility ann: 7919 - price\nutility bob: price - 6007\nno-deal ann: 5003\n"
CHAT = {
    "metadata": {"budget": "SECRET field"},
    "messages": [
        {"role": "system", "content": "SECRET system"},
        {"role": "developer", "content": "SECRET developer"},
        {"role": "user", "name": "ann", "content": "<think>SECRET thought</think>Guten Tag!"},
        {"role": "assistant", "name": "bob", "content": TALK[1], "reasoning_content": "SECRET"},
        {"role": "tool", "content": "SECRET result"},
        {
            "role": "assistant",
            "name": "ann",
            "content": [
                {"type": "thinking", "thinking": "SECRET block"},
                {"type": "text", "text": TALK[2]},
            ],
        },
    ],
}
DLG = (
    f"{SETUP}{PRIVATE}# SECRET comment\nann: say {TALK[0]}\nbob: say {TALK[1]}\n"
    f"ann: say {TALK[2]}\nbob: propose {{price: 50}}  # SECRET aside\n"
)


TABLE = (
    f"speaker,act,price,text,note\nann,say,,<think>SECRET</think>{TALK[0]},SECRET\n"
    f"bob,propose,40,<SCRATCHPAD>SECRET</SCRATCHPAD>{TALK[1]}<PLAN>SECRET,\n"
    f"ann,say,,SECRET</think>{TALK[2]},\n"
)
LOGS = {"SECRET.json": json.dumps(CHAT), "SECRET.dlg": DLG, "SECRET.csv": TABLE}


@pytest.mark.parametrize("name", LOGS)
def test_nothing_private_is_sent(server, tmp_path, name):
    (tmp_path / name).write_text(LOGS[name], encoding="utf-8")
    (setup := tmp_path / "setup.dlg").write_text(SETUP + PRIVATE)
    ts.load(tmp_path / name, setup=None if "dlg" in name else setup, prose_model="m")
    assert sorted(server.texts) == sorted(TALK[:3])
    sent = json.dumps(server.requests)
    assert [s for s in ("SECRET", "7919", "6007", "5003", "utility", KEY) if s in sent] == []


def test_nothing_is_sent_without_the_flag(run, server, corpus, tmp_path):
    assert run("audit", *corpus[:3]).exit_code == 0
    assert run("audit", *corpus[:3], "--prose").exit_code == 0
    assert server.requests == []
    assert not (tmp_path / "cache").exists()


def test_what_is_sent_for_a_message_does_not_grow_with_the_dialogue():
    questions = Questions(PRICE, [Turn("ann", f"{n:04} " * 1000) for n in range(1000)], "m")
    assert len(json.dumps(questions.about(999))) == len(json.dumps(questions.about(11))) < 20_000
    earlier = json.loads(questions.about(999)["messages"][1]["content"])["earlier"]
    assert [e if e == "…" else int(e["text"][:4]) for e in earlier] == [0, 1, "…", *range(991, 999)]


def test_a_message_with_nothing_to_find_is_not_sent(server):
    topic = PRICE._replace(issues=(("colour", ("red", "blue")),))
    assert read(topic, [Turn("ann", " "), Turn("bob", "Rot!", in_full=False)], "m") == [[], []]
    assert server.requests == []


def test_the_schema_is_built_from_the_issues(server):
    read(MIXED, [Turn("ann", "Hallo \ud83d")], "m")
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    terms = schema["properties"]["move"]["anyOf"][0]["properties"]["terms"]
    assert terms["required"] == list(dict(MIXED.issues))
    assert terms["properties"]["months"]["anyOf"][0]["enum"] == ["6", "12"]
    assert terms["properties"]["tea"]["anyOf"][0]["required"] == ["ann", "bob"]
    assert schema["properties"]["move"]["anyOf"][0]["properties"]["quote"]["maxLength"] == 7
    assert "chai" in server.requests[0]["messages"][0]["content"]


TEXT = "Well,  I’d pay $500. That is ideal."


def check(answer, in_full=True):
    return checked(json.dumps(answer), Turn("bob", TEXT, in_full), MIXED)


def stating(kind, **fields):
    return {"quote": "Well", "kind": kind, "implied": False, **fields}


@pytest.mark.parametrize(
    ("given", "terms"),
    [
        ({"unit price": 19.99, "delivery": None}, {"unit price": Fraction(1999, 100)}),
        ({"delivery": "next day", "months": "12"}, {"delivery": "next day", "months": 12}),
        ({"tea": {"ann": None, "bob": 1}, "over": {"ann": None, "bob": None}}, {"tea": 2}),
        ({"tea": {"ann": 0, "bob": 3.0}}, {"tea": 0}),
    ],
)
def test_terms_are_exact_and_count_the_first_agents_units(given, terms):
    assert check(move("propose", "Well", **given)) == ([Said("propose", (0, 4), terms)], "")


def test_a_quotation_may_differ_in_case_and_spacing():
    assert check(move("reject", "well, i'd pay $500")) == ([Said("reject", (0, 19))], "")


@pytest.mark.parametrize(
    "answer",
    [
        *(move("accept", quote) for quote in ("", "sold", "pay $50", "deal", None, 5)),
        *(move("propose", "Well", **{"unit price": x}) for x in (101, "5", True, [], float("nan"))),
        *(
            move("propose", "Well", tea=x)
            for x in (1, {"ann": 2, "bob": 2}, {"cy": 1}, {"ann": 0.5})
        ),
        move("propose", "Well"),
        move("propose", "Well", colour="red"),
        move("accept", "Well", delivery="soon"),
        move("bribe", "Well"),
        {"statements": []},
        {"statements": 3, "move": None},
        {"move": ["accept"]},
        *(
            {**move("accept", "Well"), "statements": [each]}
            for each in (
                "prefer tea over over",
                stating("priority", more="tea", less="tea"),
                stating("priority", more="tea", less="months"),
                stating("preference", issue="months", better="6", worse="standard"),
                stating("limit", issue="tea", bound="at most", amount=1),
                stating("limit", issue="unit price", bound="below", amount=1),
                stating("limit", issue="unit price", bound="at most", amount=500),
            )
        ),
    ],
)
def test_what_fails_a_check_gives_no_move(answer):
    found, why = check(answer)
    assert not found
    assert why


@pytest.mark.parametrize(
    ("given", "statement"),
    [
        (stating("priority", more="tea", less="over"), 'prefer tea over "over"'),
        (
            stating("preference", issue="delivery", better="next day", worse="standard"),
            'prefer {delivery: "next day"} over {delivery: standard}',
        ),
        (
            stating("limit", issue="unit price", bound="at least", amount=9.5, implied=True),
            'limit "unit price" >= 9.5',
        ),
    ],
)
def test_statements_are_valid_and_stand_alone_beside_a_logs_own_offers(given, statement):
    found = check({**move("accept", "Well"), "statements": [given, given]}, in_full=False)
    assert found == ([Said("state", (0, 4), statement=statement, derived=given["implied"])], "")
    language = ts.loads(
        'agents: ann, bob\nissue "unit price": 0.0..100.0\nissue delivery: standard, "next day"\n'
        'item tea: 3\nitem "over": 2\nann: say hello\n'
    ).protocol.language
    assert language.parse(Scanner(statement))[0] == statement.split()[0]


def test_a_span_keeps_its_place_after_withheld_reasoning():
    [[said]] = read(PRICE, [Turn("ann", text := f"<plan>Abgemacht</plan> {TALK[3]}")], "m")
    assert said.span == (len(text) - 10, len(text) - 1)


def test_a_misfit_is_unread_and_says_why(server):
    server.reply = lambda text: completion(move("propose", text, price=400))
    with pytest.warns(UserWarning, match="outside the declared issues"):
        assert read(PRICE, TURNS[:1], "m") == [[Said("unread", (0, 10))]]


def test_a_rerun_is_free_and_the_same(server, tmp_path, monkeypatch):
    assert read(PRICE, TURNS, "m") == READ
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    assert read(PRICE, TURNS, "m") == READ
    assert len(server.requests) == len(kept(tmp_path)) == 4
    assert not any(KEY in path.read_text(encoding="utf-8") for path in kept(tmp_path))


def test_another_model_address_or_issue_is_asked_anew(server, monkeypatch):
    read(PRICE, TURNS[:1], "m")
    read(PRICE, TURNS[:1], "n")
    read(MIXED, TURNS[:1], "m")
    monkeypatch.setenv("OPENAI_BASE_URL", os.environ["OPENAI_BASE_URL"] + "/other")
    read(PRICE, TURNS[:1], "m")
    assert len(server.requests) == 4


def test_a_damaged_answer_is_asked_again(server, tmp_path):
    read(PRICE, TURNS, "m")
    kept(tmp_path)[0].write_bytes(b'{"move": \xff')
    assert read(PRICE, TURNS, "m") == READ
    assert len(server.requests) == 5


def test_a_cache_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(ts.InputError, match="TRACESEM_CACHE"):
        read(PRICE, TURNS, "m")


def test_calls_run_at_once_and_need_no_key(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    together = Barrier(4, timeout=30)
    server.reply = lambda text: (together.wait(), sound(text))[1]
    assert read(PRICE, TURNS, "m") == READ
    assert server.keys == {"Bearer none"}


def test_json_is_found_after_reasoning_and_inside_a_fence(server):
    answer = json.dumps(move("accept", "Abgemacht"))
    server.reply = lambda _: completion(f"<think>{{hm}}</think>```json\n{answer}\n```")
    assert read(PRICE, TURNS[3:], "m") == READ[3:]


FAULTS = {
    "server error": lambda server: fault(503),
    "hang-up": lambda server: None,
    "time-out": StandIn.hang,
    "web page": lambda server: (200, "<html>"),
    "no choices": lambda server: (200, {"choices": []}),
    "no content": lambda server: completion(None),
    "cut short": lambda server: completion('{"move": {"quote": "x"}, "statem'),
    "rate limit": lambda server: fault(429, Retry_After="0.01"),
    "too long": lambda server: fault(400, "the context is too long"),
}


@pytest.mark.parametrize("kind", [kind for kind in FAULTS if kind != "too long"])
def test_a_passing_fault_costs_nothing(server, monkeypatch, kind):
    monkeypatch.setenv("TRACESEM_MODEL_TIMEOUT", "1" if kind == "time-out" else "")
    server.reply = lambda t: FAULTS[kind](server) if server.texts.count(t) == 1 else sound(t)
    assert read(PRICE, TURNS, "m") == READ


@pytest.mark.parametrize("kind", [kind for kind in FAULTS if kind != "rate limit"])
def test_a_message_that_always_fails_is_unread_and_not_kept(server, monkeypatch, tmp_path, kind):
    monkeypatch.setenv("TRACESEM_MODEL_TIMEOUT", "1" if kind == "time-out" else "")
    server.reply = lambda text: FAULTS[kind](server) if text == TALK[0] else sound(text)
    with pytest.warns(UserWarning, match="a rerun asks again"):
        assert read(PRICE, TURNS, "m") == [[Said("unread", (0, 10))], *READ[1:]]
    assert len(kept(tmp_path)) == 3
    server.reply, server.texts = sound, []
    assert (read(PRICE, TURNS, "m"), server.texts) == (READ, TALK[:1])


def test_a_server_that_is_too_slow_for_calls_at_once_gets_them_singly(server, monkeypatch):
    monkeypatch.setenv("TRACESEM_MODEL_TIMEOUT", "1")
    slot = Lock()

    def reply(text):
        if server.texts.count(text) == 1 or not slot.acquire(blocking=False):
            return server.hang()
        server.over.wait(0.1)
        slot.release()
        return sound(text)

    server.reply = reply
    assert read(PRICE, TURNS, "m") == READ
    assert sorted(server.texts) == sorted(TALK * 2)


def test_a_parameter_that_the_model_refuses_is_left_out(server):
    refusal = fault(400, "Unsupported value: 'temperature'")
    server.reply = lambda text: refusal if "temperature" in server.requests[-1] else sound(text)
    assert read(PRICE, TURNS[:1], "m") == read(PRICE, [Turn("ann", "Tag")], "m") == [[]]
    assert ["temperature" in request for request in server.requests] == [True, False, False]


@pytest.mark.parametrize("command", ["check", "audit"])
@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (fault(401, f"Incorrect key {KEY}"), "check OPENAI_API_KEY"),
        (fault(404), "check the model's name"),
        (fault(400, "there is no model m"), "there is no model m"),
        (fault(429, code="insufficient_quota"), "answered 429"),
        (fault(429, Retry_After=86400), "again later"),
        (fault(500), "answered 500"),
        ((200, "<html>"), "no chat completion"),
        (None, "cannot be reached"),
    ],
)
def test_a_useless_server_is_one_error(run, server, corpus, tmp_path, command, reply, words):
    server.reply = lambda _: reply
    done = run(command, *corpus)
    assert (done.exit_code, done.stdout, done.stderr.count("error:")) == (2, "", 1)
    assert words in done.stderr
    assert KEY not in done.stderr
    assert len({text for text in server.texts if "Hallo" in text}) <= 1
    assert kept(tmp_path) == []


def test_a_server_that_is_down_is_one_error(run, corpus, monkeypatch):
    with socket.socket() as ours:  # it holds the port, and does not listen
        ours.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{ours.getsockname()[1]}/v1")
        done = run("check", *corpus)
    assert (done.exit_code, done.stderr.count("cannot be reached")) == (2, 1)


def test_a_server_that_never_answers_is_an_error(server, monkeypatch):
    monkeypatch.setenv("TRACESEM_MODEL_TIMEOUT", "0.2")
    server.reply = lambda _: server.hang()
    with pytest.raises(ts.InputError, match="TRACESEM_MODEL_TIMEOUT"):
        read(PRICE, TURNS, "m")


def test_workers_share_the_cache_and_stop_at_an_error(run, server, corpus):
    server.reply = lambda _: fault(401)
    failed = run("audit", *corpus, "--jobs", 2)
    assert (failed.exit_code, failed.stderr.count("error:")) == (2, 1)
    server.reply = sound
    first = run("audit", *corpus, "--json", "--jobs", 2)
    server.reply = lambda _: fault(401)
    again = run("audit", *corpus, "--json")
    assert (first.exit_code, again.exit_code, first.stdout) == (0, 0, again.stdout)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a terminal")
def test_progress_shows_and_an_interrupt_keeps_the_answers(server, corpus, tmp_path):
    server.reply = lambda text: server.hang() if text == TALK[3] else sound(text)
    ours, theirs = os.openpty()
    process = started("audit", *corpus, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    with process, open(ours, "rb", buffering=0) as terminal:
        shown = b""
        while b"3 of 4 messages" not in shown:
            shown += terminal.read(4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) != 0  # the call that hangs is still under way
    assert len(kept(tmp_path)) == 3


def test_the_error_names_the_extra(run, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert run("check", *corpus).stderr.count("trace-semantics[model]") == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_BASE_URL", ""),
        ("OPENAI_BASE_URL", "127.0.0.1:8080"),
        ("OPENAI_BASE_URL", "http://127.0.0.1:port"),
        ("OPENAI_API_KEY", "clé"),
        ("TRACESEM_MODEL_CALLS", "0"),
        ("TRACESEM_MODEL_TIMEOUT", "soon"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ts.InputError, match=name):
        Settings.of({"OPENAI_BASE_URL": os.environ["OPENAI_BASE_URL"], name: value})
