"""Any supported document as prose, one paragraph a line."""

from pathlib import Path

from app.documents.cues import speech
from app.documents.decoding import decode, read_plain
from app.documents.markdown import markdown_prose
from app.documents.office import docx_text, pptx_pages
from app.documents.pdf import pdf_pages
from app.documents.subtitles import starts_with_cues
from app.documents.wrapping import unwrap

__all__ = ["decode", "plain_prose", "read_plain", "read_text", "unwrap"]


def read_text(path: Path) -> str:
    match path.suffix.lower():
        case ".srt" | ".vtt":
            return speech(read_plain(path), path.name)
        case ".md" | ".markdown":
            return markdown_prose(read_plain(path))
        case ".pdf":
            return unwrap("\n".join(pdf_pages(path)))  # a paragraph may run over the page
        case ".docx":
            return unwrap(docx_text(path))
        case ".pptx":
            return unwrap("\n".join(pptx_pages(path)).replace("\n", "\n\n"))
        case _:
            return plain_prose(read_plain(path), path.name)


def plain_prose(text: str, name: str) -> str:
    return speech(text, name) if starts_with_cues(text) else unwrap(text)
