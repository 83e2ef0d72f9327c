"""Run `yoten ARGS` with the cost of a 200M-parameter translator: WORK [ARGS]. Without ARGS, only builds it.

Its weights are random, so it is made to decode as many tokens as the real answer has, and the real answer is used.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from app.cli.main import main
from app.translation.local import LocalModel

_PIECES = 32_000


def build(folder: Path) -> None:
    from transformers import M2M100Config, M2M100ForConditionalGeneration

    from training.translator.export import save_for_ctranslate2

    sizes = {
        "d_model": 1024,
        "encoder_layers": 8,
        "decoder_layers": 4,
        "encoder_ffn_dim": 4096,
        "decoder_ffn_dim": 4096,
    }
    model = M2M100ForConditionalGeneration(M2M100Config(vocab_size=_PIECES, **sizes))
    print(f"{model.num_parameters() / 1e6:.0f}M parameters", file=sys.stderr)
    save_for_ctranslate2(model, ["<s>", "<pad>", "</s>", "<unk>", *map(str, range(4, _PIECES))], folder, "float16")


def weigh_down(folder: Path) -> None:
    plain_init, plain_candidates, large = LocalModel.__init__, LocalModel.candidates, []

    def init(self: LocalModel, real: Path, name: str, workers: int = 1) -> None:
        plain_init(self, real, name, workers)
        large.append(ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1))

    def candidates(self: LocalModel, sentences: Sequence[str], harder: bool = False) -> list[list[str]]:
        answers = plain_candidates(self, sentences, harder)
        for sentence, (answer, *_) in zip(sentences, answers, strict=True):
            source, length = ["9"] * len(self._source.encode(sentence)), len(self._target.encode(answer)) + 1
            large[0].translate_batch(
                [source], beam_size=2 + 2 * harder, min_decoding_length=length, max_decoding_length=length
            )
        return answers

    for name, method in (("__init__", init), ("candidates", candidates)):
        setattr(LocalModel, name, method)


if __name__ == "__main__":
    model_folder = Path(sys.argv[1], "large-translator-model")
    if len(sys.argv) == 2:
        build(model_folder)
    else:
        weigh_down(model_folder)
        sys.exit(main(sys.argv[2:]))
