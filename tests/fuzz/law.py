"""What any input must do: give a result that survives being written down, or an `InputError`."""

import json
import signal
from contextlib import contextmanager, suppress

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
