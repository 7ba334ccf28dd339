"""Writes a trained network as ONNX, with 8-bit weights where that is faster."""

import tempfile
import warnings
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from extractors.viet.strip import StripFormat

from .network import Recogniser
from .samples import Sampler


class _Calibration(CalibrationDataReader):
    def __init__(self, sampler: Sampler) -> None:
        rng = Random(0)
        self._batches = iter([np.stack([sampler.sample(rng)[0] for _ in range(16)])[:, None] for _ in range(12)])

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"strips": batch}


def export(network: Recogniser, form: StripFormat, path: Path, quantise_with: Sampler | None = None) -> None:
    example = (torch.zeros(1, 1, form.height, 256),)
    axes = {"strips": {0: "batch", 3: "width"}, "logits": {0: "batch", 1: "frames"}}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exact = Path(folder, "exact.onnx") if quantise_with else path
        torch.onnx.export(
            network, example, exact, input_names=["strips"], output_names=["logits"], dynamic_axes=axes, dynamo=False
        )
        if quantise_with:
            convolutions = [node.name for node in onnx.load(exact).graph.node if node.op_type == "Conv"]
            quantize_static(
                exact,
                path,
                _Calibration(quantise_with),
                QuantFormat.QDQ,
                per_channel=True,
                reduce_range=True,  # without VNNI, full-range products overflow
                activation_type=QuantType.QUInt8,
                nodes_to_exclude=convolutions[-1:],  # the logits need their full precision
            )
