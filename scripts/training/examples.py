"""Reads what examples/main.ts wrote, and cuts batches out of it."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

Bytes = NDArray[np.uint8]


@dataclass
class Example:
    facts: dict[str, Any]
    data: Bytes

    def pixels(self, channels: int) -> Bytes:
        height, width = self.facts["height"], self.facts["width"]
        return self.data[: height * width * channels].reshape(height, width, channels)

    def labels(self, step_px: int) -> Bytes:
        height, width = self.facts["height"], self.facts["width"]
        return self.data[height * width * 3 :].reshape(height // step_px, width // step_px, -1)


def load(folder: Path, network: str) -> list[Example]:
    examples = []
    for index in sorted(folder.glob(f"*.{network}.json")):
        if not index.with_suffix(".bin").exists():
            continue
        data = np.fromfile(index.with_suffix(".bin"), dtype=np.uint8)
        examples += [Example(facts, data[facts["start"] : facts["end"]]) for facts in json.loads(index.read_text())]
    return examples


class Pool:
    """The examples as one set of networks draws them: mostly its own, some near misses, and some of other sets."""

    SHARES = (0.72, 0.14, 0.14)

    def __init__(self, examples: list[Example], name: str) -> None:
        self.own = [one for one in examples if one.facts.get("set") == name]
        strangers = [one for one in examples if "set" not in one.facts]
        others = [one for one in examples if one.facts.get("set", name) != name]
        self.groups = [group or self.own for group in (self.own, strangers, others)]

    def draw(self, count: int) -> list[Example]:
        return [random.choice(group) for group in random.choices(self.groups, self.SHARES, k=count)]


def as_batch(pictures: list[Bytes]) -> Tensor:
    """By picture, channel, row and column; stored with the channels last, which the processor convolves fastest."""
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def between(count: int, low: float, high: float) -> Tensor:
    return torch.empty(count, 1, 1, 1).uniform_(low, high)


def normalised(pixels: Tensor, examples: list[Example]) -> Tensor:
    mean, spread = (
        torch.tensor([one.facts[name] for one in examples]).view(-1, 1, 1, 1) for name in ("mean", "spread")
    )
    return (pixels.float() - mean) / spread


def varied(pixels: Tensor, hue_spread: float) -> Tensor:
    """Other light and other colours, so that a picture that comes round again is not the same."""
    count, channels, height, width = pixels.shape
    saturation = between(count, 0.55, 1.3)[..., 0]
    mixing = saturation * torch.eye(channels) + (1 - saturation) / channels
    twist = torch.randn(count, channels, channels) * hue_spread
    mixing = (mixing + twist - twist.mean(1, keepdim=True)) * between(count, -0.4, 0.35).exp()[..., 0]
    rows = pixels.permute(0, 2, 3, 1).reshape(count, -1, channels)
    rows = torch.baddbmm(torch.randn(count, 1, channels) * 0.06 + torch.randn(count, 1, 1) * 0.2, rows, mixing)
    pixels = rows.view(count, height, width, channels).permute(0, 3, 1, 2)
    light = functional.interpolate(torch.randn(count, 1, 3, 3) * 0.1, (height, width), mode="bilinear")
    pixels.mul_(1 + light).add_(light)
    pixels[: count // 4] += torch.randn(count // 4, 1, height, width) * between(count // 4, 0, 0.06)
    return pixels


def refocused(pixels: Tensor) -> Tensor:
    """The last third with another tone curve, and softer or sharpened, as another camera would give them."""
    some = pixels[-len(pixels) // 3 :]
    some += between(len(some), -0.25, 0.25) * some.abs()
    some += between(len(some), -0.6, 0.9) * (some - functional.avg_pool2d(some, 3, 1, 1, count_include_pad=False))
    return pixels
