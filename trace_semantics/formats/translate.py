"""Reading a deliberation as a negotiation, which gives it a trace semantics."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..dialogue import Move, Protocol, Trace, Transcript, replay
from ..syntax import InputError, Place, Scanner
from ..syntax.wording import counted, listing
from ..together.switches import outer_parts
from .format import Reading


def translated(
    transcript: Transcript, protocol: Protocol, setup: Reading | None = None
) -> Transcript:
    """The transcript in the words of a protocol of deals, with any declarations of the `setup`."""
    own, place = transcript.protocol, Place(transcript.source)
    if lost := outer_parts(own)[1:]:
        message = f"a dialogue under {own.name} cannot be replayed under {protocol.name}"
        raise InputError(
            message, place, f"name a game for each part, as in general + {lost[0].name}"
        )
    if protocol.family.name != "deals":
        message = f"a dialogue under {own.name} cannot be replayed under {protocol.name}"
        hint = f"{own.name} is of the family {own.family.name}"
        hint += f", and {protocol.name} of {protocol.family.name}"
        raise InputError(message, place, hint)
    if own.family.as_deals is None:
        raise InputError(f"a dialogue under {own.name} has no proposals to translate", place)
    trace = replay(transcript)
    parties = own.family.parties(trace) if own.family.parties else own.agents
    try:
        pairs = zip(transcript.moves, own.family.as_deals(trace), strict=True)
        moves = tuple(_carried_over(move, deal, own) for move, deal in pairs)
        protocol = _declared(setup, transcript, parties) if setup else protocol.declare(parties, ())
    except InputError as error:
        raise InputError(
            error.message, error.place if error.place.source else place, error.hint
        ) from None
    _require_expressible(moves, protocol, place)
    warnings = (*transcript.warnings, *_losses(trace, parties))
    return replace(transcript, protocol=protocol, moves=moves, warnings=warnings)


def _declared(setup: Reading, transcript: Transcript, parties: Sequence[str]) -> Protocol:
    from .setup import declared

    protocol = declared(setup, parties, transcript.fields).protocol
    if protocol.family.name != "deals" or set(protocol.agents) != set(parties):
        raise InputError(f"the setup must be of a negotiation between {listing(parties, most=8)}")
    return protocol


def _require_expressible(moves: Sequence[Move], protocol: Protocol, place: Place) -> None:
    """A setup may declare issues, or proposals that leave out some of the dialogue's."""
    for move in (move for move in moves if move.act == "propose"):
        try:
            protocol.language.parse(Scanner(protocol.language.show(move)))
        except InputError as error:
            raise InputError(error.message, place._replace(line=move.line), error.hint) from None


def _carried_over(move: Move, deal: Move, own: Protocol) -> Move:
    """A move that became talk and has no words keeps its own text for them."""
    silenced = deal.act == "say" and move.act != "say"
    words = move.words or (own.language.show(move) if silenced else "")
    if deal.speaker != move.speaker:  # another's acceptance, which waited for this move
        words = f"On {move.speaker}'s {own.language.show(move)}. {move.words}".rstrip()
        move = move._replace(speaker=deal.speaker, derived=True)
    return move._replace(
        act=deal.act, content=deal.content, words=words, listener=None, target=None
    )


def _losses(trace: Trace, parties: Sequence[str]) -> Iterator[str]:
    """What the translation's verdicts would hide."""
    name, speakers = trace.protocol.name, {step.move.speaker for step in trace.steps}
    if broken := [step.move.time for step in trace.steps if step.breaches]:
        yield f"under {name} this has {counted(len(broken), 'illegal move')}, from time {broken[0]}"
    if speakers and (silent := [a for a in parties if a not in speakers]):
        yield f"a deal needs every agent, even {listing(silent, most=8)}, who never moved"


def pointer(trace: Trace) -> str:
    """How to get the trace semantics of a deliberation that has proposals; otherwise nothing."""
    own = trace.protocol
    if outer_parts(own)[1:]:
        return ""
    if own.family.as_deals and any(m.act == "propose" for m in own.family.as_deals(trace)):
        return "add --protocol general for the trace semantics of its proposals"
    return ""
