"""Printing what `corrreg doctor` finds, and the remedies that several faults share."""

import re
from pathlib import Path

REINSTALL_PYTHON = "Run corrreg-setup.exe again, or install corrreg again with pip."
UNBLOCK = (
    f"{REINSTALL_PYTHON} If Windows has blocked the file, the cause is Smart App Control or your "
    "organisation's application control: ask IT to allow the folder that holds this Python."
)


class Checkup:
    """Prints each finding as it comes, and remembers whether any was a fault."""

    is_sound = True

    def ok(self, finding: str) -> None:
        say(f"  ok     {finding}")

    def note(self, finding: str) -> None:
        """Advice, or an earlier failure that is no fault now."""
        say(f"  note   {finding}")

    def fault(self, finding: str, *remedies: str) -> None:
        self.is_sound = False
        say("\n         ".join([f"  FAULT  {finding}", *remedies]))


def say(line: str) -> None:
    """Print with ~ for the home folder, so that a bug report does not give the user's name."""
    home = re.escape(str(Path.home()))
    print(re.sub(rf"{home}(?=[\\/])", "~", line, flags=re.IGNORECASE), flush=True)
