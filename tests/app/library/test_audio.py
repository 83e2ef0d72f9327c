import os

import av
import numpy as np
import pytest

from app.library.audio import AudioKeeper
from assets.errors import YotenError

RECORDER = """
import sys, pathlib, numpy as np
from app.library.audio import AudioKeeper
keeper = AudioKeeper(pathlib.Path(sys.argv[1]))
keeper.write(0.5 * np.sin(np.arange(5 * 16_000, dtype=np.float32) * 2 * np.pi * 440 / 16_000))
print("written")
input()
"""


def seconds_and_pitch(path):
    with av.open(path) as container:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    seconds = len(samples) / 48_000
    return seconds, np.abs(np.fft.rfft(samples)).argmax() / seconds


def test_blocks_of_any_size_play_back_as_recorded(home):
    keeper = AudioKeeper(path := home / "audio" / "講義.opus")
    tone = 0.5 * np.sin(np.arange(32_000, dtype=np.float32) * 2 * np.pi * 440 / 16_000)
    for block in np.split(tone, [0, 1, 512, 1024, 20_000]):
        keeper.write(block)
    keeper.close()
    keeper.close()
    assert seconds_and_pitch(path) == pytest.approx((2, 440), rel=0.01)
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_kill_loses_under_a_second(start_python, tmp_path):
    process = start_python(RECORDER, path := tmp_path / "a.opus")
    assert process.stdout.readline() == "written\n"
    process.kill()
    process.wait()
    seconds, pitch = seconds_and_pitch(path)
    assert 4 < seconds <= 5
    assert pitch == pytest.approx(440, abs=1)


def test_an_earlier_recording_is_never_replaced(tmp_path):
    (path := tmp_path / "a.opus").write_bytes(b"earlier")
    with pytest.raises(YotenError, match="cannot be kept"):
        AudioKeeper(path)
    assert path.read_bytes() == b"earlier"


def test_a_file_that_cannot_grow_is_reported_once(start_python, tmp_path):
    pytest.importorskip("resource")
    code = """
import resource, sys, pathlib, numpy as np
from app.library.audio import AudioKeeper
from assets.errors import YotenError
keeper = AudioKeeper(pathlib.Path(sys.argv[1]))
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
for second in np.random.default_rng(0).uniform(-0.5, 0.5, (6, 16_000)):
    try:
        keeper.write(second)
    except YotenError as error:
        print("free space" in str(error))
keeper.close()
"""
    process = start_python(code, tmp_path / "a.opus")
    assert (process.stdout.read(), process.wait()) == ("True\n", 0)
