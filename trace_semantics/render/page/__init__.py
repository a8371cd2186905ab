"""A page to step through.

`story` gathers what it tells, `animation` its moving pictures, and `html` fills the template.
`geometry` places their nodes, and `listing` makes the table of a corpus's dialogues.
In the browser, `page.js` follows the `address` and gives each dialogue a `stepper`, whose `stage`
shows a `picture` or a `table`. `theme.css` has the colours.
"""
