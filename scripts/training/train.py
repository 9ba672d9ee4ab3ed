"""Trains one network on one core, calibrates it, and writes it as ONNX. scripts/train calls this."""

import argparse
import json
import math
import random
import time
from collections import Counter
from pathlib import Path

import torch
from torch import nn

from examples import Example, load
from lessons import LESSONS, Lesson

WARM_UP_STEPS = 150
REPORT_STEPS = 500
CHECKED_BATCHES = 40
TEMPERATURES = [1.1**power for power in range(-3, 9)]


def train(lesson: Lesson, examples: list[Example], steps: int, rate: float, checkpoint: Path) -> None:
    network = lesson.network.train()
    # The processors that have this type train half as fast again with it.
    is_halved = torch.cpu._is_avx512_bf16_supported()
    optimiser = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / WARM_UP_STEPS, 1.6 * (1 - step / steps))
    )
    totals: Counter[str] = Counter()
    for step in range(1, steps + 1):
        batch = lesson.batch(examples)
        with torch.autocast("cpu", enabled=is_halved):
            scores = network(batch.pixels)
        losses = lesson.losses(scores.float(), batch)
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimiser.step()
        schedule.step()
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % REPORT_STEPS == 0 or step == steps:
            report(f"step {step}", {name: total / ((step - 1) % REPORT_STEPS + 1) for name, total in totals.items()})
            totals.clear()
            torch.save(network.state_dict(), checkpoint)


@torch.no_grad()
def calibrate(lesson: Lesson, examples: list[Example]) -> None:
    """Scales the last layer so that its probabilities come true on pictures that it was not trained on."""
    network = lesson.network.eval()
    batches = [lesson.batch(examples) for _ in range(CHECKED_BATCHES)]
    answers = [(network(batch.pixels), batch) for batch in batches]

    def losses_at(temperature: float) -> dict[str, float]:
        each = [lesson.losses(scores / temperature, batch) for scores, batch in answers]
        return {name: math.fsum(losses[name].item() for losses in each) / len(each) for name in each[0]}

    tried = {temperature: losses_at(temperature) for temperature in TEMPERATURES}
    report("on other pictures", tried[1])
    *_, last = (module for module in network.modules() if isinstance(module, nn.Conv2d))
    for name, channels in lesson.calibrated.items():
        temperature = min(TEMPERATURES, key=lambda one: tried[one][name])
        report("temperature", {name: temperature})
        for parameter in last.parameters():
            parameter[channels] /= temperature


def report(title: str, figures: dict[str, float]) -> None:
    listed = ", ".join(f"{name} {figure:.4f}" for name, figure in figures.items())
    print(f"{time.process_time():.0f} s, {title}: {listed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=LESSONS)
    parser.add_argument("work", type=Path, help="holds the examples, and the checkpoint from which training goes on")
    parser.add_argument("models", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    random.seed(options.seed)

    classes = (options.work / "classes.json").read_text()
    lesson = LESSONS[options.network](json.loads(classes))
    checkpoint = options.work / f"{options.network}.pt"
    if checkpoint.exists():
        lesson.network.load_state_dict(torch.load(checkpoint))
    lesson.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    train(lesson, load(options.work / "training", options.network), options.steps, options.rate, checkpoint)
    calibrate(lesson, load(options.work / "calibration", options.network))

    options.models.mkdir(exist_ok=True)
    (options.models / "classes.json").write_text(classes)
    path = options.models / f"{options.network}.onnx"
    torch.onnx.export(lesson.network, (torch.zeros(lesson.shape),), path, dynamo=False, opset_version=11)


if __name__ == "__main__":
    main()
