"""The published baseline's sentence vectors: a word weighs f·log(f_max / f), counted over the document."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array


def frequency_vectors(sentences: Sequence[str], japanese: bool) -> csr_array:
    """Japanese has no spaces, so pairs of characters stand in for its words."""
    word = re.compile(r"(?=(\w\w))" if japanese else r"\w+")
    bags = [dict.fromkeys(word.findall(sentence.lower())) for sentence in sentences]
    counts = Counter(word.findall(" ".join(sentences).lower())) or Counter([""])
    columns = {term: n for n, term in enumerate(counts)}
    frequencies = np.array(list(counts.values()), np.float32)
    weights = frequencies * np.log(frequencies.max() / frequencies)
    indices = np.array([columns[term] for bag in bags for term in bag], int)
    rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    lengths = np.sqrt(np.bincount(rows, weights[indices] ** 2, len(bags))) + 1e-9
    return csr_array((weights[indices] / lengths[rows], (rows, indices)), (len(bags), len(columns)), np.float32)
