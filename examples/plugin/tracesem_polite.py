"""One plug-in of each kind. `pyproject.toml` announces them, so every command has them."""

import trace_semantics as ts
from trace_semantics.plugins import file_format, measure, move_check, variant


def silent(move, earlier):
    if not move.words:
        return f"{move.speaker} rejects without a word."
    return None


polite = move_check("polite", "Did every rejection come with words?", silent, acts="reject")


def words_by(result, agent):
    moves = result.trace.transcript.moves
    return sum(len(move.words.split()) for move in moves if move.speaker == agent)


spoken = measure("spoken", "words spoken", words_by, per="agent")


def read_offers(path):
    """Each line is an agent and its offer, as in `ann tea`."""
    lines = (line.split() for line in path.read_text(encoding="utf-8-sig").splitlines())
    return ts.build((agent, "propose", offer) for agent, offer in filter(None, lines))


offers = file_format("offers", ".offers", read_offers)


def second_offer(move, earlier):
    made = (old.speaker for old in earlier if old.act == "propose")
    if move.act == "propose" and move.speaker in made:
        return f"{move.speaker} has already made its one offer."
    return None


one_offer = variant("one-offer", "latest-offer", second_offer)
