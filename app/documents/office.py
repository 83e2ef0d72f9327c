"""The text of Word and PowerPoint files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.documents.opening import LARGEST_TEXT, check_size, open_office
from app.documents.running_heads import without_running_heads

# Text boxes are stored twice, and furigana and moved text would repeat words.
_NOT_REPEATED = "[not(ancestor::w:txbxContent or ancestor::w:rt or ancestor::w:moveFrom)]"
_SET_APART = "w:pPr/w:pStyle | w:pPr/w:numPr | parent::w:tc"
_FURNITURE = "p:nvSpPr/p:nvPr/p:ph[@type='ftr' or @type='hdr' or @type='dt' or @type='sldNum']"


def docx_text(path: Path) -> str:
    """A line for each paragraph, tracked changes accepted, with blank lines around headings, list items and cells."""
    import docx

    with open_office(path) as file:
        lines = []
        for paragraph in docx.Document(file).element.body.xpath(f".//w:p{_NOT_REPEATED}"):
            text = "".join(run.text for run in paragraph.xpath(f".//w:r{_NOT_REPEATED}"))
            lines.append(f"\n{text}\n" if paragraph.xpath(_SET_APART) else text)
        check_size(sum(map(len, lines)), LARGEST_TEXT, f"The text inside {path.name}")
        return "\n".join(lines)


def pptx_pages(path: Path) -> list[str]:
    """Each slide's paragraphs and then its notes, less footers. A table row is one line, with tabs between cells."""
    import pptx

    with open_office(path) as file:
        slides = list(pptx.Presentation(file).slides)
        pages = without_running_heads([list(filter(None, _shape_lines(slide.shapes))) for slide in slides])
        for lines, slide in zip(pages, slides, strict=True):
            if slide.has_notes_slide:
                lines += _shape_lines(slide.notes_slide.shapes)
        check_size(sum(len(line) for lines in pages for line in lines), LARGEST_TEXT, f"The text inside {path.name}")
        return ["\n".join(lines) for lines in pages]


def _shape_lines(shapes: Any) -> Iterator[str]:
    for shape in shapes:
        if hasattr(shape, "shapes"):
            yield from _shape_lines(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from ("\t".join(" ".join(cell.text.split()) for cell in row.cells) for row in shape.table.rows)
        elif shape.has_text_frame and not shape.element.xpath(_FURNITURE):
            yield from (line.strip() for line in shape.text_frame.text.splitlines())
