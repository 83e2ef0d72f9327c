"""The models that Yoten downloads unless told otherwise, and the files that each kind needs."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal

Kind = Literal["speech", "translator", "encoder", "summarizer"]
HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)

SPEECH = "openai/whisper-small"
LIGHT_SPEECH = "openai/whisper-base"
TRANSLATOR = "quickmt/quickmt-en-ja"
BUILTIN = "builtin"  # names the bundled translator
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SUMMARIZER = "facebook/bart-large-cnn"

KINDS: dict[str, Kind] = {
    SPEECH: "speech",
    LIGHT_SPEECH: "speech",
    TRANSLATOR: "translator",
    MULTILINGUAL_ENCODER: "encoder",
    SUMMARIZER: "summarizer",
}
REVISIONS = {
    SPEECH: "973afd24965f72e36ca33b3055d56a652f456b4d",
    LIGHT_SPEECH: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    TRANSLATOR: "c09e98b8438a239a8210060114cea19c426c0559",
    SUMMARIZER: "37f520fa929c961707657b28798b30c003dd100b",
}
_WHISPER_SIZES = ("tiny", "base", "small", "medium", "large-v3", "large-v3-turbo")
_WEIGHTS = ("model.bin", "model.safetensors", "model-*.safetensors", "pytorch_model.bin")  # the first found is enough
_COMPANIONS = ("*config.json", "*vocab*", "tokenizer.json", "merges.txt", "*.spm", "*.model", "*tokens*.json")
_LAYOUT = ("modules.json", "model.safetensors.index.json", "[0-9]_*/*.json", "[0-9]_*/*.safetensors")


def full_name(name: str) -> str:
    return f"openai/whisper-{name}" if name in _WHISPER_SIZES else name


def needed_files(names: Sequence[str]) -> list[str]:
    """Repositories hold the same weights in several formats; this leaves one."""

    def matching(*patterns: str) -> list[str]:
        return [n for n in names if any(fnmatchcase(n, p) and n.count("/") == p.count("/") for p in patterns)]

    return matching(*_COMPANIONS, *_LAYOUT) + next(filter(None, map(matching, _WEIGHTS)), [])
