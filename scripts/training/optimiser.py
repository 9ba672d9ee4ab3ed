"""Muon for the inner convolutions, since it needs fewer steps than Adam for the same loss, and Adam for the rest."""

import torch
from torch import Tensor, nn

WARM_UP_STEPS = 150
WEIGHT_DECAY = 0.05


def as_matrix(kernels: Tensor) -> Tensor:
    """Of the same memory, because kernels are stored with their channels last."""
    return kernels.detach().permute(0, 2, 3, 1).view(len(kernels), -1)


class Optimiser:
    def __init__(self, network: nn.Module, rate: float, steps: int) -> None:
        self.network = network
        _, *inner, _ = (module.weight for module in network.modules() if isinstance(module, nn.Conv2d))
        self.matrices = {kernels: as_matrix(kernels) for kernels in inner}
        others = [parameter for parameter in network.parameters() if parameter not in self.matrices]
        self.optimisers = [
            torch.optim.Muon(self.matrices.values(), rate, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, rate, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True),
        ]
        self.schedules = [
            torch.optim.lr_scheduler.LambdaLR(
                optimiser, lambda step: min(1, (step + 1) / WARM_UP_STEPS, 1.6 * (1 - step / steps))
            )
            for optimiser in self.optimisers
        ]

    def lower(self, loss: Tensor) -> None:
        self.network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 3)
        for kernels, matrix in self.matrices.items():
            assert kernels.grad is not None
            matrix.grad = as_matrix(kernels.grad)
        for optimiser, schedule in zip(self.optimisers, self.schedules, strict=True):
            optimiser.step()
            schedule.step()
