"""The training loop."""

import time
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from extractors.viet.strip import StripFormat, spell

from .network import Recogniser
from .samples import Sampler

BATCH = 32
_MATRIX_RATE, _OTHER_RATE, _DECAY = 0.012, 2.5e-3, 0.03
_SAVE_EVERY = 500


class _Muon:
    """Momentum whose update is orthogonalised. PyTorch's own works in bfloat16, which many CPUs only emulate."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._momenta = [(weight, torch.zeros_like(weight)) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta:
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93).flatten(1)
            update /= update.norm() + 1e-7
            for _ in range(4):  # Newton–Schulz iteration
                gram = update @ update.T
                update = torch.addmm(
                    update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
                )
            weight.data.mul_(1 - rate * _DECAY).sub_(update.view(weight.shape), alpha=rate)


def _loss(network: Recogniser, sampler: Sampler, form: StripFormat, rng: Random) -> Tensor:
    strips, labels = zip(*(sampler.sample(rng) for _ in range(BATCH)), strict=True)
    labels = tuple(map(spell, labels))
    pictures = torch.from_numpy(np.stack(strips))[:, None].contiguous(memory_format=torch.channels_last)
    scores = network(pictures).log_softmax(2).transpose(0, 1)
    targets = torch.tensor([form.alphabet.index(letter) for label in labels for letter in label])
    lengths = torch.tensor([len(label) for label in labels])
    frames = torch.full((BATCH,), len(scores))
    return (
        torch.nn.functional.ctc_loss(scores, targets, frames, lengths, reduction="sum", zero_infinity=True)
        / lengths.sum()
    )


def fit(form: StripFormat, sampler: Sampler, steps: int, seed: int, checkpoint: Path) -> Recogniser:
    """Train for `steps` batches in all, going on from `checkpoint` if it exists."""
    torch.manual_seed(seed)
    network, done = Recogniser(form), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        done = saved["step"]
    network.to(memory_format=torch.channels_last)
    matrices = [p for p in network.parameters() if p.ndim == 4 and p.shape[1] > 1]
    muon = _Muon(matrices)
    adam = torch.optim.AdamW([p for p in network.parameters() if p.ndim < 4 or p.shape[1] == 1], betas=(0.9, 0.98))
    started, losses = time.monotonic(), []
    for step in range(done + 1, steps + 1):
        pace = min((step - done) / 100, 1.0, 0.01 + (1 - step / steps) / 0.75)
        loss = _loss(network, sampler, form, Random(f"{seed} {step}"))
        network.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        muon.step(_MATRIX_RATE * pace)
        adam.param_groups[0]["lr"] = _OTHER_RATE * pace
        adam.step()
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == steps:
            torch.save({"weights": network.state_dict(), "step": step}, checkpoint)
            print(
                f"{form.name}: step {step}, loss {np.mean(losses):.4f}, {time.monotonic() - started:.0f} s", flush=True
            )
            losses = []
    return network.eval()
