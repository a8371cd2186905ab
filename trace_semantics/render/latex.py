"""Any text as LaTeX that shows that text and does nothing else.

The result is ASCII, and uses only the Computer Modern and AMS fonts that every TeX has as outlines.
"""

import re
from unicodedata import category, normalize

_MACROS = {
    r"\tsogonek": r"\def\tsogonek#1{#1\llap{\reflectbox{\c{}}\kern-.1em}}",
    r"\tscyr": r"\font\tscyrfont=wncyss10 \def\tscyr#1{{\tscyrfont\char#1}}",
    r"\tschar": r"""% A character that the font lacks is shown as its Unicode number, in a box.
\def\tscode#1#2{{\fboxsep=.4pt\fboxrule=.2pt\fbox{\scalebox{.45}{\shortstack{#1\\#2}}}}}
\def\tschar#1#2{\tscode{#1}{#2}}
\ifdefined\Umathchar
  \def\tschar#1#2{\iffontchar\font"#1#2 \char"#1#2\relax\else\tscode{#1}{#2}\fi}
\fi""",
}
"""The definitions of the commands that `escape` uses and LaTeX lacks."""


def _signs(before: str, after: str, table: str) -> dict[str, str]:
    return {entry[0]: f"{before}{entry[1:]}{after}" for entry in table.split()}


# In the order of the AMS's Cyrillic font, with a dot for what else it holds.
_CYRILLIC = (
    "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя" + "." * 32 +
    ".АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ...ЬЪ.абцдефгхијклмнопчрстувщшыз..№ьъ"
)  # fmt: skip
_SIGNS = {
    **{letter: rf"\tscyr{{{code}}}" for code, letter in enumerate(_CYRILLIC) if letter != "."},
    "Ї": r"\"{I}",
    "ї": r"\"{\i}",
    # In LaTeX's default encoding, only the typewriter font has these.
    **{sign: rf"\texttt{{\char{ord(sign)}}}" for sign in '\\_{}^~"'},
    **_signs("{", "}", r"""
        %\% &\& #\# $\char36 `\`{} ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ł\l Ł\L ı\i ‐- ‑- –-- —---
        ‘` ’' “`` ”'' „,\kern-.1em, …\ldots ¡!` ¿?` £\usefont{OT1}{cmr}{m}{ui}\char36
        €\rlap{\scalebox{.6}[1]{=}}\kern.1em{C} ¥\rlap{\scalebox{.85}[.7]{=}}Y
        ✓\raisebox{.25em}{\rotatebox{-40}{\rule{.3em}{.1em}\rule{.1em}{.75em}}}
        ✗\boldmath$\times$ ■\rule{.6em}{.6em} ◆\rotatebox{45}{\rule{.5em}{.5em}}
        ●\raisebox{-.1em}{\scalebox{1.6}{$\bullet$}} ○\raisebox{-.1em}{\scalebox{1.6}{$\circ$}}
        ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX
    """),
    **_signs("$", "$", r"""
        << >> || −- ·\cdot •\bullet °^\circ ±\pm ×\times ÷\div ′' ∞\infty √\surd ★\star ◇\diamond
        †\dagger ‡\ddagger §\mathsection ¶\mathparagraph «\ll »\gg △\triangle ▽\bigtriangledown
        →\rightarrow ←\leftarrow ↔\leftrightarrow ↑\uparrow ↓\downarrow ↦\mapsto ↗\nearrow
        ↘\searrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ⟶\longrightarrow ⟹\Longrightarrow
        ¬\neg ∧\wedge ∨\vee ⊤\top ⊥\bot ⊢\vdash ⊨\models ∀\forall ∃\exists ⊕\oplus ⊗\otimes ∘\circ
        ≤\leq ≥\geq ≠\neq ≈\approx ≡\equiv ∼\sim ≺\prec ≻\succ ⪯\preceq ⪰\succeq ⊑\sqsubseteq
        ⊒\sqsupseteq ⊓\sqcap ⊔\sqcup ∈\in ∉\notin ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ∩\cap
        ∪\cup ∅\emptyset ∑\Sigma ⟨\langle ⟩\rangle
        α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa
        λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi
        χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi
        Ψ\Psi Ω\Omega ά\acute\alpha έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o}
        ύ\acute\upsilon ώ\acute\omega
    """),
}  # fmt: skip
_MARKS_ABOVE = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c"
_ABOVE = dict(zip(_MARKS_ABOVE, "`'^~=u.\"rHv", strict=True))
_BELOW = {"\u0323": "d", "\u0327": "c", "\u0328": "tsogonek", "\u0331": "b"}
_PIECE = re.compile(
    "(?P<super>[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?P<sub>[₋₊₀-₉]+)|(?P<tied>(?<=-)-|(?<=')'|(?<=,),)"
    r"|(?P<space>(?<!\S) )|.",
    re.DOTALL,
)


def escape(text: str) -> str:
    r"""A character that the fonts lack becomes a box with its code point, as in a browser.

    >>> print(escape("50% of café¹² → 北"))
    50{\%} of caf\'{e}\textsuperscript{12} $\rightarrow$ \tschar{53}{17}
    """
    return _PIECE.sub(_piece, normalize("NFC", text))


def definitions(body: str) -> list[str]:
    """Those that some escaped text needs."""
    return [definition for name, definition in _MACROS.items() if name in body]


def _piece(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "super" | "sub" as place:
            return rf"\text{place}script{{{escape(normalize('NFKC', match[0]))}}}"
        case "tied":  # or TeX would join the two in one glyph
            return rf"\kern0pt{match[0]}"
        case "space":
            return r"\ "
    return _character(match[0])


def _character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if " " <= character <= "~":
        return character
    if category(character) == "Zs":
        return r"\ "
    code = f"{ord(character):04X}"
    return _accented(character) or rf"\tschar{{{code[:-2]}}}{{{code[-2:]}}}"


def _accented(character: str) -> str | None:
    """A Latin letter with at most one accent above and one below, which is all that TeX sets."""
    letter, *marks = list(normalize("NFD", character))
    above = [_ABOVE[mark] for mark in marks if mark in _ABOVE]
    below = [_BELOW[mark] for mark in marks if mark in _BELOW]
    if not (letter.isascii() and letter.isalpha()) or len(above[:1] + below[:1]) < len(marks):
        return None
    letter = f"\\{letter}" if above and letter in "ij" else letter
    for accent in above + below:
        letter = f"\\{accent}{{{letter}}}"
    return letter
