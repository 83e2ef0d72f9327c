import shutil

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel

from assets.paths import BUNDLED
from summarizer.multilingual import mean_states


@torch.no_grad()
def test_the_numpy_encoder_agrees_with_transformers(tmp_path):
    torch.manual_seed(0)
    shape = {"hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    (bert := BertModel(BertConfig(**shape, initializer_range=0.5)).eval()).save_pretrained(tmp_path)
    tokenizer = Tokenizer.from_file(shutil.copy(str(BUNDLED / "importance" / "tokenizer.json"), str(tmp_path)))
    tokenizer.no_padding()
    sentences = ["水は百度で沸く。" * n for n in range(1, 11)]
    expected = [bert(torch.tensor([tokenizer.encode(each).ids])).last_hidden_state[0].mean(0) for each in sentences]
    np.testing.assert_allclose(mean_states(tmp_path, sentences), torch.stack(expected), atol=1e-4)
