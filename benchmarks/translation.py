"""Score a translator on every test file, then its glossary, its numbers and its speed."""

import argparse
import random
import re
import statistics
import time
from collections import Counter
from pathlib import Path

import sacrebleu

from app.glossary.terms import Glossary, Term
from app.translation import numbers
from app.translation.choice import open_translator
from benchmarks.measure import report
from training.translator import corpus
from training.translator.augment import Augmenter

parser = argparse.ArgumentParser(prog="python -m benchmarks.translation", description=__doc__)
parser.add_argument("data", type=Path, help="folder with train/ and test/")
parser.add_argument("--translator", default="builtin")
options = parser.parse_args()
translator = open_translator(options.translator, workers=2)


def scores(outputs: list[str], pairs: list[corpus.Pair]) -> dict[str, float]:
    references = [[japanese for _, japanese in pairs]]
    bleu = sacrebleu.corpus_bleu(outputs, references, tokenize="ja-mecab")
    return {"bleu": bleu.score, "chrf": sacrebleu.corpus_chrf(outputs, references).score, "length": bleu.ratio}


def unguarded(pairs: list[corpus.Pair]) -> list[str]:
    return [best for best, *_ in translator.model.candidates([english for english, _ in pairs])]


def numbers_kept(pairs: list[corpus.Pair], outputs: list[str]) -> dict[str, float]:
    """A number that had to be added in brackets does not count as in place."""
    kept, placed = [], []
    for (english, _), output in zip(pairs, outputs, strict=True):
        found = numbers.ENGLISH_NUMBER.finditer(re.sub(r"(?<=\d),(?=\d{3})", "", english))
        if values := set(map(numbers.english_value, found)):
            kept.append(values <= numbers.japanese_values(output) or english.strip() in output)
            placed.append(values <= numbers.japanese_values(re.sub("（.*?）", "", output)))
    return {"numbers kept": statistics.mean(kept), "in place": statistics.mean(placed)}


tests: dict[str, list[corpus.Pair]] = {}
for path in sorted(options.data.glob("test/*.tsv")):
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n"))
    tests[path.stem] = pairs = [(english, japanese) for english, japanese in rows]
    outputs = translator.translate_all([english for english, _ in pairs])
    left = statistics.mean(bool(re.search(r"(?:[a-z']+ ){4}", output)) for output in outputs)
    report(path.stem, scores(outputs, pairs) | numbers_kept(pairs, outputs) | {"left in English": float(left)})
    if path.stem == "coursera":
        report("coursera, guards off", scores(unguarded(pairs), pairs))

# The glossary is the dictionary's nouns that the lectures' references use, as a course's would be.
dictionary = Augmenter(corpus.load(options.data / "train")[0])
uses = [dictionary.shared_terms(pair) for pair in tests["coursera"]]
counts = Counter((english.lower(), japanese) for found in uses for english, japanese in found if len(english) > 7)
terms = {english: japanese for (english, japanese), _ in reversed(counts.most_common())}
terms = {
    english: japanese for english, japanese in terms.items() if english.isalpha() and counts[english, japanese] > 1
}
holding = [(pair, set(re.findall(r"[\w'-]+", pair[0].lower())) & set(terms)) for pair in tests["coursera"]]
chosen = random.Random(0).sample([(pair, found) for pair, found in holding if found], 200)
pairs = [pair for pair, _ in chosen]
report("glossary and guards off", scores(unguarded(pairs), pairs))
unfamiliar = {
    english: f"{japanese[::-1]}子" for english, japanese in terms.items()
}  # which the model would never write
for name, glossary in (("glossary and guards on", terms), ("a glossary of made-up words", unfamiliar)):
    translator.use_glossary(Glossary(tuple(Term(*term) for term in glossary.items())))
    outputs = translator.translate_all([english for english, _ in pairs])
    wanted = [(glossary[term], output) for (_, found), output in zip(chosen, outputs, strict=True) for term in found]
    present = statistics.mean(term in output for term, output in wanted)
    placed = statistics.mean(term in re.sub("（.*?）", "", output) for term, output in wanted)
    report(name, scores(outputs, pairs) | {"terms": len(wanted), "present": float(present), "in place": float(placed)})

translator, took = open_translator(options.translator), []
for english, _ in tests["coursera"][::7]:
    started = time.perf_counter()
    translator.translate(english)
    took.append(1e3 * (time.perf_counter() - started))
report(
    "one sentence, one thread", {"median_ms": statistics.median(took), "p90_ms": statistics.quantiles(took, n=10)[-1]}
)
