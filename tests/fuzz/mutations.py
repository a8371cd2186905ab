"""Strategies that spoil a good input a little, so that most of it still reaches the parser."""

import json
import re

from hypothesis import strategies as st

TOKEN = re.compile(r'"[^"\n]*"|\w+(?:[-.]\w+)*|<->|->|<-|\.\.|\s+|.')
NUMBERS = ["0", "-1", "1", "0.5", "1/3", "1/0", "1e9", "1e400", "1e-400", "1e99999999", "9" * 99]
NUMBERS += ["9" * 5000, "nan", "inf", "²", "٣", "1_0", "007", "0..0", "9..1", "0..9999999999999"]
NAMES = ['""', '" "', '"a b"', '"a\\"b"', '"#"', '" -- "', '"1"', '"over"', '"no-deal"', '"t"']
NAMES += ["t", "_", "X", "not", "é", "e\u0301", "İ", "名", "no-deal", "true", "say", "agents"]
MARKS = [
    *"()[]{}<>=,:;.-+*/^~&|!?$#\"'\\“”¬∧→\n\r\t\0\x0c\x85\u2028\ufeff\u00a0",
    "->",
    "<-",
    " --",
]
ODD = st.sampled_from([*NUMBERS, *NAMES, *MARKS, "(" * 2000, "~" * 2000, "f(" * 2000, "2^" * 2000])
DEEP = "\0deep"
"""Stands for JSON that is nested deeper than Python can write."""
VALUES = st.sampled_from(
    [None, True, 0, -1, 2, 0.5, 10**30, 10**400, 1e308, 5e-324, float("nan"), float("inf")]
) | st.sampled_from(
    ["", [], {}, [None], [[]], {"": {}}, ["a", 1], "a\nb", "\ud800", DEEP, DEEP * 2]
)


def index(items):
    return st.integers(0, len(items) - 1)


@st.composite
def edited(draw, items, others):
    """The items with one dropped, added, replaced or moved, or with the end cut off."""
    if not items:
        return [draw(others)]
    items, at = list(items), draw(index(items))
    match draw(st.sampled_from(["replace", "add", "drop", "move", "replace", "add", "cut"])):
        case "replace":
            items[at] = draw(others)
        case "add":
            items.insert(at, draw(others))
        case "drop":
            del items[at]
        case "move":
            items.insert(draw(index(items)), items.pop(at))
        case "cut":
            del items[at:]
    return items


def kind(token):
    return token[0].isdigit(), token[0].isalpha() or token[0] == '"'


@st.composite
def mutated(draw, text, strangers=("",)):
    """The text after a few edits to its lines and tokens. `strangers` are other files' lines."""
    lines, own = text.split("\n"), TOKEN.findall(text) or [" "]
    for _ in range(draw(st.integers(1, 3))):
        how = draw(st.sampled_from(["like", "line", "token"])) if any(lines) else "line"
        if how == "line":
            lines = draw(edited(lines, st.sampled_from(lines or [""]) | st.sampled_from(strangers)))
            continue
        at = draw(st.sampled_from([n for n, line in enumerate(lines) if line]))
        tokens = TOKEN.findall(lines[at])
        if how == "token":
            tokens = draw(edited(tokens, st.sampled_from(own) | ODD))
        else:  # a name for a name and a number for a number, which tends to parse
            old = draw(st.sampled_from([t for t in tokens if any(kind(t))] or tokens))
            like = [t for t in (*own, *NUMBERS, *NAMES) if kind(t) == kind(old)] or own
            new = draw(st.sampled_from(list(dict.fromkeys(like))))
            if draw(st.booleans()):
                lines = ["".join(new if t == old else t for t in TOKEN.findall(x)) for x in lines]
                continue
            tokens[tokens.index(old)] = new
        lines[at] = "".join(tokens)
    return "\n".join(lines)


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@st.composite
def reshaped(draw, value):
    """A JSON value with a few parts dropped, renamed, repeated, or swapped for something else."""
    box = [json.loads(json.dumps(value))]
    for _ in range(draw(st.integers(1, 2))):
        parts = list(places(box))[1:]
        (*way, key), old = parts[draw(index(parts))]
        parent = box
        for step in way:
            parent = parent[step]
        how = draw(st.sampled_from(["value", "value", "text", "other", "key", "drop"]))
        if how == "drop" and way:
            del parent[key]
        elif how == "key" and isinstance(parent, dict):
            name = draw(ODD | st.sampled_from(list(parent)))
            parent[name] = parent.pop(key)
        elif how == "key":
            parent.insert(key, json.loads(json.dumps(old)))
        elif how == "text":
            parent[key] = draw(mutated(old) if isinstance(old, str) else ODD)
        else:
            new = parts[draw(index(parts))][1] if how == "other" else draw(VALUES)
            parent[key] = json.loads(json.dumps(new))
    return box[0]


def written(value):
    """JSON, nested both just short of what Python reads and far past it."""
    text = json.dumps(value).replace(json.dumps(DEEP * 2), "[" * 10**5 + "]" * 10**5)
    return text.replace(json.dumps(DEEP), "[" * 900 + "]" * 900)


def expressions(atoms, *forms):
    """Text from a grammar in which each `@` of a form is a smaller expression."""

    def larger(inner):
        def fill(form, *parts):
            return form.replace("@", "{}").format(*parts)

        return st.builds(fill, st.sampled_from(forms), inner, inner)

    good = st.recursive(st.sampled_from(atoms), larger, max_leaves=8)
    return good | good.flatmap(mutated)
