"""What each network is taught: its batches, and its loss. The labels' layouts are those of examples/*.ts."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from examples import Bytes, Example, Pool, as_batch, normalised, refocused, varied
from networks import Finder, GridReader, TextReader

YES, UNKNOWN = 1, 2


@dataclass
class Batch:
    inputs: list[Tensor]
    labels: Tensor
    examples: list[Example]

    def fact(self, name: str) -> Tensor:
        return torch.tensor([one.facts.get(name) or 0 for one in self.examples])


class Lesson(Protocol):
    @property
    def network(self) -> Finder | GridReader | TextReader: ...

    shape: tuple[int, ...]
    outputs: list[str]
    """A name for each, by which it keeps its weights when others are added."""
    classes: dict[str, Any]
    """Its part of classes.json."""
    calibrated: dict[str, slice]
    """Channels whose scores are divided by one temperature, by the name of the loss that it should lower."""

    def batch(self, pool: Pool) -> Batch: ...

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


def signs_of(layers: dict[str, list[str]]) -> list[str]:
    return [f"{name} {value}" for name, classes in layers.items() for value in classes]


def padded(rows: list[list[int]]) -> Tensor:
    """With zeros, to a multiple of 16: every new shape costs the processor's library a new plan."""
    length = 16 * (1 + max(map(len, rows)) // 16)
    return torch.tensor([row + [0] * (length - len(row)) for row in rows])


class FinderLesson:
    STEP_PX, SQUARES, BATCH = 4, 44, 16

    def __init__(self, _: Pool) -> None:
        self.network = Finder()
        self.outputs = ["node", "across", "down", "rod"]
        self.classes: dict[str, Any] = {}
        self.shape: tuple[int, ...] = (1, 3, 368, 640)
        self.calibrated: dict[str, slice] = {}

    def batch(self, pool: Pool) -> Batch:
        chosen = pool.draw(self.BATCH)
        pictures, labels = zip(*(self.cut(one) for one in chosen), strict=True)
        pixels = normalised(as_batch(list(pictures)), chosen)
        pixels[-2:].neg_()
        return Batch([varied(pixels, 0.3)], as_batch(list(labels)), chosen)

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
    HEADS = 8

    def __init__(self, pool: Pool) -> None:
        facts = [one.facts for one in pool.own if one.facts["isTrue"]]
        layers = dict(sorted({name: classes for one in facts for name, classes in one["layers"].items()}.items()))
        self.kinds = ["none", *sorted({one["kind"] for one in facts})]
        heads, signs = [f"head {at}" for at in range(self.HEADS)], signs_of(layers)
        self.outputs = heads + signs + [f"kind {kind}" for kind in self.kinds]
        self.channels = {name: channel for channel, name in enumerate(self.outputs)}
        first_kind = self.HEADS + len(signs)
        self.classes: dict[str, Any] = {
            "layers": {
                name: {"first": self.channels[f"{name} {classes[0]}"], "classes": classes}
                for name, classes in layers.items()
            },
            "firstKind": first_kind,
            "kinds": self.kinds,
            "kindsWithNoTop": sorted({one["kind"] for one in facts if one.get("hasNoTop")}),
        }
        # A batch's scores are these, and then those of each picture's own signs.
        self.common = [*range(self.HEADS), *range(first_kind, len(self.outputs))]
        self.network = GridReader(len(self.outputs))
        self.shape: tuple[int, ...] = (1, 3, 272, 272)
        self.calibrated = {"gate": slice(first_kind, None), "places": slice(self.HEADS, first_kind)}

    def layers_of(self, example: Example) -> dict[str, list[str]]:
        layers: dict[str, list[str]] = example.facts["layers"] if self.kind_of(example) > 0 else {}
        return layers

    def kind_of(self, example: Example) -> int:
        return self.kinds.index(example.facts["kind"]) if example.facts["kind"] in self.kinds else 0

    def batch(self, pool: Pool) -> Batch:
        chosen = pool.draw(self.BATCH)
        pictures, labels = zip(*(self.cut(one) for one in chosen), strict=True)
        channels = padded([self.common + [self.channels[s] for s in signs_of(self.layers_of(one))] for one in chosen])
        pixels = varied(refocused(normalised(as_batch(list(pictures)), chosen)), 0.08)
        return Batch([pixels, channels], as_batch(list(labels)), chosen)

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
        kinds = torch.tensor([self.kind_of(one) for one in batch.examples])
        has_top = (batch.fact("hasNoTop") == 0) & (kinds > 0)
        extent = torch.where(batch.fact("isTrue").bool()[:, None, None], inside, UNKNOWN)
        quarters = functional.cross_entropy(overall[:, self.QUARTERS], batch.fact("quarters"), reduction="none")
        return {
            "inside": 2 * yes_or_no(scores[:, self.INSIDE], extent),
            "offsets": 0.7 * offset_loss(scores[:, self.OFFSETS], batch.labels[:, self.OFFSETS], 20),
            "blurred": 0.1 * yes_or_no(overall[:, self.BLURRED], batch.fact("isBlurred")),
            "quarters": 0.2 * mean_over(quarters, has_top),
            "gate": 0.4 * functional.cross_entropy(overall[:, self.HEADS : len(self.common)], kinds),
            "places": 6 * self.places_loss(by_place[..., len(self.common) :], batch, kinds > 0),
        }

    def places_loss(self, by_place: Tensor, batch: Batch, is_own: Tensor) -> Tensor:
        labels = batch.labels[:, 3:] * is_own.view(-1, 1, 1, 1)
        picture, slot, row, column = labels.nonzero(as_tuple=True)
        truth = labels[picture, slot, row, column].long() - 1
        layer_of = torch.zeros(len(labels), by_place.shape[-1], dtype=torch.long)
        for at, example in enumerate(batch.examples):
            layers = [layer for layer, classes in enumerate(self.layers_of(example).values(), 1) for _ in classes]
            layer_of[at, : len(layers)] = torch.tensor(layers)
        is_rival = layer_of[picture] == layer_of[picture, truth][:, None]
        _, rows, columns, signs = by_place.shape
        scores = by_place.reshape(-1, signs).index_select(0, (picture * rows + row) * columns + column)
        losses = functional.cross_entropy(scores.masked_fill(~is_rival, -1e4), truth, reduction="none")
        # A small grid counts for nearly as much as a large one.
        return mean_over(losses, picture.bincount()[picture] ** -0.5)


class TextLesson:
    # How many of each width. Wide ones are few, and the hardest.
    STRIPS: ClassVar[dict[int, int]] = {64: 24, 32: 96}
    COMMON_SHARE = 0.008

    def __init__(self, pool: Pool) -> None:
        self.characters = "".join(sorted({character for one in pool.own for character in one.facts["text"]}))
        counts = Counter(one.facts["text"] for one in pool.own)
        # The commonest texts are thinned out, or a rare g would pass for a 9.
        self.kept = {text: (self.COMMON_SHARE * counts.total() / count) ** 0.6 for text, count in counts.items()}
        self.outputs = ["gap", *self.characters]
        self.classes: dict[str, Any] = {"characters": self.characters}
        self.network = TextReader(len(self.outputs))
        self.shape: tuple[int, ...] = (1, 1, 24, 64)
        self.calibrated = {"text": slice(None)}

    def batch(self, pool: Pool) -> Batch:
        # Narrow strips go in pairs, since batch normalisation needs all batches to be alike.
        wide, narrow = (list(islice(self.of_width(pool, width), count)) for width, count in self.STRIPS.items())
        chosen = wide + [joined(*pair) for pair in zip(narrow[::2], narrow[1::2], strict=True)]
        pixels = (as_batch([one.pixels(1) for one in chosen]).float() - 128) / 64
        pixels[::3].neg_()
        labels = [self.characters.index(character) + 1 for one in chosen for character in one.facts["text"]]
        return Batch([varied(warped(pixels), 0)], torch.tensor(labels, dtype=torch.long), chosen)

    def losses(self, scores: Tensor, batch: Batch) -> dict[str, Tensor]:
        steps = scores[:, :, 0].permute(2, 0, 1).log_softmax(2)
        lengths = torch.tensor([len(one.facts["text"]) for one in batch.examples])
        loss = functional.ctc_loss(
            steps, batch.labels, torch.full_like(lengths, len(steps)), lengths, reduction="sum", zero_infinity=True
        )
        return {"text": loss / len(lengths)}

    def of_width(self, pool: Pool, width: int) -> Iterator[Example]:
        while True:
            for one in pool.draw(64):
                text = one.facts["text"]
                is_wanted = one.facts["width"] == width and random.random() < self.kept.get(text, 1)
                if is_wanted and all(character in self.characters for character in text):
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
