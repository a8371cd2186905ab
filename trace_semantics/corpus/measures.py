"""The measures of any dialogue, whatever its game: its rounds, and who played whom."""

from ..dialogue import Measure, Result, Transcript


def rounds(result: Result) -> int:
    """A round lasts until someone who has had a turn in it takes another."""
    count, spoken, last = 0, set[str](), None
    for move in result.trace.transcript.moves:
        if move.speaker is None or move.speaker == last or move.derived:
            continue
        if not spoken or move.speaker in spoken:
            count, spoken = count + 1, set()
        spoken.add(last := move.speaker)
    return count


def model(transcript: Transcript, agent: str) -> str:
    return transcript.fields.get(f"{agent}.model", transcript.fields.get("model", ""))


def opponent_model(result: Result, agent: str) -> str | None:
    """The models of the other agents, each once, in alphabetical order."""
    transcript = result.trace.transcript
    models = {model(transcript, other) for other in transcript.agents if other != agent}
    return ", ".join(sorted(models - {""})) or None


MEASURES = (
    Measure(
        "rounds",
        "rounds",
        rounds,
        summary="mean",
        least=0,
        meaning="how many times the talk went round the speakers",
    ),
    Measure("opponent_model", "the opponent's model", opponent_model, "agent"),
)
