"""Numbers by value: English counts in thousands and Japanese in ten thousands, so 7.7 billion is 77億."""

import re
import unicodedata
from decimal import Decimal

_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_CURRENCIES = {"$": "ドル", "€": "ユーロ", "£": "ポンド", "¥": "円"}
ENGLISH_NUMBER = re.compile(
    rf"(?<![\w.])(?P<currency>[$€£¥])?(?P<digits>\d{{1,24}}(?:\.\d+)?|\.\d+)(?!\d)"
    rf"(?:[ -](?P<scale>{'|'.join(_SCALES)})\b)?"
)
_MYRIADS = {"兆": 12, "億": 8, "万": 4}
_POWERS = {"千": 3, "百": 2, "十": 1}
_KANJI_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_JAPANESE_NUMBER = re.compile(r"(?:\d+(?:\.\d+)?|[十百千万億兆])+")


def english_value(number: re.Match[str]) -> Decimal:
    return Decimal(number["digits"]).scaleb(_SCALES.get(number["scale"], 0))


def in_japanese(number: re.Match[str]) -> str:
    if not number["scale"]:
        return number["digits"] + _CURRENCIES.get(number["currency"], "")
    rest, text = english_value(number), ""
    for unit, power in (*_MYRIADS.items(), ("", 0)):
        count = rest // 10**power if power else rest
        rest -= count * 10**power
        text += f"{count.normalize():f}{unit}" if count else ""
    return (text or "0") + _CURRENCIES.get(number["currency"], "")


def japanese_values(text: str) -> set[Decimal]:
    text = re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", text))
    return {
        _value(number) for form in (text, text.translate(_KANJI_DIGITS)) for number in _JAPANESE_NUMBER.findall(form)
    }


def _value(number: str) -> Decimal:
    total = group = figure = Decimal(0)
    for part in re.findall(r"\d+(?:\.\d+)?|.", number):
        if part in _POWERS:
            group, figure = group + (figure or 1) * 10 ** _POWERS[part], Decimal(0)
        elif part in _MYRIADS:
            total, group, figure = total + (group + figure or 1) * 10 ** _MYRIADS[part], Decimal(0), Decimal(0)
        else:
            figure = Decimal(part)
    return total + group + figure
