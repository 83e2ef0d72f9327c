import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from assets import models

ROOT = Path(__file__).parents[1]
PACKAGES = ("app", "asr", "assets", "summarizer")


def files_in(folder):
    return {path.relative_to(folder) for name in PACKAGES for path in (folder / name).rglob("*") if path.is_file()}


def test_the_wheel_holds_every_file_and_runs_from_a_japanese_folder(tmp_path, clip, speech_model):
    source, site = tmp_path / "source", tmp_path / "山田 太郎"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert files_in(site) == files_in(source)

    shutil.copytree(model := models.ensure(speech_model, "speech"), site / "モデル" / model.name)
    command = ["subtitle", clip, "--asr-model", speech_model, "--translator", "builtin"]
    settings = os.environ | {"PYTHONPATH": str(site), "YOTEN_MODELS": str(site / "モデル")}
    output = subprocess.check_output([sys.executable, "-P", "-m", "app", *command], cwd=tmp_path, env=settings)
    assert "データ" in output.decode()
