"""What an audit makes of the columns that `worth` gives it."""

import math
from typing import NamedTuple


class Averaged(NamedTuple):
    """A column's name in a summary, and the least that it can be."""

    title: str
    least: float


MEANS = {
    "left_on_table": Averaged("value left on the table", 0.0),
    "loss": Averaged("loss against no deal", 0.0),
    "surplus": Averaged("surplus over no deal", -math.inf),
}
LOSSES = {"loss": "loss", "left_on_table": "left on table"}
"""The columns whose sum ranks the worst dialogues, with their headings."""
RATES = {"deal_possible": "a deal suited everyone"}
"""The columns that are true, false or unknown, with their titles."""
