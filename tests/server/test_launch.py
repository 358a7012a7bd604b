"""`rbf-playground` and `run.py`. No test here opens a socket."""

import json
import os
import subprocess
import sys
import venv

import pytest

import run
from benchmarks.harness import ROOT
from rbf_ui import cli

# Streamlit starts up to where it would listen and print its addresses. The network is a mock.
REHEARSAL = """
import json, sys
from unittest import mock
from streamlit import config, net_util
from streamlit.web import bootstrap, cli as streamlit
from streamlit.web.server import server_util
from rbf_ui import cli

def forbid(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo", "socket.bind"), event

def rehearse(*arguments):
    bootstrap._print_url(False)
    server_util.is_url_from_allowed_origins("http://elsewhere.example")
    from rbf_ui.server import arrivals
    print(json.dumps({
        "asked": net_util._make_blocking_http_get.called,
        "uploader": arrivals.prepare(),
        "reader": arrivals.Limits.from_environment().megabytes,
        **{name: config.get_option(f"server.{name}") for name in ("address", "maxUploadSize")},
    }))

sys.addaudithook(forbid)
net_util._make_blocking_http_get = mock.Mock(return_value="192.0.2.1")
net_util.get_internal_ip = lambda: "192.0.2.2"
bootstrap.run, cli.startup.warm_up = rehearse, lambda: None
(streamlit.main if sys.argv[1] == "run" else cli.main)(sys.argv[1:])
"""


def rehearse(*words, folder=ROOT, **variables):
    ran = subprocess.run(
        [sys.executable, "-c", REHEARSAL, *words, "--server.headless=true"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT), **variables},
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout.splitlines()[-1]), ran.stdout


def test_by_default_the_app_is_local_and_says_how_to_open_it_to_a_class():
    started, printed = rehearse()
    assert (started["address"], started["asked"]) == ("localhost", False)
    assert started["uploader"] == started["reader"] == started["maxUploadSize"] == 25
    flag = printed.split("For a class, add: ")[1].splitlines()[0]
    started, printed = rehearse("start", *flag.split())
    assert (started["address"], started["asked"]) == ("0.0.0.0", False)
    assert "Network URL: http://192.0.2.2:8501" in printed
    assert "Only this computer" not in printed


def test_an_address_from_the_environment_or_a_file_is_kept(tmp_path):
    assert rehearse(STREAMLIT_SERVER_ADDRESS="192.0.2.3")[0]["address"] == "192.0.2.3"
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text('[server]\naddress = "192.0.2.4"')
    assert rehearse(folder=tmp_path)[0]["address"] == "192.0.2.4"


def test_plain_streamlit_keeps_its_own_address_as_a_host_expects():
    started, _ = rehearse("run", "app.py")
    assert (started["address"], started["asked"]) == (None, True)


@pytest.mark.parametrize(
    ("flags", "ours", "sizes"),
    [
        (["--server.maxUploadSize=60"], "", (60, 60, 60)),
        (["--server.maxUploadSize=5"], "40", (5, 5, 40)),
        ([], "40", (40, 40, 40)),
    ],
)
def test_a_hosts_upload_size_is_kept(flags, ours, sizes):
    started, _ = rehearse(*flags, **({"RBF_MAX_MEGABYTES": ours} if ours else {}))
    assert (started["maxUploadSize"], started["uploader"], started["reader"]) == sizes


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_help_explains_each_command(name, capsys):
    for words in (["--help"], [name, "--help"]):
        with pytest.raises(SystemExit, match=r"^0$"):
            cli.main(words)
        assert cli.COMMANDS[name].summary in " ".join(capsys.readouterr().out.split())


def test_an_unknown_command_is_named(capsys):
    with pytest.raises(SystemExit, match=r"^2$"):
        cli.main(["strat"])
    assert "invalid choice: 'strat'" in capsys.readouterr().err


@pytest.fixture
def environment(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    monkeypatch.setattr(run, "PYTHON", folder / run.PYTHON.relative_to(run.VENV))
    monkeypatch.setattr(run, "VENV", folder)
    return folder


def test_a_broken_or_old_environment_is_made_again(environment, monkeypatch):
    venv.create(environment, symlinks=os.name != "nt")
    (environment / "stale").touch()
    run.PYTHON.unlink()
    assert not run.environment_works()
    run.make_environment()
    assert run.environment_works()
    assert not (environment / "stale").exists()
    monkeypatch.setattr(run, "OLDEST", (3, 99))
    assert not run.environment_works()
    with pytest.raises(SystemExit, match=r"This is Python 3\..* Run it with Python 3\.11 to"):
        run.main([])
    assert run.PYTHON.exists()


def test_a_folder_that_is_no_environment_is_not_emptied(environment):
    environment.mkdir()
    (environment / "notes.txt").touch()
    with pytest.raises(SystemExit, match="is not a virtual environment"):
        run.main([])
    assert (environment / "notes.txt").exists()
