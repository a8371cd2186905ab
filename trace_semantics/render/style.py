"""How each style looks, as Graphviz attributes.

The colours are Okabe and Ito's, which colour-blind readers can tell apart, and tints of them.
Each style also has a shape, a dash or a weight of its own, so black and white loses nothing.
"""

import re
from collections.abc import Mapping

Attributes = Mapping[str, str]

FONT = "Helvetica,Arial,sans-serif"
INK, MUTED, LINE = "#1f2933", "#5f6b7a", "#52606d"
BLUE, GREEN, VERMILION, PURPLE, ORANGE = "#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00"

PANEL: Attributes = {"style": "rounded,filled", "fillcolor": "#f7f9fb", "color": "#d3dae1"}

TRAY: Attributes = {"style": "dotted", "color": MUTED}

NODE: Attributes = {
    "shape": "box",
    "style": "rounded,filled",
    "fillcolor": "white",
    "color": LINE,
    "fontname": FONT,
    "fontcolor": INK,
    "fontsize": "14",
    "margin": "0.11,0.06",
    "width": "0.5",
    "height": "0.36",
}
NODES: Mapping[str, Attributes] = {
    "plain": {},
    "chosen": {"color": GREEN, "fillcolor": "#d9f2e9", "peripheries": "2"},
    "baseline": {"style": "filled", "color": INK, "fillcolor": "#dfe3e8"},
    "goal": {"shape": "ellipse", "margin": "0.02,0", "color": PURPLE, "fillcolor": "#f8e8f1"},
    "tentative": {"style": "rounded,filled,dashed", "color": BLUE, "fillcolor": "#eef6fc"},
    "dot": {"shape": "point", "width": "0.1", "height": "0.1", "color": MUTED, "fillcolor": MUTED},
    "rejected": {
        "shape": "octagon",
        "margin": "0.02",
        "style": "filled",
        "color": VERMILION,
        "fillcolor": "#fbe6d9",
    },
    "marked": {"color": BLUE, "fillcolor": "#dcedf8", "penwidth": "2"},
}
SIGNS: Mapping[str, str] = {
    "plain": "",
    "chosen": "✓",
    "baseline": "■",
    "goal": "●",
    "tentative": "○",
    "dot": "·",
    "rejected": "✗",
    "marked": "◆",
}
"""A table's cells are all one shape, so a sign before the text stands for the style."""
UNSEEN: Attributes = {"shape": "point", "style": "invis", "width": "0", "height": "0"}
NEW_NODE: Attributes = {"color": ORANGE, "fillcolor": "#fdf1cf", "penwidth": "2.4"}

EDGE: Attributes = {
    "color": LINE,
    "arrowsize": "0.7",
    "penwidth": "1.2",
    "fontname": FONT,
    "fontcolor": MUTED,
    "fontsize": "10",
}
EDGES: Mapping[str, Attributes] = {
    "arrow": {},
    "line": {"dir": "none"},
    "broken": {"dir": "none", "style": "dashed"},
    "dropped": {"color": VERMILION, "style": "dashed", "arrowhead": "empty", "arrowsize": "0.9"},
    "level": {"color": f"{PURPLE}:invis:{PURPLE}", "dir": "none", "penwidth": "1.5"},
    "faint": {"color": "#aab4bf", "penwidth": "0.6", "arrowsize": "0.45"},
    "marked": {"color": BLUE, "penwidth": "2.8"},
    "attack": {"color": VERMILION, "arrowhead": "tee", "arrowsize": "1", "penwidth": "1.5"},
    "support": {"color": GREEN, "arrowhead": "odot", "arrowsize": "0.9", "penwidth": "1.5"},
}
NEW_EDGE: Attributes = {"penwidth": "2.6"}


def in_black_and_white(source: str) -> str:
    """Some DOT with every line and letter black, and every tint white.

    Labels have their quotation marks escaped, so no name is taken for a colour.

    >>> in_black_and_white('n [color="#009e73" fillcolor="#d9f2e9"]')
    'n [color="#000000" fillcolor="#ffffff"]'
    """

    def inked(match: re.Match[str]) -> str:
        def ink(colour: re.Match[str]) -> str:
            tint = match[1] and min(bytes.fromhex(colour[1])) > 0xB0
            return "#ffffff" if tint else "#000000"

        return re.sub("#([0-9a-f]{6})", ink, match[0])

    return re.sub('(fill|bg)?color="[^"]*"', inked, source)


def node(style: str, new: bool = False) -> dict[str, str]:
    return {**NODES[style], **(NEW_NODE if new else {})}


def edge(style: str, new: bool = False) -> dict[str, str]:
    return {**EDGES[style], **(NEW_EDGE if new else {})}
