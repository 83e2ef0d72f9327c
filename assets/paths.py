"""Where Yoten keeps things."""

import os
from pathlib import Path

import platformdirs

BUNDLED = Path(__file__).parent / "bundled"
DEMO_LECTURE = BUNDLED / "demo" / "lecture.opus"


def home() -> Path:
    """Settings, library and log, private to the user."""
    folder = Path(os.environ.get("YOTEN_HOME") or platformdirs.user_data_dir("yoten", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def model_cache() -> Path:
    return Path(os.environ.get("YOTEN_MODELS") or platformdirs.user_cache_path("yoten", appauthor=False) / "models")
