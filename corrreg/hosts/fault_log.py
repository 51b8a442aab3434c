"""The log of unexpected exceptions in formulas, which `corrreg doctor` reads.

It holds no cell values. An exception's message may quote one, so only its type and place are kept.
"""

import traceback
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from corrreg.version import VERSION

_FRAMES_KEPT = 3


def log_file() -> Path:
    from corrreg.hosts.language import settings_file

    return settings_file().with_name("faults.log")


def described(error: BaseException) -> str:
    """One line that names the module that failed to load, or the error's type and place."""
    if isinstance(error, ImportError):
        # numpy and scipy wrap the original error, which names the file, in a page of advice.
        while isinstance(cause := error.__cause__, ImportError):
            error = cause
        reason = " ".join(str(error).split())
        return f"{error.path or error.name or 'A module'} does not load: {reason}"
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES_KEPT:]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {' > '.join(places)}"


@cache  # A sheet may hold thousands of the same formula, so each entry is logged only once.
def log_fault(entry: str) -> None:
    with suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M}, corrreg {VERSION}, {entry}\n")
