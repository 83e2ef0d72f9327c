"""ROUGE-N recall, as the published study measured extracts."""

import re
from collections import Counter
from collections.abc import Sequence


def rouge_recall(extract: Sequence[str], reference: Sequence[str], n: int = 3) -> float:
    """The share of the reference's runs of `n` words that the extract has too."""

    def runs(sentences: Sequence[str]) -> Counter[tuple[str, ...]]:
        words = re.findall(r"\w+", " ".join(sentences).lower())
        return Counter(zip(*(words[k:] for k in range(n)), strict=False))

    wanted = runs(reference)
    return (runs(extract) & wanted).total() / max(wanted.total(), 1)
