import sentencepiece
import torch
from transformers import M2M100ForConditionalGeneration

from app.translation.local import LocalModel
from assets.paths import BUNDLED
from training.translator import corpus
from training.translator.model import EOS
from training.translator.packing import packed_logits
from training.translator.train import TRAINABLE, batches

FOLDER = BUNDLED / "translator"
PIECES = sentencepiece.SentencePieceProcessor(model_proto=(FOLDER / "src.spm.model").read_bytes())


def trainable():
    return M2M100ForConditionalGeneration.from_pretrained(
        FOLDER / TRAINABLE, dtype=torch.float32, attn_implementation="eager"
    )


def test_the_trainable_weights_are_the_shipped_model():
    english = "The teacher is reading a book."
    ids = trainable().generate(torch.tensor([PIECES.encode(english, add_eos=True)]), max_new_tokens=30)
    assert PIECES.decode(ids[0].tolist()) in LocalModel(FOLDER, "builtin").candidates([english])[0]


@torch.no_grad()
def test_packing_gives_each_pair_the_logits_that_it_would_have_alone():
    pairs, model = [("I like cats.", "猫が好きです。"), ("It is raining today.", "今日は雨です。")], trainable()
    (batch,) = batches(pairs, PIECES)
    source, target = (PIECES.encode(side, add_eos=True) for side in pairs[1])
    alone = model(torch.tensor([source]), decoder_input_ids=torch.tensor([[EOS, *target[:-1]]])).logits[0]
    torch.testing.assert_close(packed_logits(model, batch)[batch[1, 2] == 2], alone, atol=1e-3, rtol=1e-3)


def test_a_loosely_aligned_pair_is_dropped():
    assert corpus.clean("This long English sentence has only a scrap of Japanese beside it.", "はい。") is None
    assert corpus.clean("[MUSIC] Hello there.", "こん にちは。") == ("Hello there.", "こんにちは。")
