"""Running a converted model through ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from rasa_cqg.asking.conversion import unloadable
from rasa_cqg.asking.cores import threads_per_question

NETWORK_FILE = "network.onnx"


class Session:
    def __init__(self, file: Path, *, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or threads_per_question()
        options.enable_mem_pattern = False  # It would keep a plan for each length of input.
        # Idle threads would spin, on cores that another question needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(file, options)
        except Exception as error:  # ONNX Runtime's errors have no other common base.
            raise unloadable(file.parent, error) from None
        self.input_names: list[str] = [given.name for given in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[np.float32]]:
        return list(self._session.run(None, dict(zip(self.input_names, inputs, strict=True))))
