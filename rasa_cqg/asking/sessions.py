"""Running a converted model through ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from rasa_cqg.asking.conversion import unloadable
from rasa_cqg.asking.cores import THREADS_PER_QUESTION

NETWORK_FILE = "network.onnx"


class Session:
    def __init__(self, file: Path, *, threads: int = THREADS_PER_QUESTION) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        import os

        options.enable_cpu_mem_arena = os.environ.get("AR", "1") == "1"
        options.enable_mem_pattern = os.environ.get("MP", "0") == "1"
        # Idle threads would go on spinning, on cores that the next model needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(file, options)
        except Exception as error:  # ONNX Runtime's errors have no other common base.
            raise unloadable(file.parent, error) from None
        self.input_names: list[str] = [given.name for given in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[np.float32]]:
        return list(self._session.run(None, dict(zip(self.input_names, inputs, strict=True))))
