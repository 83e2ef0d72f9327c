"""Draw a subtitle: outlined text, broken between phrases, on a translucent backing."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap

from app.line_breaking import break_lines
from app.ui.settings import Settings
from app.ui.subtitle_stack import Subtitle
from app.ui.theme import JAPANESE_FAMILIES

_SPACING = 1.35


@dataclass(frozen=True)
class Look:
    family: str
    size: int
    text: str
    outline: str
    opacity: int
    characters: int

    @classmethod
    def of(cls, settings: Settings, room: int) -> "Look":
        """As the user set it, but no wider than `room` pixels."""
        size, colours = settings["font_size"], (settings["text_colour"], settings["outline_colour"])
        return cls(
            settings["font"], size, *colours, settings["opacity"], max(min(settings["characters"], room // size - 1), 4)
        )

    @property
    def width(self) -> int:
        return (self.characters + 1) * self.size

    def font(self, scale: float = 1.0) -> QFont:
        font = QFont([self.family, *JAPANESE_FAMILIES] if self.family else JAPANESE_FAMILIES)
        font.setPixelSize(max(round(self.size * scale), 12))
        font.setBold(scale == 1)
        return font


@lru_cache(64)
def rows(subtitle: Subtitle, look: Look) -> list[tuple[str, QFont]]:
    parts = (
        *((text, look.font(0.7)) for text in subtitle.lead_in.splitlines()),
        (subtitle.japanese, look.font()),
        (subtitle.english, look.font(0.58)),
    )
    room = look.characters * look.size
    return [
        (row, font) for text, font in parts for row in break_lines(text, room, QFontMetricsF(font).horizontalAdvance)
    ]


@lru_cache(32)
def picture(subtitle: Subtitle, look: Look, pixel_ratio: float) -> QPixmap:
    lines, margin = rows(subtitle, look), look.size / 5
    height = sum(_SPACING * font.pixelSize() for _, font in lines) + 2 * margin
    pixmap = QPixmap(round(look.width * pixel_ratio), round(height * pixel_ratio))
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    widths = [QFontMetricsF(font).horizontalAdvance(text) for text, font in lines]
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        backing, outline, wide = QColor(look.outline), QColor(look.outline), max(widths, default=0) + look.size
        backing.setAlphaF(max(look.opacity / 100, 0.01))  # wholly clear pixels cannot be dragged on Windows
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(backing)
        painter.drawRoundedRect(QRectF((look.width - wide) / 2, 0, wide, height), 1.5 * margin, 1.5 * margin)
        top = margin
        for (text, font), width in zip(lines, widths, strict=True):
            path = QPainterPath()
            path.addText(QPointF((look.width - width) / 2, top + 1.05 * font.pixelSize()), font, text)
            painter.strokePath(path, QPen(outline, font.pixelSize() / 6, j=Qt.PenJoinStyle.RoundJoin))
            painter.fillPath(path, QColor(look.text))
            top += _SPACING * font.pixelSize()
    return pixmap
