"""The translator's shape and vocabulary."""

import io
from collections.abc import Iterable

import sentencepiece
import torch
from transformers import M2M100Config, M2M100ForConditionalGeneration

BOS, PAD, EOS, UNK = range(4)
PIECES = 12_000
WIDTH = 256


def train_vocabulary(sentences: Iterable[str]) -> bytes:
    """One vocabulary for both languages, so that names copy; byte fallback, so that nothing is unknown."""
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        vocab_size=PIECES,
        character_coverage=0.9993,
        byte_fallback=True,
        split_digits=True,
        bos_id=BOS,
        pad_id=PAD,
        eos_id=EOS,
        unk_id=UNK,
        minloglevel=2,
    )
    return model.getvalue()


def new_model() -> M2M100ForConditionalGeneration:
    """A deep encoder and a shallow decoder: the decoder runs once a token, the encoder once a sentence."""
    config = M2M100Config(
        vocab_size=PIECES,
        d_model=WIDTH,
        encoder_layers=6,
        decoder_layers=3,
        encoder_attention_heads=4,
        decoder_attention_heads=4,
        encoder_ffn_dim=4 * WIDTH,
        decoder_ffn_dim=4 * WIDTH,
        max_position_embeddings=512,
        dropout=0.0,
        attention_dropout=0.0,
        encoder_layerdrop=0.0,
        decoder_layerdrop=0.0,
        use_cache=False,
        init_std=0.03,
        attn_implementation="eager",  # quicker than the fused kernel on a CPU at sentence length
    )
    model = M2M100ForConditionalGeneration(config)
    torch.nn.init.normal_(model.model.shared.weight, std=0.7 * WIDTH**-0.5)
    return model
