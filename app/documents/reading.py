"""Any supported document as prose, one paragraph a line."""

from pathlib import Path

from app.documents.cues import read_speech
from app.documents.decoding import decode, read_plain
from app.documents.markdown import markdown_prose
from app.documents.office import docx_text, pptx_pages
from app.documents.pdf import pdf_pages
from app.documents.wrapping import unwrap

__all__ = ["decode", "read_plain", "read_text", "unwrap"]


def read_text(path: Path) -> str:
    match path.suffix.lower():
        case ".srt" | ".vtt":
            return read_speech(path)
        case ".md" | ".markdown":
            return markdown_prose(read_plain(path))
        case ".pdf":
            return unwrap("\n".join(pdf_pages(path)))  # a paragraph may run over the page
        case ".docx":
            return unwrap(docx_text(path))
        case ".pptx":
            return unwrap("\n".join(pptx_pages(path)).replace("\n", "\n\n"))
        case _:
            return unwrap(read_plain(path))
