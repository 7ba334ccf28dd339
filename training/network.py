"""The recogniser: a small convolutional network that is trained with CTC."""

import unicodedata

import torch
from torch import Tensor, nn

from extractors.viet.strip import DIGITS, StripFormat


def _layer(
    inputs: int,
    outputs: int,
    kernel: tuple[int, int],
    stride: tuple[int, int],
    padding: tuple[int, int],
    dilation: int = 1,
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _traits(alphabet: str) -> Tensor:
    """For each class: itself, its bare letter, its case and each accent. A rare Ỵ so learns from Y and from Ạ."""
    rows = [
        {f"={letter}", *unicodedata.normalize("NFD", letter), f"capital={letter.isupper()}"}
        | {f"bare={len(unicodedata.normalize('NFD', letter)) == 1}"}
        for letter in alphabet
    ]
    names = sorted(set().union(*rows))
    return torch.tensor([[float(name in row) for name in names] for row in rows])


class Recogniser(nn.Module):
    def __init__(self, form: StripFormat) -> None:
        super().__init__()
        first, second, wide, dilations = (
            (16, 40, 96, (1, 2, 3, 1)) if form is DIGITS else (24, 64, 176, (1, 1, 2, 3, 1))
        )
        stem = [
            _layer(1, first, (4, 6), (2, 2), (1, 2)),
            _layer(first, second, (3, 3), (2, 2), (1, 1)),
            _layer(second, second + 8, (3, 3), (2, 1), (1, 1)),
        ]
        if form is DIGITS:  # handwriting wanders up and down, so it needs more depth in two dimensions
            stem.append(_layer(second + 8, 64, (3, 3), (2, 1), (1, 1)))
        rows, depth = (3, 64) if form is DIGITS else (4, second + 8)
        self.stem = nn.Sequential(*stem, _layer(depth, wide, (rows, 1), (1, 1), (0, 0)))
        self.context = nn.ModuleList(_layer(wide, wide, (1, 3), (1, 1), (0, d), d) for d in dilations)
        self.traits: Tensor
        self.register_buffer("traits", _traits(form.alphabet))
        self.trait_weights = nn.Parameter(torch.randn(self.traits.shape[1], wide) * 0.01)
        self.bias = nn.Parameter(torch.zeros(len(form.alphabet)))

    def forward(self, strips: Tensor) -> Tensor:
        """From (batch, 1, height, width) pictures to (batch, frames, classes) logits."""
        features = self.stem(strips)
        for layer in self.context:
            features = features + layer(features)
        weights = (self.traits @ self.trait_weights)[:, :, None, None]
        return nn.functional.conv2d(features, weights, self.bias).squeeze(2).transpose(1, 2)
