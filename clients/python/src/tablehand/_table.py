from collections.abc import Sequence
from typing import Any

from ._gateway import Gateway, LabError, path_of
from .models import Grip, Job, Located, MotionResult, Surface, TableView, Touch

Point = tuple[float, float]


class Table:
    """A borrowed table. Points are in millimetres, X to the right and Y to the back, unless `on` says otherwise."""

    def __init__(self, gateway: Gateway, job: str) -> None:
        self.job = job
        self._gateway = gateway
        self._step = 0

    def look(self, *, until_changed: bool = False) -> TableView:
        """Parks the head, and takes a picture with no hand in it."""
        return TableView.model_validate_json(self._insist("look", until_changed=until_changed))

    def to_mm(self, pixels: Sequence[Point]) -> list[Point]:
        """Where these pixels of the latest look lie on the table."""
        return Located.model_validate_json(self._ask("locate", pixels=list(pixels))).points

    def to_pixels(self, points: Sequence[Point]) -> list[Point]:
        return Located.model_validate_json(self._ask("locate", points=list(points))).pixels

    def touch(self, touches: Sequence[Touch], on: Surface | None = None) -> MotionResult:
        return self._move("touch", touches=list(touches), on=on)

    def carry(self, source: Grip, target: Grip) -> MotionResult:
        return self._move("carry", from_=source, to=target)

    def draw(self, strokes: Sequence[Sequence[Point]], on: Surface | None = None) -> MotionResult:
        return self._move("draw", strokes=[list(stroke) for stroke in strokes], on=on)

    def ask(self, instruction: str | None) -> None:
        """Tells the person at the table what to do. None takes that back."""
        self._ask("ask", instruction=instruction)

    def note(self, text: str) -> None:
        """Writes a line in the job's journal."""
        self._ask("note", text=text)

    def keep(self) -> None:
        """Call this while you compute for long: the lab takes the table back from a program that has gone quiet."""
        self._ask("keep")

    def release(self) -> Job:
        return Job.model_validate_json(self._ask("release"))

    def _move(self, action: str, **body: Any) -> MotionResult:
        self._step += 1
        return MotionResult.model_validate_json(self._insist(action, step=self._step, **body))

    def _insist(self, action: str, **body: Any) -> bytes:
        """The lab replies `timeout` while a long motion goes on. The same step again gets its result."""
        while True:
            try:
                return self._ask(action, **body)
            except LabError as error:
                if error.code != "timeout":
                    raise

    def _ask(self, action: str, **body: Any) -> bytes:
        return self._gateway.post(path_of("jobs", self.job, "table", action), **body)
