"""An agent may be late for one episode, and present at the rest."""

import trace_semantics as ts

HEAD = "protocol: general\nagents: a, b, c\n"
LATE = ["a begin general", "a propose x", "c enter", "b accept x", "c accept x", "a resume"]


def test_entering_an_episode_is_legal_in_batch_and_live():
    rows = [
        line.split() for line in (*LATE, "c propose y", *LATE, "a begin general", "c propose z")
    ]
    monitor = ts.Monitor(HEAD)
    assert not [f for row in rows for f in monitor.push(*row) if f.verdict == "fails"]
    for result in ts.check(ts.build(rows, HEAD)), monitor.result():
        assert result.checks["legal"] == "holds"
        assert [e["outcome"]["time"] for e in result.to_json()["episodes"]] == [5, 12, None]
