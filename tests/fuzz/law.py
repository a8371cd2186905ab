"""What any input must do: give a result that survives being written down, or an `InputError`."""

import json
import signal
from contextlib import contextmanager, suppress
from dataclasses import replace

import trace_semantics as ts

PATIENCE = 20
"""Seconds of processor time after which an input has hung."""


@contextmanager
def watched():
    def hung(*_):
        raise KeyboardInterrupt("this input hangs")  # nothing in the package catches it

    previous = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    except KeyboardInterrupt as stop:
        assert not stop.args, stop
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def meaning(transcript):
    """The verdicts and stores as strict JSON, or None if the dialogue is refused."""
    with suppress(ts.InputError):
        result = ts.check(transcript)
        data, stores = result.to_json(), ts.stores(result.trace)
        json.dumps([data, stores], allow_nan=False)
        # It needs the messages, which `.dlg` does not keep.
        data["checks"].pop("true-to-word", None)
        return data["outcome"], data["checks"], data["agents"], stores
    return None


def survives(load):
    """The dialogues that `load` reads, each having been judged, written and read back."""
    with watched():
        try:
            transcripts = list(load())
        except ts.InputError as error:
            assert error.message
            return []
        for transcript in transcripts:
            text = ts.dumps(transcript)
            again = ts.loads(text)
            assert ts.dumps(again) == text
            assert meaning(again) == meaning(transcript)
        return transcripts


def travels(path, transcripts, options):
    """An audit has a row for each dialogue, a converted table says the same, and DOT is drawn."""
    with watched():
        rows = []
        with suppress(ts.InputError):
            rows = list(audit := ts.audit(path, **options))
            json.dumps([rows, audit.summary], allow_nan=False)
        if not transcripts:
            return
        assert len(rows) == len(transcripts)
        copy = path.with_name("copy" + (".csv", ".jsonl")[path.stat().st_size % 2])
        ts.convert(path, copy, **options)
        assert list(map(said, ts.load_all(copy))) == list(map(said, transcripts))
        with suppress(ts.InputError):
            ts.draw(transcripts[0], path.with_name("picture.dot"))


def said(transcript):
    """As a file can hold it: with a null or half of a surrogate pair spelt out."""
    moves = tuple(move._replace(named=None) for move in transcript.moves)
    text = ts.dumps(replace(transcript, moves=moves, fields={}))
    return text.replace("\0", "\\x00").encode(errors="backslashreplace").replace(b"\\\\", b"\\")


def typed(monitor, lines):
    """A line is made, or is refused and changes nothing."""
    for line in lines:
        before = monitor.transcript
        with watched():
            try:
                monitor.play(line)
            except ts.InputError:
                assert monitor.transcript == before
            else:
                assert len(monitor.transcript.moves) > len(before.moves)
    survives(lambda: [monitor.transcript])


def heard(monitor, speaker, message):
    """No message raises or is lost, and a draft of it changes nothing and foretells it."""
    with watched():
        before = monitor.transcript
        foretold = monitor.would_say(speaker, message)
        assert monitor.transcript == before
        assert monitor.hear(speaker, message) == foretold
        assert monitor.transcript != before
    survives(lambda: [monitor.transcript])
