"""The full bank data, from files and from servers that work, fail and dawdle."""

import socket

import pytest

from rbf_core import InputError
from rbf_core.applications import bank_data, bank_download
from rbf_core.data.bundled import FOLDER
from tests.core.mirror import checksum, reply, serve, table, zipped


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    with serve() as server:
        monkeypatch.setenv("RBF_BANK_URL", server.url)
        monkeypatch.setenv("RBF_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(bank_data, "SHA256", checksum())
        yield server


def assert_fails(cause):
    with pytest.raises(InputError, match=f"^The download failed: [^<>]*{cause}[^<>]*$"):
        bank_download.download()
    assert not bank_data.cache_file().exists()


@pytest.mark.parametrize("wrappers", [("bank-full.csv", "bank.zip"), ("bank-full.csv",), ()])
def test_an_archive_or_a_plain_table_is_verified_and_kept(mirror, wrappers):
    body = table()
    for name in wrappers:
        body = zipped(name, body)
    mirror.at_once = reply(body)
    assert bank_data.find_full() == bank_data.Found()
    bank_download.download()
    assert len(bank_data.full()) == 45_211
    assert mirror.requests == 1


def test_the_real_file_has_the_checksum(shared):
    assert bank_data.is_original((shared / "data" / "bank-full.csv").read_bytes())


FAILURES = {
    "missing": (reply(b"", 404), "answered with error 404"),
    "broken": (reply(b"", 500), "answered with error 500"),
    "login page": (reply(b"<html>"), "not UCI's bank data"),
    "changed": (reply(zipped("bank-full.csv", b"changed")), "checksum differs"),
    "other archive": (reply(zipped("other.zip", b"")), "holds no bank-full.csv"),
    "damaged": (reply(zipped("bank-full.csv", b"whole").replace(b"whole", b"holes")), "damaged"),
    "cut off": (reply(b"age;job", length=5000), "connection broke"),
    "hangs up": (b"", "connection broke"),
    "no HTTP": (b"hello\r\n", "connection broke"),
}


@pytest.mark.parametrize("name", FAILURES)
def test_a_failed_download_says_why_and_keeps_nothing(mirror, name):
    mirror.at_once, cause = FAILURES[name]
    assert_fails(cause)


@pytest.mark.parametrize("part", ["headers", "body"])
def test_a_trickle_ends_at_the_deadline_and_reports_meanwhile(mirror, monkeypatch, part):
    monkeypatch.setattr(bank_download, "MOST_SECONDS", 1)
    mirror.at_once = b"HTTP/1.0 200 X\r\nA: " if part == "headers" else reply(b"", length=3000)
    mirror.slowly, reports = b"x" * 3000, []
    with pytest.raises(InputError, match="did not arrive within 1 s"):
        bank_download.download(reports.append)
    assert reports == sorted(reports) != []


def test_an_endless_answer_is_cut_short(mirror, monkeypatch):
    monkeypatch.setattr(bank_download, "MOST_BYTES", 1000)
    mirror.at_once = reply(table())
    assert_fails("far more")


def test_a_wrong_address_or_folder_is_named(mirror, monkeypatch, tmp_path):
    mirror.at_once = reply(table())
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert_fails("cannot be saved.*RBF_CACHE_DIR")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("RBF_BANK_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        assert_fails("could not be reached")
    monkeypatch.setenv("RBF_BANK_URL", "bank.zip")
    assert_fails("RBF_BANK_URL is not a web address")


WRONG_FILES = {
    "cannot be opened": None,
    "is no table": lambda: b"",
    "has 4,521 rows": (FOLDER / "bank.csv").read_bytes,
    "lacks the bank data's column “age”": (FOLDER / "iris.csv").read_bytes,
    "column “y” holds other values": lambda: table() + b"pe",
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_named_file_is_explained(mirror, monkeypatch, tmp_path, cause):
    monkeypatch.setenv("RBF_BANK_FULL", str(path := tmp_path / "bank-full.csv"))
    if WRONG_FILES[cause]:
        path.write_bytes(WRONG_FILES[cause]())
    found = bank_data.find_full()
    assert found.table is None
    assert found.problem.startswith("The file that RBF_BANK_FULL names is not used")
    assert cause in found.problem
    assert str(tmp_path) not in found.problem


def test_a_download_is_used_although_the_named_file_is_wrong(mirror, monkeypatch):
    monkeypatch.setenv("RBF_BANK_FULL", str(FOLDER / "bank.csv"))
    mirror.at_once = reply(table())
    bank_download.download()
    assert len(bank_data.full()) == 45_211
    bank_data.cache_file().write_bytes(table()[:-1])
    assert "download is not used: it has been changed" in bank_data.find_full().problem
