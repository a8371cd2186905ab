"""Categories, functors, bilattices and theories as pictures, apart from any dialogue."""

from collections.abc import Hashable, Iterable
from typing import Any

from bilattice import FOUR, Bilattice, Lattice, Proposition, Theory
from bilattice.terms import facts

from ..category import (
    Category,
    Functor,
    NaturalTransformation,
    TabulatedCategory,
    is_lawful,
    violations,
)
from ..deals.proposal import FP, ND, Distinguished, Stamped, Terms
from ..deals.views.panels import label, node_of, shorten
from ..syntax.wording import counted, listing
from ..viewing import Edge, Graph, Node, Panel, View
from ..viewing.diamond import diamond
from .text import superscript

MOST_OBJECTS, MOST_ARROWS = 64, 200
KINDS = Category, TabulatedCategory, Functor, NaturalTransformation, Lattice, Bilattice, Theory
_LEGEND = {"arrow": "to the greater", "baseline": "ND: no deal", "goal": "FP: future prospects"}


def picture(value: object) -> View:
    """One of `KINDS`, shortened if it is too large to lay out."""
    match value:
        case Category():
            return Graph("", (_hasse(value, _shown(value)),), _LEGEND, 1)
        case Lattice():
            return picture(Category.generated(value.elements, value.covers()))
        case TabulatedCategory():
            return _tabulated(value)
        case Functor():
            return _functor(value)
        case NaturalTransformation():
            return _transformation(value)
        case Bilattice():
            return diamond(value)
        case Theory():
            return _theory(value)
    raise TypeError(f"there is no picture of a {type(value).__name__}")


def _name(item: Hashable) -> str:
    """A plain tuple would quote its parts."""
    if isinstance(item, Stamped):
        node = node_of(item)
        return node.label + (superscript(item.time) if node.raised else f" at {item.time}")
    return f"({', '.join(map(_name, item))})" if type(item) is tuple else str(item)


def _node(key: str, item: Hashable) -> Node:
    if isinstance(item, Stamped | Distinguished):
        return node_of(item)._replace(key=key)
    return Node(key, label(item) if isinstance(item, Terms) else _name(item))


def _key(shown: Category[Any], item: Hashable) -> str:
    return str(shown.index[item])


def _shown(category: Category[Any], essential: Iterable[Hashable] = ()) -> Category[Any]:
    """The latest objects that fit. Graphviz slows with the arrows, so many of those halve it."""
    most, kept = MOST_OBJECTS, [ND, FP, *essential]
    while True:
        shown = shorten(category, most, kept[:most], reversed(category.objects))
        if len(_arrows(shown)) <= MOST_ARROWS:
            return shown
        most //= 2


def _arrows(shown: Category[Any]) -> list[tuple[Any, Any]]:
    return list(shown.hasse() if is_lawful(shown) else shown.arrows())


def _hasse(whole: Category[Any], shown: Category[Any], title: str = "") -> Panel:
    nodes = tuple(_node(_key(shown, item), item) for item in shown.objects)
    total, notes = len(whole.objects), []
    if left := total - len(nodes):
        notes.append(f"Shortened: {left:,} of {total:,} objects left out.")
    if not is_lawful(shown):
        notes.append("This breaks the category laws, so every arrow but the identities is drawn.")
    edges = tuple(Edge(_key(shown, a), _key(shown, b)) for a, b in _arrows(shown))
    return Panel(title or counted(total, "object"), nodes, edges, "\n".join(notes))


def _marked(panel: Panel, shown: Category[Any], items: Iterable[Hashable]) -> Panel:
    keys = {_key(shown, item) for item in items if item in shown.index}
    nodes = (n._replace(style="marked") if n.key in keys else n for n in panel.nodes)
    return panel._replace(nodes=tuple(nodes))


def _ends(functor: Functor[Any, Any]) -> tuple[Category[Any], Category[Any]]:
    fault = next(violations(functor), None)
    source = _shown(functor.source, fault.witness if fault else ())
    images = dict.fromkeys(functor(a) for a in source.objects if a in functor.objects)
    return source, _shown(functor.target, images)


def _functor(functor: Functor[Any, Any]) -> Graph:
    """Each object says where it goes, since lines between the panels would hide the arrows."""
    (source, target), images = _ends(functor), functor.objects
    left = _hasse(functor.source, source, "source")
    nodes = tuple(
        node._replace(detail=f"↦ {_name(images[item])}" if item in images else "no image")
        for node, item in zip(left.nodes, source.objects, strict=True)
    )
    edges = tuple(
        edge
        if a in images and b in images and (images[a], images[b]) in functor.target
        else edge._replace(style="dropped")
        for edge, (a, b) in zip(left.edges, _arrows(source), strict=True)
    )
    right = _hasse(functor.target, target, "target")
    if not set(images.values()).issuperset(target.objects):
        right = _marked(right, target, images.values())
    legend = {**_LEGEND, "marked": "the image of an object", "dropped": "an arrow with no image"}
    fault = next(violations(functor), None)
    title, note = ("Not a functor", fault.message) if fault else ("A functor", "")
    panels = left._replace(nodes=nodes, edges=edges), right
    return Graph(title, panels, legend, 2, note)


def _transformation(natural: NaturalTransformation[Any, Any]) -> Graph:
    """The category in which the components lie, with each named for its object."""
    whole, fault = natural.source.target, next(violations(natural), None)
    named: dict[tuple[Any, Any], list[str]] = {}
    if not fault or fault.law == "component":
        for item, arrow in natural.components.items():
            named.setdefault(arrow, []).append(_name(item))
    shown = _shown(whole, dict.fromkeys(end for arrow in named for end in arrow))
    panel = _hasse(whole, shown)
    components = {
        (keys := (_key(shown, a), _key(shown, b))): Edge(
            *keys, "marked" if (a, b) in whole else "dropped", ", ".join(names)
        )
        for (a, b), names in list(named.items())[:MOST_OBJECTS]
        if a in shown.index and b in shown.index
    }
    edges = (*(edge for edge in panel.edges if edge[:2] not in components), *components.values())
    legend = {
        **_LEGEND,
        "marked": "the component at these objects",
        "dropped": "a missing component",
    }
    title = "Not a natural transformation" if fault else "A natural transformation"
    return Graph(title, (panel._replace(edges=edges),), legend, 1, fault.message if fault else "")


def _tabulated(category: TabulatedCategory) -> Graph:
    objects = list(dict.fromkeys(category.objects))
    keys = {item: str(number) for number, item in enumerate(objects[:MOST_OBJECTS])}
    units = set(category.identities.values())
    names: dict[tuple[str, str], list[str]] = {}
    for arrow, (a, b) in category.arrows.items():
        if arrow not in units and a in keys and b in keys:
            names.setdefault((keys[a], keys[b]), []).append(_name(arrow))
    edges = [Edge(*ends, label=", ".join(parallel)) for ends, parallel in names.items()]
    cut = len(objects) > MOST_OBJECTS or len(edges) > MOST_OBJECTS
    note = f"Shortened to {MOST_OBJECTS} objects and arrows." * cut
    nodes = tuple(_node(key, item) for item, key in keys.items())
    panel = Panel(counted(len(objects), "object"), nodes, tuple(edges[:MOST_OBJECTS]), note)
    return Graph("", (panel,), {"arrow": "the arrows of these names; identities are left out"}, 1)


def _theory(theory: Theory) -> Graph:
    """What is given, and arrows up to what follows. A rule that has applied is its arrows."""
    arrows: list[tuple[Proposition, Proposition]]
    arrows = [(each.fact, each.conclusion) for each in theory.applications]
    applied, given = {each.rule for each in theory.applications}, set(theory.given)
    stated = [*theory.given, *(conclusion for _, conclusion in arrows)]
    direct = set(stated)
    for fact in dict.fromkeys((*theory, *(fact for fact, _ in arrows))):
        if fact not in direct:  # it is the join of others about its term, or weaker than one
            stated.append(fact)
            arrows += ((step.conclusion, fact) for step in theory.derivation(fact).premises)
    derived = {conclusion for _, conclusion in arrows}
    every = list(dict.fromkeys(p for p in stated if p not in applied or p in derived))
    keys = {p: str(number) for number, p in enumerate(every[:MOST_OBJECTS])}
    nodes = tuple(Node(k, _said(p), "marked" if p in given else "plain") for p, k in keys.items())
    edges = [Edge(keys[a], keys[b]) for a, b in dict.fromkeys(arrows) if a in keys and b in keys]
    cut = len(every) > MOST_OBJECTS or len(edges) > MOST_ARROWS
    note = f"Shortened to the first {len(keys)} of {len(every):,} propositions." * cut
    panel = Panel(counted(len(theory.values), "term"), nodes, tuple(edges[:MOST_ARROWS]), note)
    legend = {"marked": "given", "plain": "follows", "arrow": "gives, or helps to give"}
    key = "t is true, f false, and i both." if theory.over == FOUR else ""
    return Graph("A theory", (panel,), legend, 1, key)


def _said(proposition: Proposition) -> str:
    *conditions, conclusion = map(str, facts(proposition))
    return f"if {listing(conditions)} then {conclusion}" if conditions else conclusion
