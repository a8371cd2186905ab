"""A view as a picture. Nothing here but `notebook` knows any family of dialogue.

`dot`, `table`, `plot` and `chart` write DOT in one `style`; `layout`, `ranks` and `grid` place it;
`tikz` and `latex` set it for TeX; `picture` picks among them. `page` and `notebook` write HTML.
"""
