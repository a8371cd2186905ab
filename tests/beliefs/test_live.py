from trace_semantics import Monitor
from trace_semantics.beliefs.game import AgreeToDisagree


def test_a_monitor_sums_up_only_a_dialogue_that_has_ended(monkeypatch):
    times, close = [], AgreeToDisagree.close

    def counted(game, state, time):
        times.append(time)
        return close(game, state, time)

    monitor = Monitor("protocol: agree-to-disagree\nbelieves a: p:t, q:t\nwants a -> b: p:t, q:t")
    monkeypatch.setattr(AgreeToDisagree, "close", counted)
    for fact in "p:t", "q:t":
        monitor.push("a", "offer", fact)
        monitor.push("b", "grant", fact)
    assert set(times) == {4} and monitor.outcome.status == "agreement"
