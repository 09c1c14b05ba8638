"""Pretrained base models, by Hugging Face name or from a folder."""

from pathlib import Path

from rasa_cqg.errors import ModelError


def pretrained_file(model: str, revision: str | None, filename: str) -> Path:
    """One file of a model. Only the first call for a pinned revision uses the network."""
    if Path(model).is_dir():
        if not (path := Path(model) / filename).is_file():
            raise ModelError(f"The base model folder {model} has no {filename}.")
        return path

    from huggingface_hub import hf_hub_download  # Slow to import, and a warm start never needs it.

    try:
        return Path(hf_hub_download(model, filename, revision=revision))
    except Exception as error:  # The hub's client raises OSError, ValueError and httpx's own.
        raise ModelError(
            f"Could not download {filename} of {model} from huggingface.co "
            f"({type(error).__name__}). It is needed once: check the connection and try again."
        ) from error


def pretrained_folder(model: str, revision: str | None) -> Path:
    """A folder with the model's configuration, tokenizer and weights."""
    for filename in ("config.json", "tokenizer.json"):
        pretrained_file(model, revision, filename)
    return pretrained_file(model, revision, "model.safetensors").parent
