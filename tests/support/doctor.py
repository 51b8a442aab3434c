"""What one of doctor's checks finds, as a list."""

from typing import NamedTuple

from corrreg.hosts.checkup import Checkup


class Found(NamedTuple):
    finding: str
    remedy: str | None = None


class _Recorded(Checkup):
    def __init__(self):
        self.found = []

    def ok(self, finding):
        self.found.append(Found(finding))

    def fault(self, finding, remedy):
        self.found.append(Found(finding, remedy))


def findings(check, *args):
    check(checkup := _Recorded(), *args)
    return checkup.found
