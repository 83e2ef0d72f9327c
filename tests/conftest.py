"""Real parts that many tests share: Whisper, the demo's speech, a display, a sound server and a stand-in hub."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import wave
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import settings

from asr.media import MediaFile
from asr.whisper import Whisper
from assets import catalogue, models
from assets.paths import BUNDLED, DEMO_LECTURE

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("YOTEN_HOME", str(folder := tmp_path_factory.mktemp("ホーム 山田")))
    return folder


@pytest.fixture(scope="session")
def speech_model():
    """Its name. It is downloaded once, into the user's own cache."""
    models.ensure(catalogue.LIGHT_SPEECH, "speech")
    return catalogue.LIGHT_SPEECH


@pytest.fixture(scope="session")
def whisper(speech_model):
    return Whisper(models.ensure(speech_model, "speech"), threads=2)


@pytest.fixture(scope="session")
def lecture():
    return np.concatenate(list(MediaFile(DEMO_LECTURE)))


@pytest.fixture(scope="session")
def write_wav():
    def write(path, samples, rate=16_000):
        samples = samples.reshape(len(samples), -1)
        with wave.open(str(path), "wb") as file:
            file.setparams((samples.shape[1], 2, rate, 0, "NONE", ""))
            file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        return path

    return write


@pytest.fixture(scope="session")
def clip(tmp_path_factory, lecture, write_wav):
    """The lecture's first 13 seconds, ending with "...finding patterns in data.\""""
    return write_wav(tmp_path_factory.mktemp("録音 1") / "第1回 講義.wav", lecture[: 13 * 16_000])


@pytest.fixture
def yoten():
    def run(*arguments, stdin="", **environment):
        command = [sys.executable, "-m", "app", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=240
        )

    return run


@pytest.fixture(scope="session")
def qapp_args():
    """pytest-qt asks for this before it starts Qt, which on Linux gets an X server of its own."""
    if sys.platform != "linux":
        yield ["yoten"]
        return
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1280x800x24", "-noreset", "-terminate"]
    subprocess.Popen(command, pass_fds=[writing], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    os.close(writing)
    with os.fdopen(reading) as number:
        os.environ.update(DISPLAY=f":{number.readline().strip()}", QT_QPA_PLATFORM="xcb")
    yield ["yoten"]  # the server ends with its last client: Qt would abort if it went first


class SoundServer:
    """PulseAudio with one null sink, whose monitor is also the default microphone."""

    def __init__(self, folder):
        self.socket = folder / "socket"
        self._environment = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}

    def start(self):
        self.socket.unlink(missing_ok=True)
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self.socket}",
            "module-null-sink sink_name=hall norewinds=1",
        ]
        options = [
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
            *(f"--load={name}" for name in modules),
        ]
        self.process = subprocess.Popen(["pulseaudio", *options], env=self._environment, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + 20
        while subprocess.run(["pactl", "set-default-source", "hall.monitor"], capture_output=True).returncode:
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.1)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def play(self, path, sink="hall"):
        subprocess.run(["paplay", f"--device={sink}", str(path)], check=True, timeout=60)


@pytest.fixture
def sound_server(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("needs PulseAudio")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        server = SoundServer(Path(folder))
        monkeypatch.setenv("PULSE_SERVER", f"unix:{server.socket}")
        alsa = Path(folder, "alsa.conf")
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(alsa))
        server.start()
        yield server
        server.stop()


@pytest.fixture
def serve():
    """Starts an HTTP server on this machine that answers with `handle(request)`, and gives its address."""
    servers = []

    def start(handle, tls=None):
        methods = {"do_GET": handle, "do_POST": handle, "log_message": lambda *_: None}
        servers.append(
            server := ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (BaseHTTPRequestHandler,), methods))
        )
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def hub(serve, tmp_path, monkeypatch):
    """A stand-in hub that serves the bundled translator under any name, and an empty model cache."""
    files = {path.name: path.read_bytes() for path in (BUNDLED / "translator").iterdir() if path.is_file()}
    state = SimpleNamespace(files=files, requests=[], status=200, stop_at=None, corrupt=False, ranges=True)

    def handle(request):
        state.requests.append((request.path, request.headers["Range"]))
        name, first = request.path.rpartition("/")[2], 0
        if "/tree/" in request.path:
            entries = [
                {"type": "file", "path": name, "size": len(data), "lfs": {"oid": hashlib.sha256(data).hexdigest()}}
                for name, data in files.items()
            ]
            body = json.dumps(entries).encode()
        else:
            body = files[name][::-1] if state.corrupt else files[name]
            first = int(request.headers["Range"][6:-1]) if state.ranges else 0
        request.send_response(206 if first and state.status == 200 else state.status)
        request.send_header("Content-Length", str(len(body) - first))
        request.end_headers()
        request.wfile.write(body[first : state.stop_at])

    monkeypatch.setenv("HF_ENDPOINT", serve(handle))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("YOTEN_MODELS", str(cache := tmp_path / "モデル 置き場"))
    state.cache, state.handle = cache, handle
    return state


@pytest.fixture(scope="session")
def plot():
    return (Path(__file__).parent / "plot.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def bart_folder():
    return models.ensure(catalogue.SUMMARIZER, "summarizer")
