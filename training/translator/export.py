"""Write the averaged weights twice: int8 in quickmt's layout to run, and fp16 to train on from."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import sentencepiece
import torch
from ctranslate2.converters.transformers import M2M100Loader
from safetensors.torch import save_model

from training.translator.model import UNK, new_model
from training.translator.train import CHECKPOINT, VOCABULARY, WEIGHTS


def export(work: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    model = new_model()
    _, averaged, *_ = torch.load(work / CHECKPOINT, map_location="cpu")["parts"]
    model.load_state_dict(averaged)
    pieces = sentencepiece.SentencePieceProcessor(model_proto=(work / VOCABULARY).read_bytes())
    tokenizer = SimpleNamespace(
        get_vocab=lambda: {pieces.id_to_piece(n): n for n in range(len(pieces))},
        convert_ids_to_tokens=pieces.id_to_piece,
        special_tokens_map={},
        bos_token="<s>",
        eos_token="</s>",
        unk_token="<unk>",
        unk_token_id=UNK,
    )
    spec = M2M100Loader()(model, tokenizer)
    spec.config.add_source_eos = True
    spec.validate()
    spec.optimize("int8")
    spec.save(str(output))
    for name in ("src.spm.model", "tgt.spm.model"):
        shutil.copyfile(work / VOCABULARY, output / name)
    save_model(model.half(), str(output / WEIGHTS))
