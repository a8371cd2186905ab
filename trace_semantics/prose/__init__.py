"""Reading moves from what people and models say.

A reader sees a `Topic` and some `Turn`s, and tells what was `Said` in each. `said` has those
values, and `moves` makes a transcript of them. `model` asks a language model, with `progress` shown
and any `reasoning` withheld, and `english` reads by rule:

| Module        | Finds                                                             |
|---------------|-------------------------------------------------------------------|
| `sentences`   | words, numbers and sentences                                      |
| `figures`     | numbers with their signs of money and their units                 |
| `phrases`     | the phrases of the files in `vocabulary/`                         |
| `amounts`     | offers and limits on an issue that is a range, such as a price    |
| `shares`      | offers that divide items                                          |
| `choices`     | offers and preferences on issues that list their values           |
| `priorities`  | which item matters more                                           |
| `leanings`    | what one speaker has so far let on about that                     |
| `answers`     | acceptances, rejections and walking away                          |
| `alongside`   | the terms that words plainly name beside a call or a tag          |
"""
