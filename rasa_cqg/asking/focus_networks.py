"""The focus and pattern networks as their settings describe them. Imports torch."""

import torch
from safetensors.torch import load_file

from rasa_cqg.asking.focus_settings import FocusSettings, PatternSettings
from rasa_cqg.asking.questions import HISTORY_TURNS
from rasa_cqg.asking.tagging import ENTITY_TYPES
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.focus import FocusNetwork
from rasa_cqg.networks.pattern import PatternNetwork


def focus_network(settings: FocusSettings) -> FocusNetwork:
    return FocusNetwork(
        torch.from_numpy(settings.word_vectors().table),
        size=settings.state_size,
        turns=HISTORY_TURNS,
        dropout=settings.dropout,
    )


def pattern_network(settings: PatternSettings) -> PatternNetwork:
    return PatternNetwork(
        torch.from_numpy(settings.word_vectors().table),
        size=settings.state_size,
        turns=HISTORY_TURNS,
        entity_types=len(ENTITY_TYPES),
        classes=len(settings.classes),
        dropout=settings.dropout,
    )


def trained_network(folder: ModelFolder) -> torch.nn.Module:
    settings = folder.settings["model"]
    network = (
        focus_network(FocusSettings(**settings))
        if folder.settings["name"] == "focus"
        else pattern_network(PatternSettings(**settings))
    )
    # Training saves the module that computes the loss, which holds this one as `network`.
    torch.nn.ModuleDict({"network": network}).load_state_dict(load_file(folder.weights))
    return network.eval()
