"""The pretrained BERT's files and its tokeniser, which needs no torch."""

from functools import lru_cache
from pathlib import Path

from huggingface_hub import snapshot_download, try_to_load_from_cache
from tokenizers import Encoding, Tokenizer

from t2s_lab.errors import LabError

MAX_TOKENS = 256
MAX_CHARACTERS = 100 * MAX_TOKENS  # longer text is refused without being tokenised
FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def fetch(name: str, revision: str) -> Path:
    """The folder that holds the model. Once it is in the Hugging Face cache, the network is left alone."""
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=FILES))
        for file in FILES:
            (folder / file).stat()  # offline, a download that was cut short comes back as if it were whole
    except Exception as error:  # the hub's client raises many kinds, with no common base
        raise LabError(
            f"cannot download the text encoder {name} from huggingface.co ({type(error).__name__}): "
            "the first run needs the internet, or HF_HOME set to a cache that holds it"
        ) from error
    return folder


def load_tokenizer(name: str, revision: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(fetch(name, revision) / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


@lru_cache(1)  # a caption is checked each time that a network reads it
def encoded(tokenizer: Tokenizer, text: str) -> Encoding:
    return tokenizer.encode(text.split(), is_pretokenized=True)


def overflows(tokenizer: Tokenizer, text: str) -> bool:
    return len(text) > MAX_CHARACTERS or bool(encoded(tokenizer, text).overflowing)
