"""Read and write course glossaries."""

import re
from pathlib import Path

from app.documents.decoding import read_plain
from app.glossary.columns import term_cells
from app.glossary.rows import Row, delimited_rows, typed_rows, workbook_sheets
from app.glossary.scripts import JAPANESE, has_japanese, is_english
from app.glossary.slides import slide_terms
from app.glossary.terms import Glossary, Term
from assets.errors import YotenError

LONGEST_TERM = 80  # characters
_ABBREVIATED = re.compile(r"(.{4,}) \(([A-Za-z]*[A-Z][A-Za-z\d-]*[A-Z\d]s?)\)")
_READING = re.compile(r" ?\([\u3041-\u3096ー ]+\)")
_ALTERNATIVES = re.compile(f"(?<=[{JAPANESE}]) ?[、,;/].*")
_NOTHING = re.compile(r"[-–—―ー\d. ]*")  # a dash for "none", or the row's number


def read_glossary(path: Path) -> Glossary:
    match path.suffix.lower():
        case ".pdf" | ".pptx":
            glossary = Glossary(tuple(slide_terms(path)))
        case ".xlsx" | ".xlsm":
            sheets = workbook_sheets(path)
            # Beside a sheet of translations, one with none is a cover or a note.
            translated = [rows for rows in sheets if any(term.japanese for term in _collect([rows]).terms)]
            glossary = _collect(translated or sheets)
        case ".csv" | ".tsv":
            glossary = _collect([delimited_rows(read_plain(path))])
        case _:
            glossary = parse_glossary(read_plain(path))
    if glossary == Glossary():
        raise YotenError(f"{path.name} has no terms. Give one a line: English, then Japanese.")
    return glossary


def parse_glossary(text: str) -> Glossary:
    return _collect([typed_rows(text)])


def format_glossary(glossary: Glossary) -> str:
    return "".join(f"{_format(term)}\n" for term in glossary.terms)


def _format(term: Term) -> str:
    sides = list(filter(None, (term.english, term.japanese)))
    if not re.search(r'[,;|"=:→⇒#]|->|//', "".join(sides)):
        return " = ".join(sides)
    return ", ".join('"{}"'.format(side.replace('"', '""')) for side in sides)


def _collect(tables: list[list[Row]]) -> Glossary:
    found: dict[str, tuple[Term, str]] = {}
    problems = []
    for row, english, japanese in (entry for rows in tables for entry in term_cells(rows)):
        japanese = _rendering(english, japanese)
        if fault := _fault(row, english, japanese):
            problems.append(f"{row.place}: {fault}")
            continue
        for term in _terms(english, japanese):
            earlier, place = found.setdefault(term.english.casefold(), (term, row.place))
            if term.japanese and not earlier.japanese:
                found[term.english.casefold()] = term, row.place
            elif term.japanese not in ("", earlier.japanese):
                problems.append(
                    f'{row.place}: "{term.english}" is "{term.japanese}" here, but "{earlier.japanese}" ({place}) '
                    "is used. Delete one of them."
                )
    return Glossary(tuple(term for term, _ in found.values()), tuple(problems))


def _rendering(english: str, japanese: str) -> str:
    """What can go into a subtitle: the first of several translations, without its reading."""
    if _NOTHING.fullmatch(japanese):
        return ""
    japanese = _READING.sub("", japanese) or japanese
    return japanese if re.search("[,;/]", english) else _ALTERNATIVES.sub("", japanese)


def _fault(row: Row, english: str, japanese: str) -> str:
    if row.unclosed_quote:
        return "a quotation mark is not closed. Close it or delete it."
    if not is_english(english):
        shown = english or japanese or next(filter(None, row.cells))
        return (
            f'"{shown[:LONGEST_TERM]}" has no English term of its own. Write the English, a comma, then the Japanese.'
        )
    if max(len(english), len(japanese)) > LONGEST_TERM:
        return f"this is too long for a term. Shorten it to {LONGEST_TERM} characters."
    if japanese and set(japanese) == {"?"}:
        return f'the Japanese for "{english}" was lost in saving. Save the original as "CSV UTF-8" or xlsx.'
    kept_in_latin = japanese.casefold() in english.casefold() or re.fullmatch(r"\w\S*[A-Z\d]\S*", japanese)  # DNA, pH
    if not has_japanese(japanese) and not kept_in_latin:
        return f'"{japanese}" is not Japanese. Give "{english}" a translation, or a line to itself.'
    return ""


def _terms(english: str, japanese: str) -> list[Term]:
    """Nobody says "support vector machine (SVM)" in one breath."""
    if abbreviated := _ABBREVIATED.fullmatch(english):
        return [Term(abbreviated[1], japanese), Term(abbreviated[2], "")]
    return [Term(english, japanese)]
