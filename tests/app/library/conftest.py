import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from app.library.store import Library


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("YOTEN_HOME", str(folder := tmp_path / "ホーム"))
    return folder


@pytest.fixture
def library(home):
    with closing(Library()) as library:
        yield library


@pytest.fixture
def start_python(pytestconfig):
    """Runs code in another process, with pipes to talk to it."""
    with ExitStack() as processes:

        def start(code, *arguments):
            command = [sys.executable, "-u", "-c", code, *arguments]
            pipe = subprocess.PIPE
            process = subprocess.Popen(command, cwd=pytestconfig.rootpath, stdin=pipe, stdout=pipe, text=True)
            processes.enter_context(process)
            processes.callback(process.kill)
            return process

        yield start
