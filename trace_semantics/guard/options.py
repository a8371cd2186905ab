"""What is open to an agent in a dialogue that is going on: its acts, and its offers."""

from collections.abc import Mapping
from typing import Any

from ..deals.language.moves import DealLanguage
from ..dialogue import Language
from ..syntax import InputError
from .choices import examples, passing
from .live import Live


def negotiation(language: Language, wanted: str) -> DealLanguage:
    if deals := language.part(DealLanguage):
        return deals
    raise InputError(f"{wanted} are listed for negotiations, and this is under {language.name}")


def acts(live: Live, speaker: str) -> list[str]:
    """Those of the outermost negotiation, then those of any other game in force, then `say`."""

    def legal(act: str, content: Any) -> bool:
        run, move = live.before(speaker, act, content)
        return move.act == act and not run.replay.step(move).breaches

    deals = live.language.part(DealLanguage)
    tried = examples(deals, live.run.bargaining()) if deals else {"say": [None]}
    found = [act for act, contents in tried.items() if any(legal(act, each) for each in contents)]
    if deals is not live.language:
        from .position import Position

        others = Position(live.run, live.language).acts(speaker)
        found += (act for act in live.language.acts if act in others and act not in found)
    return sorted(found, key=lambda act: act == "say")


def offers(live: Live, language: DealLanguage, speaker: str, given: Mapping[str, Any]) -> list[Any]:
    example = examples(language, live.run.bargaining())["propose"][0]
    run, move = live.before(speaker, "propose", example)

    def faults(offer: Any) -> frozenset[tuple[str, str | None]]:
        found = run.make(move._replace(act="propose", content=offer), keep=False)
        failed = (f for f in found if f.verdict == "fails" and f.agent in (speaker, None))
        return frozenset((finding.check, finding.rule) for finding in failed)

    return passing(language.setup, run.bargaining(), given, faults)
