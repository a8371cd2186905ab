"""A view as a picture. Nothing here but `notebook` and `values` knows any family of dialogue.

`dot`, `table`, `plot` and `chart` write DOT `source` in one `style`;
`layout`, `ranks` and `grid` place it;
`tikz` and `latex` set it for TeX; `picture` picks among them. `page` and `notebook` write HTML.
`values` makes a view of a category, functor, bilattice or theory, and `tikzcd` writes one to edit.
`figures` draws a corpus.
`changes` writes an audit's comparison with a baseline.
"""
