import json

import sentencepiece
from transformers import MarianConfig, MarianMTModel

from app.translation.local import LocalModel
from assets import models
from assets.paths import BUNDLED


def test_a_marian_folder_is_converted_once_and_runs(hub, tmp_path):
    proto = (BUNDLED / "translator" / "src.spm.model").read_bytes()
    pieces = sentencepiece.SentencePieceProcessor(model_proto=proto)
    names = ["</s>", *map(pieces.id_to_piece, range(3, len(pieces))), "<pad>"]
    sizes = {
        f"{side}_{name}": 2 for side in ("encoder", "decoder") for name in ("layers", "attention_heads", "ffn_dim")
    }
    pad = len(names) - 1
    config = MarianConfig(vocab_size=len(names), d_model=16, pad_token_id=pad, decoder_start_token_id=pad, **sizes)
    MarianMTModel(config).save_pretrained(source := tmp_path / "marian")
    (source / "vocab.json").write_text(json.dumps({name: n for n, name in enumerate(names)}))
    for name in ("source.spm", "target.spm"):
        (source / name).write_bytes(proto)

    activities = []
    folder = models.ensure(str(source), "translator", lambda activity, _: activities.append(activity))
    assert activities and LocalModel(folder, "marian").candidates(["Hello."])[0][0]
    activities.clear()
    assert models.ensure(str(source), "translator", lambda activity, _: activities.append(activity)) == folder
    assert not activities
