"""A CTranslate2 translator with its SentencePiece files: the bundled one, quickmt, or a converted Marian."""

import json
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import sentencepiece

from assets.errors import YotenError

_SMALL_BYTES = 60_000_000  # a model under this size can afford a wider beam, and tends to stop short
_MOST_PIECES = 240  # with its translation at twice this, a model's 512 positions suffice; more is data, not prose
KNOWN_WORDS = "known_words.txt"


class LocalModel:
    def __init__(self, folder: Path, name: str, workers: int = 1) -> None:
        self.name = name
        marian = not (folder / "src.spm.model").exists()
        files = ("source.spm", "target.spm") if marian else ("src.spm.model", "tgt.spm.model")
        try:
            # As bytes, because SentencePiece cannot open a path with Japanese in it on Windows.
            self._source, self._target = (
                sentencepiece.SentencePieceProcessor(model_proto=(folder / file).read_bytes()) for file in files
            )
            self._model = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=workers, intra_threads=1
            )
            ends_itself = marian and json.loads((folder / "config.json").read_bytes()).get("add_source_eos")
        except (OSError, RuntimeError, ValueError) as error:
            raise YotenError(f"The translator {name} cannot be loaded ({error}). Install it again.") from error
        self._ending = ["</s>"] if marian and not ends_itself else []  # without it, Marian repeats for ever
        small = (folder / "model.bin").stat().st_size < _SMALL_BYTES
        self._beam, self._length_penalty = (8, 2.2) if small else (2, 1.0)
        words = folder / KNOWN_WORDS
        self.known_words = frozenset(words.read_text(encoding="utf-8").split()) if words.exists() else None

    def candidates(self, sentences: Sequence[str], harder: bool = False) -> list[list[str]]:
        """For each sentence its translations, best first. `harder` searches more widely, and forbids loops."""
        encoded = self._source.encode(list(sentences), out_type=str)
        if not (sources := [pieces + self._ending for pieces in encoded if len(pieces) <= _MOST_PIECES]):
            return [[] for _ in sentences]
        beam = self._beam * (2 if harder else 1)
        results = self._model.translate_batch(
            sources,
            max_batch_size=16,
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=self._length_penalty,
            disable_unk=True,
            no_repeat_ngram_size=5 * harder,
            max_decoding_length=2 * max(map(len, sources)) + 16,
        )
        found = ([self._target.decode(pieces) for pieces in result.hypotheses] for result in results)
        return [next(found) if len(pieces) <= _MOST_PIECES else [] for pieces in encoded]
