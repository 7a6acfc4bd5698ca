"""The three networks. Each takes 8-bit pictures as OpenCV holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

EMBEDDING = 96


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return F.interpolate(features, scale_factor=2.0)


def _standardised(crops: Tensor) -> Tensor:
    values = crops.permute(0, 3, 1, 2).float()
    values = values - values.mean((2, 3), keepdim=True)
    return values / ((values * values).mean((1, 2, 3), keepdim=True).sqrt() + 3)


class FinderNet(nn.Module):
    """For every fourth pixel: the logit of a die's body being centred there, its offset, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 24, 2))
        self.coarse = nn.Sequential(_layer(24, 40, 2), _layer(40, 40), _layer(40, 40), _layer(40, 24, kernel=1))
        last = nn.Conv2d(16, 4, 1)
        last.state_dict()["bias"][0] = -4  # Most places have no die.
        self.head = nn.Sequential(_layer(24, 16), last)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() - 110)
        maps: Tensor = self.head(fine + _doubled(self.coarse(fine)))
        return maps


class PoseNet(nn.Module):
    """For a crop: is it a die, is its top whole, and where and how that top lies. See `pose.targets`."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(_layer(3, 24, 2), _layer(24, 24), _layer(24, 48, 2), _layer(48, 48), _layer(48, 96, 2), _layer(96, 96)),
            *(_layer(96, 128, 2), nn.Flatten(), nn.Linear(128 * 9, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()),
        )
        self.head = nn.Linear(160, 11)

    def forward(self, crops: Tensor) -> Tensor:
        features = self.layers(_standardised(crops))
        with torch.autocast("cpu", enabled=False):  # 16 bits are too coarse for a place.
            pose: Tensor = self.head(features.float())
        return pose


class SymbolNet(nn.Module):
    """For a straightened top face: a unit vector for its symbol at that angle, and the logits of its ink."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16), _layer(16, 32, 2), _layer(32, 32))
        self.coarse = nn.Sequential(_layer(32, 64, 2), _layer(64, 64))
        self.vector = nn.Sequential(
            *(_layer(64, 96, 2), _layer(96, 96), nn.Flatten()),
            *(nn.Linear(96 * 16, EMBEDDING, bias=False), nn.BatchNorm1d(EMBEDDING)),
        )
        self.context = _layer(64, 32, kernel=1)
        self.ink = nn.Sequential(_layer(32, 16), nn.Conv2d(16, 4, 1), nn.PixelShuffle(2))

    def forward(self, faces: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(_standardised(faces))
        coarse = self.coarse(fine)
        ink = self.ink(fine + _doubled(self.context(coarse)))
        return F.normalize(self.vector(coarse)), torch.squeeze(ink, 1)
