"""Cut English or Japanese text into sentences, and measure them."""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]  # of characters, end excluded
LONGEST_WORDS = 90  # beyond this a "sentence" is text that lacks punctuation
PIECE_WORDS = 25
_CHARACTERS_A_WORD = 2.5
_LOOK = 5000  # characters of a sentence searched for a capital; unbounded, one enormous line takes quadratic time
_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")
_WORD = re.compile(r"\w+")
_END = re.compile(
    r"""(?<![.?!])[.?!]++["'”’)\]]*+(?=\s|[\u3040-\u9fff])|[。！？]++[」』）”]*+|(?<![0-9０-９])．|[「」]"""
)
_NO_END = re.compile(
    r"(?:^\W*\d+|(?<![\w'’])(?:[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z]"
    r"|(?i:mr|mrs|ms|dr|prof|st|jr|sr|vs|cf|figs?|eq|vol|pp|ch|approx|al|lt|col|gen|sgt|capt|rev|mt"
    r"|det|insp|maj|sen|gov|cpl|pvt|cmdr)))\.$"
)
_OPENER = re.compile(r"""\s+["“]?(?:The|This|That|These|It|We|So|But|And|Then|In|If|He|She|They|You|Now|There)\b""")
_CLAUSE = re.compile(r"(?<=[,;:、])|(?<=です|ます|した)(?![がかのとけし、])|\s(?=(?:so|and|but|now|okay|because)\s)")


def is_japanese(text: str) -> bool:
    sample = text[:20_000]
    return 3 * len(_JAPANESE.findall(sample)) > len(re.findall("[A-Za-z]", sample))


def size(sentence: str, japanese: bool = False) -> int:
    """In words, or in characters for Japanese."""
    words = _WORD.findall(sentence)
    return sum(map(len, words)) if japanese else len(words)


def split_sentences(text: str) -> list[str]:
    """Stripped substrings of `text`, in order. A line break always ends a sentence."""
    pieces = (piece.strip() for line in text.splitlines() for found in _by_marks(line) for piece in _by_length(found))
    return [piece for piece in pieces if piece]


def sentence_spans(text: str, sentences: Sequence[str] = ()) -> list[Span]:
    """Where each sentence starts and ends. Giving them saves splitting the text again."""
    spans, end = [], 0
    for sentence in sentences or split_sentences(text):
        start = text.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    return spans


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)").endswith((".", "?", "!")) and split_sentences(f"{text} Someone")[-1] == "Someone"


def _by_marks(line: str) -> Iterator[str]:
    start, quoting = 0, False
    for mark in _END.finditer(line):
        end = mark.end()
        if mark[0] == "「":
            quoting = "」" in line[end : end + 200]
        elif "」" in mark[0]:
            quoting = False
        if mark[0] in "「」" or quoting or (mark[0].endswith("」") and line.startswith(("と", "って"), end)):
            continue
        if mark[0][0] in ".?!":
            before = line[max(start, end - 12) : end]
            if line[end : end + 4].lstrip()[:1].islower() and not line[start : min(end, start + _LOOK)].islower():
                continue
            if _NO_END.search(before) and not (before[-2].isupper() and _OPENER.match(line, end)):
                continue
        yield line[start:end]
        start = end
    yield line[start:]


def _by_length(sentence: str) -> Iterator[str]:
    words = max(len(sentence.split()), len(_JAPANESE.findall(sentence)) / _CHARACTERS_A_WORD)
    if words <= LONGEST_WORDS:
        yield sentence
        return
    start, stride = 0, round(PIECE_WORDS * len(sentence) / words)
    while len(sentence) - start > 1.5 * stride:
        low, high = start + stride // 2, start + 3 * stride // 2
        clause, space = _CLAUSE.search(sentence, low, high), sentence.find(" ", start + stride, high)
        end = clause.end() if clause else space if space > 0 else start + stride
        yield sentence[start:end]
        start = end
    yield sentence[start:]
