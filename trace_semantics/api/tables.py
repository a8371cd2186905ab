"""Writing an audit's table: of groups by measures, or of changes against a baseline."""

from ..corpus.audit import Audit
from ..corpus.copies import is_audit_table
from ..corpus.groups import table
from ..corpus.legend import measure_legend, table_legend
from ..corpus.walking import require_spared
from ..formats.options import PathLike
from ..formats.output import writing
from ..render.audit_tables import changes_text, table_format
from ..syntax import InputError


def write_table(audit: Audit, path: PathLike) -> None:
    """Write what `tracesem audit --table` does: `.tex`, `.md` or `.csv`, as the extension says."""
    if not isinstance(audit, Audit):
        raise InputError(f"a table is made from an Audit, not from {type(audit).__name__}")
    text_of = table_format(path)
    require_spared(path, audit._read, audit._job.options, is_audit_table)
    if not audit.summary["per_dialogue"]["rows"]:
        raise InputError("no dialogue here could be read, so there is no table to write")
    if "baseline" in audit.summary and "by" not in audit.summary:
        text = changes_text(audit.summary, measure_legend(audit), path)
    else:
        found = table(audit.summary, audit._job.measures)
        text = text_of(found, table_legend(audit, found))
    with writing(path) as file:
        file.write(text)
