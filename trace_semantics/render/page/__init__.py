"""A page to step through.

`story` gathers what it tells, `animation` and `stable_layout` its moving pictures, and `html`
fills the template.
"""
