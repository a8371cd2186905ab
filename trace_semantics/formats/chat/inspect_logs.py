"""Inspect's logs, as JSON or as a zip called `.eval`: a chat for each sample in each epoch."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from ...syntax import InputError
from ..cells import text_of
from ..source import MAX_BYTES, Source, extra
from .shapes import Listed

_HEADERS = ("header.json", "_journal/start.json")
_ZSTANDARD = 93
_ATTACHED = "attachment://"

Record = dict[str, Any]


def is_log(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and isinstance(record.get("eval"), dict)
        and ("samples" in record or "task" in record["eval"])
    )


def is_archive(source: Source) -> bool:
    import zipfile

    try:
        with zipfile.ZipFile(source.file) as archive:
            return any(name in _HEADERS for name in archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return source.suffix == ".eval"


def archived(source: Source) -> Iterator[tuple[Record, Any]]:
    """The log's header with each sample, one at a time."""
    import zipfile

    try:
        with zipfile.ZipFile(source.file) as archive:
            zstandard = any(each.compress_type == _ZSTANDARD for each in archive.infolist())
        zips: Any = zipfile
        if zstandard and sys.version_info < (3, 14):
            zips = extra("backports.zstd.zipfile", "inspect", str(source.path))
        with zips.ZipFile(source.file) as archive:
            names = dict.fromkeys(archive.namelist())  # a sample that was run again is there twice
            header = _unpacked(archive, _HEADERS[_HEADERS[0] not in names], source)
            for name in names:
                if name.startswith("samples/") and name.endswith(".json"):
                    yield header, _unpacked(archive, name, source)
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise source.error(f"this Inspect log is damaged: {error}") from None


def _unpacked(archive: Any, name: str, source: Source) -> Any:
    if archive.getinfo(name).file_size > MAX_BYTES:
        raise source.error(f"{name} unpacks to over {MAX_BYTES // 2**20} MB, the limit")
    return json.loads(archive.read(name))


def sample_chat(header: Record, sample: Record) -> tuple[str, Listed, list[str]]:
    """A sample's id, its chat, and what is in doubt about it."""
    run, epoch = header["eval"], sample.get("epoch", 1)
    repeated = ((run.get("config") or {}).get("epochs") or 1) > 1 or epoch > 1
    id = text_of(sample["id"]) + f"-{epoch}" * repeated
    scores = {name: score.get("value") for name, score in (sample.get("scores") or {}).items()}
    data = {"task": run.get("task"), "model": run.get("model"), "epoch": epoch, "score": scores}
    messages = _resolved(sample["messages"], sample.get("attachments") or {})
    if not isinstance(messages, list):
        raise InputError("its messages are not a list")
    stopped = [key for key in ("error", "limit") if sample.get(key)]
    doubts = [f"Inspect records that this sample stopped early, at its {key}" for key in stopped]
    return id, Listed(messages, [], {**data, "metadata": sample.get("metadata")}), doubts


def _resolved(value: Any, attachments: Record) -> Any:
    if isinstance(value, str) and value.startswith(_ATTACHED):
        if (key := value.removeprefix(_ATTACHED)) not in attachments:
            raise InputError(f"the attachment {key} is missing")
        return attachments[key]
    if isinstance(value, dict):
        return {key: _resolved(each, attachments) for key, each in value.items()}
    return [_resolved(each, attachments) for each in value] if isinstance(value, list) else value
