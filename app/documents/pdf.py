"""The text of a PDF."""

import re
import threading
import unicodedata
from pathlib import Path

from app.documents.opening import LARGEST_DOCUMENT, LARGEST_TEXT, check_size, open_file
from app.documents.running_heads import without_running_heads
from app.documents.vocabulary import UNKNOWN, word_rank
from assets.errors import YotenError

MOST_PAGES = 2000
_PDFIUM = threading.Lock()  # it crashes when two threads use it, even on different files
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{1,40})-\n([a-z]+)(\S*)\s?")
_LOOKALIKE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")  # ligatures, and radicals that stand in for kanji


def pdf_pages(path: Path) -> list[str]:
    """Each page's lines as printed, less running heads and hyphenation."""
    pages = [_lines(text) for text in _extract(path)]
    if not any(pages):
        raise YotenError(f"{path.name} has only pictures of text, as a scan does. Run OCR on it, or use the original.")
    texts = ["\n".join(lines) for lines in without_running_heads(pages)]
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)*", "\n".join(texts).lower()))
    # The break moves past the word and is kept, since unwrapping goes by the lines' lengths.
    return [_BROKEN_WORD.sub(lambda cut: f"{_mend(cut[1], cut[2], words)}{cut[3]}\n", text).strip() for text in texts]


def _extract(path: Path) -> list[str]:
    import pypdfium2

    with open_file(path, LARGEST_DOCUMENT) as file, _PDFIUM:
        try:
            with pypdfium2.PdfDocument(file) as document:
                if len(document) > MOST_PAGES:
                    raise YotenError(f"{path.name} has more than {MOST_PAGES} pages. Save the pages you need as a PDF.")
                texts, size = [], 0
                for page in document:
                    texts.append(page.get_textpage().get_text_range())
                    page.close()
                    size += len(texts[-1])
                    check_size(size, LARGEST_TEXT, f"The text inside {path.name}")
                return texts
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise YotenError(f"{path.name} has a password. Open it and save or print a copy without one.") from None
            raise YotenError(f"{path.name} is damaged or is not a PDF. Download or export it again.") from error


def _lines(text: str) -> list[str]:
    text = re.sub("[\ufffe\x02]\\s*", "-\n", text)  # PDFium's mark for a hyphen at the end of a line
    text = _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return [line for raw in text.splitlines() if (line := re.sub(r"[\x00-\x1f]", " ", raw).strip())]


def _mend(head: str, tail: str, words: set[str]) -> str:
    """Put "opti-mal" together but leave "well-known" its hyphen."""
    whole, compound = head + tail, f"{head}-{tail}"
    is_word = whole.lower() in words or word_rank(whole) < UNKNOWN
    has_two_words = len(tail) > 2 and all(part.lower() in words or word_rank(part) < UNKNOWN for part in (head, tail))
    return compound if compound.lower() in words or (has_two_words and not is_word) else whole
