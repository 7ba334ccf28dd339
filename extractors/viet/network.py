"""Runs a recogniser on strips, and scores readings against its output."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .strip import BLANK, STRIDE, StripFormat, spell

MODELS = Path(__file__).with_name("models")
Floats = NDArray[np.float32]
_BATCH_WIDTH = 2000  # short strips are joined up to this; wider ones fall out of the processor's cache
_SPACER = 24


class Network:
    def __init__(self, form: StripFormat) -> None:
        self.form = form
        self.classes = {letter: index for index, letter in enumerate(form.alphabet)}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # pages are spread over processes instead
        options.enable_mem_pattern = False  # every batch has another width
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(MODELS / f"{form.name}.onnx", options, ["CPUExecutionProvider"])

    def read(self, strips: Sequence[Floats]) -> list[Floats]:
        """For each strip, each frame's probability of each class. A strip's width is a multiple of STRIDE."""
        results: list[Floats] = []
        spacer, batch, width = np.zeros((self.form.height, _SPACER), np.float32), list[Floats](), 0
        for index, strip in enumerate(strips):
            batch += (strip, spacer)
            width += strip.shape[1] + _SPACER
            if width < _BATCH_WIDTH and index < len(strips) - 1:
                continue
            logits = self._session.run(None, {"strips": np.hstack(batch[:-1])[None, None]})[0][0]
            logits -= logits.max(axis=1, keepdims=True)
            odds = np.exp(np.maximum(logits, -40, out=logits), out=logits)
            odds /= odds.sum(axis=1, keepdims=True)
            results += np.split(odds, np.cumsum([part.shape[1] // STRIDE for part in batch[:-1]]))[:-1:2]
            batch, width = [], 0
        return results

    def likelihoods(self, frames: Floats, texts: Sequence[str]) -> NDArray[np.float64]:
        """The probability that the frames say each text, over all alignments: CTC's forward pass."""
        states = np.full((len(texts), 2 * max(map(len, texts)) + 1), BLANK)
        for row, text in zip(states, texts, strict=True):
            row[1 : 2 * len(text) : 2] = [self.classes[letter] for letter in spell(text)]
        may_skip = states[:, 2:] != states[:, :-2]
        reach = np.zeros(states.shape)
        reach[:, 0] = 1
        for emitted in frames[:, states]:
            moved = reach.copy()
            moved[:, 1:] += reach[:, :-1]
            moved[:, 2:] += reach[:, :-2] * may_skip
            reach = moved * emitted
        rows, ends = np.arange(len(texts)), np.array([2 * len(text) for text in texts])
        return np.asarray(reach[rows, ends] + reach[rows, np.maximum(ends - 1, 0)] * (ends > 0))
