"""What each network is taught: its batches, and its loss. The labels' layouts are those of examples/*.ts."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Protocol

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Bytes, Example, as_batch, normalised, varied
from networks import Finder, GridReader, TextReader

YES, UNKNOWN = 1, 2
COMMONEST = ("1", "2", "3")


@dataclass
class Batch:
    pixels: Tensor
    labels: Tensor
    examples: list[Example]

    def fact(self, name: str) -> Tensor:
        return torch.tensor([one.facts.get(name) or 0 for one in self.examples])


class Lesson(Protocol):
    network: nn.Module
    shape: tuple[int, ...]
    """Channels whose scores are divided by one temperature, by the name of the loss that it should lower."""
    calibrated: dict[str, slice]

    def batch(self, examples: list[Example]) -> Batch: ...

    def losses(self, scores: Tensor, batch: Batch) -> dict[str, Tensor]: ...


def mean_over(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)


def yes_or_no(scores: Tensor, labels: Tensor, weight: float = 1.0) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        scores, (labels == YES).float(), reduction="none", pos_weight=torch.tensor(weight)
    )
    return mean_over(losses, labels != UNKNOWN)


def offset_loss(scores: Tensor, labels: Tensor, parts: int) -> Tensor:
    return mean_over(
        functional.smooth_l1_loss(scores, (labels - 128.0) / parts, reduction="none", beta=0.15), labels > 0
    )


def mirrored(offsets: Bytes) -> Bytes:
    """About 128, and 0 stays 0."""
    return np.uint8(0) - offsets


class FinderLesson:
    STEP_PX, SQUARES, BATCH = 4, 44, 16

    def __init__(self, _: dict[str, Any]) -> None:
        self.network: nn.Module = Finder()
        self.shape: tuple[int, ...] = (1, 3, 368, 640)
        self.calibrated: dict[str, slice] = {}

    def batch(self, examples: list[Example]) -> Batch:
        chosen = random.choices(examples, k=self.BATCH)
        pictures, labels = zip(*(self.cut(one) for one in chosen), strict=True)
        pixels = normalised(as_batch(list(pictures)), chosen)
        pixels[-2:].neg_()
        return Batch(varied(pixels, 0.3), as_batch(list(labels)), chosen)

    def cut(self, example: Example) -> tuple[Bytes, Bytes]:
        pixels, labels = example.pixels(3), example.labels(self.STEP_PX)
        top, left = (random.randint(0, length - self.SQUARES) for length in labels.shape[:2])
        labels = labels[top : top + self.SQUARES, left : left + self.SQUARES].copy()
        side = self.SQUARES * self.STEP_PX
        pixels = pixels[top * self.STEP_PX :, left * self.STEP_PX :][:side, :side]
        if random.random() < 0.3:
            pixels, labels = pixels[:, ::-1], labels[:, ::-1]
            labels[..., 1] = mirrored(labels[..., 1])
        if random.random() < 0.2:
            pixels, labels = pixels.swapaxes(0, 1), labels.swapaxes(0, 1)[..., [0, 2, 1, 3]]
        return pixels, labels

    def losses(self, scores: Tensor, batch: Batch) -> dict[str, Tensor]:
        labels = batch.labels
        return {
            "nodes": 5 * yes_or_no(scores[:, 0], labels[:, 0], 1.5),
            "offsets": offset_loss(scores[:, 1:3], labels[:, 1:3], 40),
            "rods": 3 * yes_or_no(scores[:, 3], labels[:, 3], 2),
        }


class GridLesson:
    STEP_PX, PLACES, BATCH = 8, 20, 24
    INSIDE, OFFSETS, BLURRED, QUARTERS = 0, slice(1, 3), 3, slice(4, 8)

    def __init__(self, classes: dict[str, Any]) -> None:
        self.kinds: list[str] = classes["kinds"]
        self.first_kind: int = classes["firstKind"]
        self.network: nn.Module = GridReader(self.first_kind + len(self.kinds))
        self.shape: tuple[int, ...] = (1, 3, 272, 272)
        self.calibrated = {"gate": slice(self.first_kind, None), "places": slice(self.QUARTERS.stop, self.first_kind)}
        # For each class, the channels of its layer, padded with channel 0.
        layers = classes["layers"].values()
        self.rivals = torch.zeros(self.first_kind, max(len(layer["classes"]) for layer in layers), dtype=torch.long)
        for layer in layers:
            channels = torch.arange(len(layer["classes"])) + layer["first"]
            self.rivals[channels, : len(channels)] = channels

    def batch(self, examples: list[Example]) -> Batch:
        chosen = random.choices(examples, k=self.BATCH)
        pictures, labels = zip(*(self.cut(one) for one in chosen), strict=True)
        return Batch(varied(normalised(as_batch(list(pictures)), chosen), 0.08), as_batch(list(labels)), chosen)

    def cut(self, example: Example) -> tuple[Bytes, Bytes]:
        pixels, labels = example.pixels(3), example.labels(self.STEP_PX)
        # Mirrored, a view starts with the middle of a cell, and a cut must start with a corner.
        is_mirrored = bool(example.facts.get("hasNoTop")) and labels.shape[1] > self.PLACES and random.random() < 0.5
        if is_mirrored:
            pixels, labels = pixels[:, ::-1][:, self.STEP_PX :], labels[:, ::-1][:, 1:]
        top, left = (2 * random.randint(0, (length - self.PLACES) // 2) for length in labels.shape[:2])
        labels = labels[top : top + self.PLACES, left : left + self.PLACES].copy()
        if is_mirrored:
            labels[..., 1] = mirrored(labels[..., 1])
        side = self.PLACES * self.STEP_PX
        return pixels[top * self.STEP_PX :, left * self.STEP_PX :][:side, :side], labels

    def losses(self, scores: Tensor, batch: Batch) -> dict[str, Tensor]:
        inside = batch.labels[:, self.INSIDE].float()
        by_place = scores.permute(0, 2, 3, 1)
        overall = torch.einsum("nhwc,nhw->nc", by_place, inside) / inside.sum((1, 2)).clamp(min=1)[:, None]
        kinds = torch.tensor([self.kinds.index(one.facts["kind"]) for one in batch.examples])
        has_top = (batch.fact("hasNoTop") == 0) & (kinds > 0)
        extent = torch.where(batch.fact("isTrue").bool()[:, None, None], inside, UNKNOWN)
        quarters = functional.cross_entropy(overall[:, self.QUARTERS], batch.fact("quarters"), reduction="none")
        return {
            "inside": 2 * yes_or_no(scores[:, self.INSIDE], extent),
            "offsets": 0.7 * offset_loss(scores[:, self.OFFSETS], batch.labels[:, self.OFFSETS], 20),
            "blurred": 0.1 * yes_or_no(overall[:, self.BLURRED], batch.fact("isBlurred")),
            "quarters": 0.2 * mean_over(quarters, has_top),
            "gate": 0.4 * functional.cross_entropy(overall[:, self.first_kind :], kinds),
            "places": 6 * self.places_loss(by_place, batch.labels[:, 3:]),
        }

    def places_loss(self, by_place: Tensor, labels: Tensor) -> Tensor:
        picture, slot, row, column = labels.nonzero(as_tuple=True)
        truth = labels[picture, slot, row, column].long()
        rivals = self.rivals[truth]
        _, rows, columns, channels = by_place.shape
        first = ((picture * rows + row) * columns + column) * channels
        rival_scores = by_place.reshape(-1).gather(0, (first[:, None] + rivals).flatten()).view(rivals.shape)
        odds = rival_scores.masked_fill(rivals == 0, -1e4).log_softmax(1)
        losses = -odds.gather(1, (truth - rivals[:, 0])[:, None])[:, 0]
        # A small grid counts for nearly as much as a large one.
        return mean_over(losses, picture.bincount()[picture] ** -0.5)


class TextLesson:
    # How many of each width. Wide ones are few, and the hardest.
    STRIPS: ClassVar[dict[int, int]] = {64: 24, 32: 96}

    def __init__(self, classes: dict[str, Any]) -> None:
        self.characters: str = classes["characters"]
        self.network: nn.Module = TextReader(len(self.characters) + 1)
        self.shape: tuple[int, ...] = (1, 1, 24, 64)
        self.calibrated = {"text": slice(None)}

    def batch(self, examples: list[Example]) -> Batch:
        # Narrow strips go in pairs, since batch normalisation needs all batches to be alike.
        wide, narrow = (list(islice(of_width(examples, width), count)) for width, count in self.STRIPS.items())
        chosen = wide + [joined(*pair) for pair in zip(narrow[::2], narrow[1::2], strict=True)]
        pixels = (as_batch([one.pixels(1) for one in chosen]).float() - 128) / 64
        pixels[::3].neg_()
        labels = [self.characters.index(character) + 1 for one in chosen for character in one.facts["text"]]
        return Batch(varied(warped(pixels), 0), torch.tensor(labels, dtype=torch.long), chosen)

    def losses(self, scores: Tensor, batch: Batch) -> dict[str, Tensor]:
        steps = scores[:, :, 0].permute(2, 0, 1).log_softmax(2)
        lengths = torch.tensor([len(one.facts["text"]) for one in batch.examples])
        loss = functional.ctc_loss(
            steps, batch.labels, torch.full_like(lengths, len(steps)), lengths, reduction="sum", zero_infinity=True
        )
        return {"text": loss / len(lengths)}


def of_width(examples: list[Example], width: int) -> Iterator[Example]:
    while True:
        one = random.choice(examples)
        if one.facts["width"] == width and (one.facts["text"] not in COMMONEST or random.random() < 0.35):
            yield one


def joined(left: Example, right: Example) -> Example:
    facts = left.facts | {name: left.facts[name] + right.facts[name] for name in ("width", "text")}
    return Example(facts, np.hstack([left.pixels(1), right.pixels(1)]).ravel())


def warped(pixels: Tensor) -> Tensor:
    """Every other strip is bent and moved a little, which makes more shapes of each character than the fonts have."""
    some = pixels[::2]
    count, _, height, width = some.shape
    even = functional.affine_grid(torch.eye(2, 3).expand(count, 2, 3), list(some.shape), align_corners=False)
    bends = torch.randn(count, 2, 4, width // 8) * torch.tensor([1.3 / width, 1.3 / height]).view(1, 2, 1, 1)
    bends[:, 1] += torch.randn(count, 1, 1) * 3 / height
    bent = even + functional.interpolate(bends, (height, width), mode="bilinear").permute(0, 2, 3, 1)
    pixels[::2] = functional.grid_sample(some, bent, padding_mode="border", align_corners=False)
    return pixels


LESSONS: dict[str, type[FinderLesson | GridLesson | TextLesson]] = {
    "finder": FinderLesson,
    "grid": GridLesson,
    "text": TextLesson,
}
