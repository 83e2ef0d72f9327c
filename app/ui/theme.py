"""Light and dark colours, following the system unless the user has chosen."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

_HERE = Path(__file__).parent
_COLOURS = {  # light, dark
    "window": ("#f6f7f9", "#1b1d22"),
    "side": ("#eceef3", "#15171b"),
    "base": ("#ffffff", "#24272e"),
    "hover": ("#e4e8f0", "#2e323b"),
    "selected": ("#dbe5fb", "#2b3a5c"),
    "line": ("#d5d9e1", "#393e49"),
    "text": ("#1c2028", "#e9ebef"),
    "faint": ("#5f6877", "#a0a8b6"),
    "dimmed": ("#8a92a0", "#7a8290"),
    "disabled": ("#b0b6c1", "#59606d"),
    "accent": ("#2f5fd0", "#4573df"),
    "warm": ("#fdf1cd", "#4a3f1e"),
    "bookmark": ("#d99400", "#ffd75e"),
}
# Named, because a system that is not set to Japanese draws kanji in their Chinese forms.
JAPANESE_FAMILIES = ["Hiragino Sans", "Yu Gothic UI", "Meiryo", "Noto Sans CJK JP", "Noto Sans JP"]
_current = {name: light for name, (light, _) in _COLOURS.items()}


def colour(name: str) -> QColor:
    return QColor(_current[name])


def icon(name: str) -> QIcon:
    return QIcon(str(_HERE / "icons" / f"{name}.svg"))


def apply_theme(application: QApplication, chosen: str) -> None:
    dark = chosen == "dark" or (not chosen and application.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _current.update({name: pair[dark] for name, pair in _COLOURS.items()})
    palette, role = QPalette(colour("base"), colour("window")), QPalette.ColorRole
    for name, roles in {
        "base": [role.Base],
        "text": [role.Text, role.WindowText, role.ButtonText],
        "dimmed": [role.PlaceholderText],
        "accent": [role.Highlight, role.Accent],
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    font = QFont(JAPANESE_FAMILIES)
    font.setPixelSize(14)
    application.setFont(font)
    application.setPalette(palette)
    sheet = Template((_HERE / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(_current, icons=(_HERE / "icons").as_posix()))
