"""The networks' shapes. They use only operators that OpenCV 4.6 reads, and take pictures of any size."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def conv(inputs: int, outputs: int, size: int = 3, stride: int | tuple[int, int] = 1, dilation: int = 1) -> nn.Module:
    padding = dilation * ((size - 1) // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.change = conv(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.change(features))


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class Finder(nn.Module):
    """For each 4x4 pixels: whether a node is there, its offset across and down, and whether a rod is."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 4, 2), conv(16, 32, 3, 2))
        self.middle = nn.Sequential(conv(32, 48, 3, 2), Residual(48))
        self.coarse = nn.Sequential(conv(48, 64, 3, 2), Residual(64), Residual(64, 2), conv(64, 48, 1))
        self.joined = conv(48, 32)
        self.hidden = conv(32, 16)
        self.last = nn.Conv2d(16, 4, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels)
        middle = self.middle(fine)
        joined = self.joined(middle + doubled(self.coarse(middle)))
        outputs: Tensor = self.last(self.hidden(fine + doubled(joined)))
        return outputs


class GridReader(nn.Module):
    """Takes 16 pixels a cell, and answers for each corner, edge and cell."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.places = nn.Sequential(conv(3, 16, 4, 2), conv(16, 32, 3, 2), conv(32, 64, 3, 2), Residual(64))
        self.context = nn.Sequential(conv(64, 96, 3, 2), Residual(96), Residual(96, 2), conv(96, 64, 1))
        self.hidden = conv(64, 96, 1)
        self.last = nn.Conv2d(96, outputs, 1)

    def forward(self, pixels: Tensor, channels: Tensor | None = None) -> Tensor:
        """`channels` chooses the outputs for each picture, since those of other games would take half the time."""
        places = self.places(pixels)
        features = self.hidden(places + doubled(self.context(places)))
        if channels is None:
            outputs: Tensor = self.last(features)
            return outputs
        assert self.last.bias is not None
        count, depth, height, width = features.shape
        by_place = features.permute(0, 2, 3, 1).reshape(count, -1, depth)
        weights = self.last.weight.flatten(1)[channels].transpose(1, 2)
        chosen = torch.baddbmm(self.last.bias[channels][:, None], by_place, weights)
        return chosen.view(count, height, width, -1).permute(0, 3, 1, 2)


class TextReader(nn.Module):
    """Takes a grey strip 24 pixels high, and gives a character, or none, for each 4 pixels along it."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(1, 32, 4, 2),
            conv(32, 32),
            conv(32, 64, 3, 2),
            conv(64, 64, 3, (2, 1)),
            Residual(64),
            nn.Conv2d(64, 96, 3, padding=(0, 1), bias=False),
            nn.BatchNorm2d(96),
            nn.ReLU(),
        )
        self.last = nn.Conv2d(96, outputs, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        outputs: Tensor = self.last(self.layers(pixels))
        return outputs
