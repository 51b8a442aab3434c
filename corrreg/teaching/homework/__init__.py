"""Homework: a personal workbook for each student (`assign`), and its marking (`marking`)."""

from itertools import count
from pathlib import Path


def backup_folder(folder: Path) -> Path:
    """Return the first unused `replaced-N` in the folder, for files that would be overwritten."""
    return next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
