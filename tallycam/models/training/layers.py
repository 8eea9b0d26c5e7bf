"""The few blocks that the crop nets are made of: plain convolutions, the fastest on a CPU."""

from torch import Tensor, nn


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(channels, channels), convolution(channels, channels)[:2]
        )

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = features + self.body(features)
        return summed.relu()


def standardised(images: Tensor) -> Tensor:
    """Bytes to channels-first floats of even brightness and contrast: dusk looks like day."""
    pixels = images.float()
    sample = pixels[:, ::4, ::4].flatten(1)
    mean = sample.mean(1, keepdim=True)
    gain = 1 / ((sample - mean).abs().mean(1, keepdim=True) * 1.25 + 6)
    return ((pixels - mean[..., None, None]) * gain[..., None, None]).permute(0, 3, 1, 2)
