"""A small network served by ONNX Runtime, so that serving never imports torch."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from rasa_cqg.asking.conversion import converted_folder, run_converter
from rasa_cqg.asking.sessions import NETWORK_FILE, Session
from rasa_cqg.model_folders import ModelFolder


class OnnxNetwork:
    def __init__(self, folder: ModelFolder) -> None:
        """The first use of a model exports it into the cache."""

        def export(out: Path) -> None:
            name, needs = folder.settings["name"], "torch and onnx, and about 1 GB of free memory"
            print(f"Preparing the {name} model. This happens once.", file=sys.stderr)
            run_converter("rasa_cqg.asking.onnx_export", folder=folder, out=out, needs=needs)

        # Too little work to share between threads.
        self._session = Session(converted_folder(folder, export) / NETWORK_FILE, threads=1)

    def probabilities(self, inputs: Mapping[str, Sequence[int]]) -> list[float]:
        rows = (np.array([inputs[name]], np.int64) for name in self._session.input_names)
        [[log_probabilities]] = self._session(*rows)
        return [float(probability) for probability in np.exp(log_probabilities)]
