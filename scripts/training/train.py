"""Trains one network on one core, calibrates it, and writes it as ONNX. scripts/train calls this."""

import argparse
import json
import math
import random
import time
from collections import Counter
from pathlib import Path

import torch

from examples import Pool, load
from lessons import LESSONS, Lesson
from optimiser import Optimiser

REPORT_STEPS = 500
CHECKED_BATCHES = 40
TEMPERATURES = [1.1**power for power in range(-3, 9)]


def train(lesson: Lesson, pool: Pool, steps: int, rate: float, checkpoint: Path) -> None:
    network = lesson.network.train()
    # The processors that have this type train half as fast again with it.
    is_halved = torch.cpu._is_avx512_bf16_supported()
    optimiser = Optimiser(network, rate, steps)
    totals: Counter[str] = Counter()
    for step in range(1, steps + 1):
        batch = lesson.batch(pool)
        with torch.autocast("cpu", enabled=is_halved):
            scores = network(*batch.inputs)
        losses = lesson.losses(scores.float(), batch)
        optimiser.lower(torch.stack(list(losses.values())).sum())
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % REPORT_STEPS == 0 or step == steps:
            report(f"step {step}", {name: total / ((step - 1) % REPORT_STEPS + 1) for name, total in totals.items()})
            totals.clear()
            torch.save({"outputs": lesson.outputs, "weights": network.state_dict()}, checkpoint)


def resume(lesson: Lesson, checkpoint: Path) -> None:
    """Outputs that the checkpoint lacks, such as a new puzzle's, keep their random weights."""
    saved = torch.load(checkpoint)
    weights = saved["weights"]
    kept = [name for name in lesson.outputs if name in saved["outputs"]]
    for name, rows in lesson.network.last.state_dict(prefix="last.").items():
        rows[list(map(lesson.outputs.index, kept))] = weights[name][list(map(saved["outputs"].index, kept))]
        weights[name] = rows
    lesson.network.load_state_dict(weights)


@torch.no_grad()
def calibrate(lesson: Lesson, pool: Pool) -> None:
    """Scales the last layer so that its probabilities come true on pictures that it was not trained on."""
    network = lesson.network.eval()
    batches = [lesson.batch(pool) for _ in range(CHECKED_BATCHES)]
    answers = [(network(*batch.inputs), batch) for batch in batches]

    def losses_at(temperature: float) -> dict[str, float]:
        each = [lesson.losses(scores / temperature, batch) for scores, batch in answers]
        return {name: math.fsum(losses[name].item() for losses in each) / len(each) for name in each[0]}

    tried = {temperature: losses_at(temperature) for temperature in TEMPERATURES}
    report("on other pictures", tried[1])
    for name, channels in lesson.calibrated.items():
        temperature = min(TEMPERATURES, key=lambda one: tried[one][name])
        report("temperature", {name: temperature})
        for parameter in network.last.parameters():
            parameter[channels] /= temperature


def report(title: str, figures: dict[str, float]) -> None:
    listed = ", ".join(f"{name} {figure:.4f}" for name, figure in figures.items())
    print(f"{time.process_time():.0f} s, {title}: {listed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help="the name of the set of networks, such as basic")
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

    training, calibration = (
        Pool(load(options.work / purpose, options.network), options.set) for purpose in ("training", "calibration")
    )
    lesson = LESSONS[options.network](training)
    checkpoint = options.work / f"{options.set}.{options.network}.pt"
    if checkpoint.exists():
        resume(lesson, checkpoint)
    lesson.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    train(lesson, training, options.steps, options.rate, checkpoint)
    calibrate(lesson, calibration)

    folder = options.models / options.set
    folder.mkdir(parents=True, exist_ok=True)
    described = folder / "classes.json"
    classes = json.loads(described.read_text()) if described.exists() else {}
    described.write_text(json.dumps(classes | lesson.classes, indent=2, ensure_ascii=False) + "\n")
    path = folder / f"{options.network}.onnx"
    torch.onnx.export(lesson.network, (torch.zeros(lesson.shape),), path, dynamo=False, opset_version=11)


if __name__ == "__main__":
    main()
