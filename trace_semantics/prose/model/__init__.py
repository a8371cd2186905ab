"""Having a language model do the reading.

Each message makes one `question`. Those that are not in the `cache` go to the `endpoint`, several
at once on `threads`, and each `answer` is checked. `settings` come from the environment.
"""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from threading import Event

from ...syntax.wording import counted
from ..progress import counting
from ..reasoning import withheld
from ..said import Said, Topic, Turn
from .answer import checked, parsed
from .cache import Cache
from .endpoint import Unanswered, connected
from .question import Questions
from .settings import Settings
from .threads import Room, as_finished


def read(topic: Topic, turns: Sequence[Turn], model: str) -> list[list[Said]]:
    """What each turn says. One whose answer is missing, or fails a check, is unread."""
    turns = [turn._replace(text=withheld(turn.text)) for turn in turns]  # only chats have done so
    questions = Questions(topic, turns, model)
    answers = _answers(questions, Settings.of(os.environ))
    found: list[list[Said]] = [[] for _ in turns]
    faults = set[str]()
    for place, answer in answers.items():
        turn = turns[place]
        if isinstance(answer, Unanswered):
            said, fault = list[Said](), f"{answer}; a rerun asks again"
        else:
            said, fault = checked(answer, turn, topic)
        unread = [Said("unread", (0, len(turn.text)))] if fault and turn.in_full else []
        found[place] = said + unread
        faults.add(fault)
    for fault in sorted(faults - {""}):
        warnings.warn(f"{model} left a message unread: {fault}", stacklevel=2)
    return found


def _answers(questions: Questions, settings: Settings) -> Mapping[int, str | Unanswered]:
    """The answer on each turn that has words. The same question is asked only once."""
    cache = Cache.of(settings)
    keys = {place: cache.key(questions.about(place)) for place in questions.places}
    answers: dict[str, str | Unanswered] = {
        key: text for key in keys.values() if parsed(text := cache.get(key)) is not None
    }
    if missing := {key: place for place, key in keys.items() if key not in answers}:
        server, room = connected(settings, os.getpid()), Room(settings.calls)

        def ask(key: str, stop: Event) -> str | Unanswered:
            answer = server.answer(questions.about(missing[key]), questions.trial(), room, stop)
            if isinstance(answer, str):
                cache.put(key, answer)  # at once, so that an interrupt loses nothing
            return answer

        with (
            counting(f"of {counted(len(missing), 'message')} read by the model") as progress,
            closing(as_finished(ask, list(missing), settings.calls)) as finished,
        ):
            for count, (key, answer) in enumerate(finished, 1):
                answers[key] = answer
                if progress:
                    progress(count)
    return {place: answers[key] for place, key in keys.items()}
