"""Writes a torch module for ONNX Runtime, with its large weights as integers."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import onnx
import torch
import transformers
from torch import Tensor, nn

# Seven bits. With eight, the sums of an x86 processor without VNNI overflow.
_LARGEST_WEIGHT = 63
_LARGEST_INPUT = 127
_INPUT_ZERO = 128


def export_in_int8(
    module: nn.Module, inputs: Mapping[str, Tensor], varying: Mapping[str, Sequence[int]], out: Path
) -> None:
    """`varying` names the axes of each input whose size is free. `module` is changed."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, _Int8Linear(child))
            elif isinstance(child, nn.Embedding) and child.num_embeddings > 1000:
                setattr(parent, name, _Int8Embedding(child))
    graph = BytesIO()
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        graph,  # type: ignore[arg-type]
        input_names=list(inputs),
        dynamic_axes={
            name: {axis: f"{name}_{axis}" for axis in axes} for name, axes in varying.items()
        },
        opset_version=20,
        # The newer exporter needs an onnx release that Rasa's protobuf rules out.
        dynamo=False,
    )
    # Weights in a file of their own are mapped into memory, not copied.
    weights = f"{out.name}.data"
    onnx.save(
        onnx.load_from_string(graph.getvalue()), out, save_as_external_data=True, location=weights
    )


def silence_exporters() -> None:
    """The tracer's cautions mean nothing to a user. Tests compare each result with torch."""
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    transformers.logging.disable_progress_bar()


def _row_scales(values: Tensor, largest: int) -> Tensor:
    return (values.abs().amax(-1, keepdim=True) + 1e-9) / largest


class _Int8Linear(nn.Module):
    """Each token has a scale of its own. T5 has a few whose values would drown all the others'."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        scales = _row_scales(layer.weight.detach(), _LARGEST_WEIGHT)
        self.integers = nn.Buffer((layer.weight.detach() / scales).round().char().T.contiguous())
        self.scales, self.bias = nn.Buffer(scales[:, 0]), layer.bias
        self.weight = None  # T5 looks at it, to choose a type for the input.

    def forward(self, inputs: Tensor) -> Tensor:
        scales = _row_scales(inputs, _LARGEST_INPUT)
        outputs: Tensor = _Product.apply(inputs / scales, self.integers, self.scales) * scales  # type: ignore[no-untyped-call]
        return outputs if self.bias is None else outputs + self.bias


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, inputs: Tensor, integers: Tensor, scales: Tensor) -> Tensor:
        return inputs.round() @ integers.float() * scales

    @staticmethod
    def symbolic(graph: Any, inputs: Any, integers: Any, scales: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(_INPUT_ZERO, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", inputs, one, zero)
        product = graph.op(
            "com.microsoft::MatMulIntegerToFloat", rounded, integers, one, scales, zero
        )
        return product.setType(inputs.type().with_sizes([None] * inputs.type().dim()))


class _Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        self.scales = nn.Buffer(_row_scales(layer.weight.detach(), _LARGEST_INPUT))
        self.integers = nn.Buffer((layer.weight.detach() / self.scales).round().char())

    def forward(self, ids: Tensor) -> Tensor:
        return self.integers[ids].float() * self.scales[ids]
