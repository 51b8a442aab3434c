"""`marked.json`: what one marking leaves for the next, so that marking again loses nothing.

It holds what was read from each file that was handed in, and a checksum of each file written.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from corrreg.i18n import N_
from corrreg.teaching.homework.collect.senders import Sender
from corrreg.teaching.homework.collect.workbooks import HandedFile
from corrreg.teaching.homework.key import Key, stored_json

RECORD, FORMAT_VERSION = "marked.json", 1
_DAMAGED = N_("{path} is damaged. Delete it, and mark the whole class again.")


class Record:
    """The last marking into a folder. It has no `checksums` if this homework has had none there."""

    def __init__(self, folder: Path, key: Key) -> None:
        self._folder, self._codes = folder, key.codes
        self.files: list[HandedFile] = []
        self.checksums: dict[str, str] = {}
        if not (path := folder / RECORD).exists():
            return
        with stored_json(path, FORMAT_VERSION, _DAMAGED) as content:
            if content["codes"] == self._codes:
                self.checksums = content["checksums"] | {RECORD: _checksum(path.read_bytes())}
                for entry in content["files"]:
                    sender = entry["sender"] and Sender(*entry["sender"])
                    self.files.append(HandedFile(**entry | {"sender": sender}))

    def is_edited(self, name: str) -> bool:
        """Whether the folder has a file of this name which is not as that marking wrote it."""
        path = self._folder / name
        return path.exists() and self.checksums.get(name) != _checksum(path.read_bytes())

    def updated(self, files: Sequence[HandedFile], written: Mapping[str, bytes]) -> bytes:
        """Return the record of a new marking. Marks are left out, since each marking gives them."""
        content = {
            "format_version": FORMAT_VERSION,
            "codes": self._codes,
            "checksums": {name: _checksum(content) for name, content in written.items()},
            "files": [{k: v for k, v in vars(file).items() if k != "marks"} for file in files],
        }
        return json.dumps(content).encode()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
