"""How to read dialogues: the options that every function that reads one takes."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, TypedDict

from ..deals.language.moves import DealLanguage, strays
from ..deals.prices import unpriced
from ..dialogue import Protocol, Transcript
from ..dialogue.registry import Registry
from ..syntax import InputError, suggestion
from .format import Format, Reading
from .protocols import protocol_named
from .source import Source
from .translate import translated

PathLike = str | os.PathLike[str]
Pairs = Mapping[str, str] | Iterable[str]
"""A mapping, or its items written as on the command line."""

_MODULES = {
    "aif": "aif.reader",
    "craigslist": "platforms.craigslist",
    "deal-or-no-deal": "platforms.deal_or_no_deal",
    "negotiation-arena": "platforms.negotiation_arena",
    "casino": "platforms.casino",
    "llm-deliberation": "platforms.llm_deliberation",
    "negmas": "platforms.negmas",
    "geniusweb": "platforms.geniusweb",
    "chat": "chat.reader",
    "table": "table.reader",
    "text": "chat.text",
    "dlg": "dlg.reader",
}
"""In the order in which they are tried, after those of plug-ins."""
_FOR_LOGS = ("setup", "columns", "acts", "pattern", "decimal", "speakers", "reader")


@cache
def _ours(name: str) -> Format:
    module = import_module(f".{_MODULES[name]}", __package__)
    return Format(name, module.recognises, module.read, getattr(module, "accompanies", None))


FORMATS = Registry("format", Format, tuple(_MODULES), _ours)


class Options(TypedDict, total=False):
    """The command line's flags of the same names."""

    format: str | Format | None
    protocol: PathLike | Protocol | None
    monotonic: bool
    as_printed: bool
    setup: PathLike | None
    columns: Pairs
    acts: Pairs
    pattern: Pairs
    decimal: str | None
    speakers: Pairs
    prose: bool
    prose_model: str | None
    reader: Callable[..., Iterable[Sequence[Any]]] | None


def _pairs(given: Pairs, form: str, *, listed: bool = True) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return list(given.items())
    texts = [given] if isinstance(given, str) else given
    items = [item for text in texts for item in (text.split(",") if listed else [text]) if item]
    for item in items:
        if not re.fullmatch(r"[^=]+=.+", item, re.S):
            raise InputError(f"{item} is not of the form {form}")
    parts = (item.partition("=") for item in items)
    return [(key.strip(), value.strip() if listed else value) for key, _, value in parts]


def held(options: Options) -> Options:
    """The options with their setup as a source, so that a pipe can serve more than once."""
    setup = options.get("setup")
    return {**options, "setup": Source.of(setup)} if setup else options


def _decimal(given: str | None) -> str | None:
    marks = {".": ".", "point": ".", "dot": ".", ",": ",", "comma": ","}
    if given is not None and str(given).lower() not in marks:
        raise InputError(f"{given} is not a decimal mark", hint="choose point or comma")
    return given and marks[given.lower()]


def reading(options: Options) -> Reading:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}")
    format, protocol, setup = options.get("format"), options.get("protocol"), options.get("setup")
    if format and not isinstance(format, Format) and format not in FORMATS:
        raise InputError(f"{format} is not a format", hint=suggestion(str(format), FORMATS))
    if (model := options.get("prose_model")) is not None and not str(model).strip():
        raise InputError("--prose-model needs a model's name", hint="or use --prose, with no model")
    how = Reading(
        protocol_named(protocol) if protocol else None,
        Source.of(setup) if setup else None,
        dict(_pairs(options.get("columns", ()), "OURS=THEIRS")),
        tuple(_pairs(options.get("acts", ()), "THEIRS=OURS")),
        tuple(_pairs(options.get("pattern", ()), "ACT=REGEX", listed=False)),
        _decimal(options.get("decimal")),
        dict(_pairs(options.get("speakers", ()), "THEIRS=OURS")),
        options.get("reader"),
        bool(options.get("prose") or options.get("prose_model")),
    )
    if how.setup:
        how.setup.text  # noqa: B018 (read now, so that it goes with each dialogue to a worker)
    return how


def adjusted(transcript: Transcript, options: Options, how: Reading | None = None) -> Transcript:
    """The transcript under the protocol and the reading that the options ask for."""
    protocol, name = transcript.protocol, options.get("protocol")
    # A .dlg file has its own declarations and no columns; only it keeps its lines.
    idle = [flag for flag in _FOR_LOGS if options.get(flag)] if transcript.lines else []
    wanted = protocol_named(name) if name else protocol
    if name and (wanted.name, wanted.file) != (protocol.name, protocol.file):
        from ..together.family import replacing

        if replaced := replacing(protocol, wanted):
            protocol = replaced
        else:
            setup = (how or reading(options)) if "setup" in idle else None
            idle = [flag for flag in idle if flag != "setup"]
            transcript = translated(transcript, wanted, setup)
            protocol = transcript.protocol
    protocol = protocol.with_options(
        monotonic=options.get("monotonic", False), as_printed=options.get("as_printed", False)
    )
    warnings = [f"--{flag} is for tables and chats, and changes nothing here" for flag in idle]
    if options.get("as_printed") and not protocol.game.amended:
        warnings.append(f"--as-printed changes nothing under {protocol.name}")
    if options.get("prose") or options.get("prose_model"):
        from ..prose.moves import with_prose

        transcript = with_prose(replace(transcript, protocol=protocol), options.get("prose_model"))
    doubts = list[str]()
    if deals := protocol.language.part(DealLanguage):
        moves = transcript.moves
        moves = moves if deals is protocol.language else tuple(filter(deals.owns, moves))
        doubts = [*strays(deals.setup.issues, moves), *unpriced(deals, moves)]
    warnings += (doubt for doubt in doubts if doubt not in transcript.warnings)
    if protocol is transcript.protocol and not warnings:
        return transcript
    return replace(transcript, protocol=protocol, warnings=(*transcript.warnings, *warnings))
