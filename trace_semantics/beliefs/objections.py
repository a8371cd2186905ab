"""Why a move is illegal: the definition or condition that it fails, in words."""

from typing import NamedTuple

from bilattice import Belnap, Proposition, Term

from ..dialogue import Breach
from ..syntax.wording import listing
from .rules import Standpoint, offers, undenied, unoffered
from .syntax import show
from .universe import Universe


class Hearing(NamedTuple):
    """A speaker's standpoint towards a listener, with their names."""

    universe: Universe
    x: Standpoint
    speaker: str
    listener: str
    as_printed: bool

    def named(self, propositions: int) -> str:
        return listing(map(show, self.universe.listed(propositions)), most=6)


def objection(hearing: Hearing, act: str, content: Proposition | Term) -> Breach | None:
    """The first rule that an act breaks."""
    if isinstance(content, Term):
        fault = _disagree(hearing, content)
    else:
        universe = hearing.universe
        # What is outside the universe is a bit that no set holds.
        outside = 1 << len(universe.propositions)
        p = universe.set_of([content]) if content in universe else outside
        fault = (_offer if act == "offer" else _grant if act == "grant" else _deny)(hearing, p)
    return fault and breach(fault, hearing.speaker, act, content)


def breach(fault: tuple[str, str], speaker: str, act: str, content: Proposition | Term) -> Breach:
    doing = {"disagree": "agrees to disagree about", "deny": "denies"}.get(act, f"{act}s")
    return Breach(fault[0], f"{speaker} {doing} {show(content)}, but {fault[1]}.")


Fault = tuple[str, str] | None


def _offer(hearing: Hearing, q: int) -> Fault:
    universe, x, _, y, _ = hearing
    rule = "Definition 1" if q & x.desires or not x.wanted & x.mine.offered else "Definition 4"
    if q & ~x.believes:
        return rule, "does not believe it"
    if not q & ~x.theirs.said:
        return rule, f"already knows that {y} believes it"
    if q & x.mine.offered:
        return rule, f"has already offered it to {y}"
    if not q & offers(universe, x):
        return rule, f"does not desire that {y} believe it, and it completes no earlier offer"
    return None


def _grant(hearing: Hearing, p: int) -> Fault:
    x, y = hearing.x, hearing.listener
    if p & x.grants:
        return None
    if not p & x.theirs.offered:
        return "Definition 2", f"{y} has not offered it"
    return "Definition 2", f"{y} already knows that" if p & x.believes else "does not believe it"


def _deny(hearing: Hearing, p: int) -> Fault:
    x, y = hearing.x, hearing.listener
    if p & x.denials:
        return None
    if not p & x.theirs.offered:
        return "Definition 3", f"{y} has not offered it"
    return "Definition 3", "believes it" if p & x.believes else "has already denied it"


def _disagree(hearing: Hearing, term: Term) -> Fault:
    universe, x, _, y, as_printed = hearing
    bit = universe.term_set(term)
    mine, theirs = (universe.value(theory, term) for theory in (x.believes, x.theirs.said))
    if not bit & universe.disputes(x.believes, x.theirs.said):
        heard = "nothing" if theirs is Belnap.U else theirs
        values = f"it holds {mine}, and has heard {heard} from {y}"
        return "Condition 1", f"is not aware of a disagreement: {values}"
    if not bit & universe.disputes(x.mine.said, x.theirs.said):
        return "Condition 2", f"has not told {y} that it holds {show(term)}:{mine}"
    if argument := unoffered(universe, x, bit, as_printed):
        missing = argument & ~x.mine.offered
        whole = "" if missing == argument else f", part of the argument {hearing.named(argument)}"
        return "Condition 3", f"has not yet offered {hearing.named(missing)}{whole}"
    if argument := undenied(universe, x, bit, as_printed):
        return "Condition 4", f"has not yet denied {y}'s {hearing.named(argument & ~x.mine.denied)}"
    if bit & x.mine.agreed:
        return "Condition 5", "has done so before"
    return None
