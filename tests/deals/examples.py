"""One-line transcripts, in which ` / ` parts the lines."""

import trace_semantics as ts


def played(text, **options):
    return ts.replay(ts.loads(text.replace(" / ", "\n"), **options))


def checked(text, **options):
    return ts.check(played(text, **options))


def arrows(store):
    return {f"{less} {more}" for less, more in store.arrows()}
