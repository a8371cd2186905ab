"""A view as a picture. Nothing here but `notebook` and `values` knows any family of dialogue.

| Job                                    | Modules                                     |
|----------------------------------------|---------------------------------------------|
| a view as DOT `source`, in one `style` | `dot`, `table`, `plot`, `chart`             |
| placing it                             | `layout`, `ranks`, `grid`                   |
| TeX                                    | `tikz`, and `tikzcd` to be edited by hand   |
| users' text, escaped                   | `text` for Graphviz, `latex` for TeX        |
| choosing among those by format         | `picture`                                   |
| a category or a theory as a view       | `values`                                    |
| HTML                                   | `page`, `notebook`                          |
| what those and the terminal all say    | `telling`                                   |
| an audit                               | `figures`, `audit_tables`                   |
"""
