"""A small network served by ONNX Runtime, so that serving never imports torch."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from rasa_cqg.asking.conversion import converted_folder, run_converter, unloadable
from rasa_cqg.model_folders import ModelFolder

NETWORK_FILE = "network.onnx"


class OnnxNetwork:
    def __init__(self, folder: ModelFolder) -> None:
        """The first use of a model exports it into the cache."""

        def export(out: Path) -> None:
            name, needs = folder.settings["name"], "torch and onnx, and about 1 GB of free memory"
            print(f"Preparing the {name} model. This happens once.", file=sys.stderr)
            run_converter("rasa_cqg.asking.onnx_export", folder=folder, out=out, needs=needs)

        exported = converted_folder(folder, export)
        options = onnxruntime.SessionOptions()
        # Too little work to share, and idle threads would spin on the engine's cores.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(exported / NETWORK_FILE, options)
        except Exception as error:  # ONNX Runtime's errors have no other common base.
            raise unloadable(exported, error) from None

    def probabilities(self, inputs: Mapping[str, Sequence[int]]) -> list[float]:
        rows = {name: np.array([row], dtype=np.int64) for name, row in inputs.items()}
        [[log_probabilities]] = self._session.run(None, rows)
        return [float(probability) for probability in np.exp(log_probabilities)]
