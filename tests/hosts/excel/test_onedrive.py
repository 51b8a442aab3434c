"""The addresses have the forms that xlwings's fullname_url_to_local_path knows."""

import pytest

from corrreg.errors import UserError
from corrreg.hosts.excel import ribbon

WORK = "https://uni-my.sharepoint.com/personal/ann_uni_edu/Documents/"
SITE = "https://uni.sharepoint.com/sites/Stats/Shared Documents/"


@pytest.fixture(autouse=True)
def synchronised(tmp_path, monkeypatch):
    folders = {"https://d.docs.live.net": "OneDrive", WORK: "OneDrive - Uni", SITE: "Stats - Class"}
    for folder in folders.values():
        (tmp_path / folder / "Documents" / "Week 1").mkdir(parents=True)
    (tmp_path / "OneDrive" / "50%25.xlsx").touch()
    mounts = {address: str(tmp_path / folder) for address, folder in folders.items()}
    monkeypatch.setattr(ribbon, "get_url_to_mount", lambda: mounts)


def picked(name):
    asking = ribbon.Excel().pick("pick_folder", "Where?", None)
    next(asking)
    with pytest.raises(StopIteration) as end:
        asking.send(name)
    return end.value.value


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("https://d.docs.live.net/0123456789abcdef/Documents", "OneDrive/Documents"),
        ("https://d.docs.live.net/0123456789abcdef", "OneDrive"),
        ("https://d.docs.live.net/0123456789abcdef/50%25.xlsx", "OneDrive/50%25.xlsx"),
        (WORK.removesuffix("/"), "OneDrive - Uni"),
        (WORK + "Documents/Week%201", "OneDrive - Uni/Documents/Week 1"),
        (WORK + "Documents/new paper.docx", "OneDrive - Uni/Documents/new paper.docx"),
        (SITE + "Class/Documents", "Stats - Class/Documents"),
        (SITE.replace(" ", "%20") + "Class/new.docx", "Stats - Class/new.docx"),
    ],
)
def test_a_synchronised_place_is_on_this_computer(url, path, tmp_path):
    assert picked(url) == tmp_path / path


@pytest.mark.parametrize(
    "url", [SITE + "Other/Documents", WORK.replace("ann", "bo") + "Documents", WORK[:-1] + "2/a"]
)
def test_any_other_is_refused(url):
    with pytest.raises(UserError, match="not on this computer"):
        picked(url)
