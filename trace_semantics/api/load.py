"""Getting transcripts: from files, from text, or from a program's own values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, Unpack, runtime_checkable

from ..corpus.discovery import entries
from ..corpus.walking import Paths, roots
from ..dialogue import Transcript
from ..dialogue.envelope import make_move, spoken_after, with_grounds
from ..formats.dlg import reader as dlg
from ..formats.embedding import begun_by
from ..formats.format import Entry
from ..formats.options import Options, PathLike, adjusted, reading
from ..syntax import InputError, Place, suggestion
from ..syntax.scanner import composed


def select(
    paths: Paths,
    id: str | None,
    options: Options,
    output: PathLike | None = None,
) -> Iterator[Entry]:
    """The dialogues under these paths, or the one with this id."""
    ids = []
    for entry in entries(paths, options, output):
        if id is None:
            yield entry
        elif entry.id == str(id):
            yield entry
            return
        else:
            ids.append(entry)
    if id is not None:
        if len(ids) == 1:
            ids[0].load()  # an unreadable file is the better explanation
        hint = suggestion(str(id), (entry.id for entry in ids[:1000]))
        raise InputError(f"no dialogue has the id {id}", hint=hint)


@runtime_checkable
class Mechanism(Protocol):
    """What marks a NegMAS mechanism, since we never import NegMAS."""

    negotiators: Any
    history: Any


def load(
    path: Paths | Mechanism, *, id: str | None = None, **options: Unpack[Options]
) -> Transcript:
    """Read one dialogue, from a file, memory or a live NegMAS mechanism. `id` picks among many."""
    if isinstance(path, Mechanism):
        from ..formats.platforms.negmas_run import live

        reading(options)  # refuses a bad option
        return adjusted(live(path), options)
    found = select(tops := roots(path), id, options)
    first = next(found)
    if second := next(found, None):
        hint = f"pick one with --id, such as {first.id} or {second.id}"
        raise InputError(
            "there is more than one dialogue here", Place(", ".join(map(str, tops))), hint
        )
    return first.load()


def load_all(paths: Paths, **options: Unpack[Options]) -> Iterator[Transcript]:
    """Read each dialogue in these files and folders, or in these values."""
    return (entry.load() for entry in entries(paths, options))


def loads(text: str, **options: Unpack[Options]) -> Transcript:
    """Read a transcript from `.dlg` text."""
    return adjusted(dlg.parse(text, reading(options)), options)


def dumps(transcript: Transcript) -> str:
    """A transcript as `.dlg` text."""
    from ..formats.dlg.writer import write

    return write(transcript)


def build(
    moves: Iterable[Sequence[Any]], declarations: str = "", **options: Unpack[Options]
) -> Transcript:
    """A transcript from `(speaker, act)` or `(speaker, act, content)`, and `.dlg` declarations.

    A fourth item is the listener, the target, or grounds such as `{"given": "dry, ~noisy"}`.

    >>> offers = [("ann", "propose", {"price": 72.5}), ("bob", "accept")]
    >>> print(dumps(build(offers, "protocol: latest-offer")), end="")
    protocol: latest-offer
    agents: ann, bob
    <BLANKLINE>
    ann: propose {price: 72.5}
    bob: accept
    """
    rows = [tuple(row) for row in moves]
    names = (composed(row[0]) for row in rows if row and isinstance(row[0], str))
    speakers = tuple(dict.fromkeys(names))
    begun = begun_by(row[1:] for row in rows if row[1:])
    transcript = dlg.parse(declarations, reading(options), speakers=speakers, begun=begun)
    made, language = [], spoken_after(transcript.protocol.language, transcript.moves)
    for time, row in enumerate(rows, transcript.end + 1):
        try:
            given = ()
            if row[3:] and isinstance(last := row[-1], dict) and last.keys() == {"given"}:
                row, given = row[:-1], last["given"]
            if len(row) not in (2, 3, 4):
                raise InputError("a move is (speaker, act), then any content, listener or target")
            made.append(with_grounds(make_move(language, time, *row), given, language))
            language = language.after(made[-1])
        except InputError as error:
            raise InputError(f"move {time}: {error.message}", hint=error.hint) from None
    return adjusted(replace(transcript, moves=(*transcript.moves, *made)), options)
