"""What the window remembers. Each value is written as it changes, so two copies lose nothing of each other's."""

import json
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from assets.paths import home

DEFAULTS: dict[str, Any] = {
    "language": "",  # ja or en; empty follows the system, as does theme
    "theme": "",
    "speech_model": "",
    "translator": "",
    "keep_audio": False,
    "provisional": True,
    "input": ["microphone", ""],
    "amount": 2,
    "course": "",
    "glossaries": {},  # course: the terms as typed
    "font": "",
    "font_size": 28,
    "text_colour": "#ffffff",
    "outline_colour": "#000000",
    "opacity": 55,  # of the backing, in percent
    "characters": 24,
    "lines": 3,
    "reading_speed": 7,
    "english": "",  # always or never; empty shows it with the built-in translator
    "places": {},  # screen: the overlay's bottom centre, as shares of the screen
    "screen": "",
}
RANGES = {
    "amount": (0, 4),
    "font_size": (14, 72),
    "opacity": (0, 100),
    "characters": (12, 48),
    "lines": (1, 10),
    "reading_speed": (3, 15),
}


class Settings(QObject):
    changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def __getitem__(self, name: str) -> Any:
        """The default stands in for a value that is missing or damaged."""
        try:
            value = json.loads(str(self._file.value(name)))
        except ValueError:
            value = None
        sound = type(value) is type(DEFAULTS[name]) and (
            name not in RANGES or RANGES[name][0] <= value <= RANGES[name][1]
        )
        return value if sound else DEFAULTS[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if value != self[name]:
            self._file.setValue(name, json.dumps(value, ensure_ascii=False))
            self._file.sync()
            self.changed.emit(name)

    @property
    def saved(self) -> bool:
        (fresh := QSettings(self._file.fileName(), self._file.format())).sync()  # an object's status never recovers
        return fresh.status() != QSettings.Status.AccessError

    def put(self, name: str, key: str, value: Any) -> None:
        """Set one entry of a setting that is a table. None removes it."""
        self._file.sync()
        self[name] = {each: kept for each, kept in (self[name] | {key: value}).items() if kept is not None}
