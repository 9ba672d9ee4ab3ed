import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from urllib.parse import urlencode

from ._gateway import PASSING, RETRY_S, Gateway, LabError, path_of
from ._model import Answer, Question, Request
from ._program import serve
from ._table import Table
from .models import (
    Event,
    GameList,
    GameListing,
    Job,
    LabOverview,
    Problem,
    Queue,
    RigStatus,
    Ticket,
    Tournament,
    TournamentList,
    TournamentSummary,
)

State = TypeVar("State")


class Lab:
    """A running lab. What is not given comes from TABLEHAND_URL, TABLEHAND_TOKEN and TABLEHAND_CA.

    `settings` are the fields of the route's body, spelt as in Python or as in JSON.
    """

    def __init__(self, url: str | None = None, token: str | None = None, ca: str | None = None) -> None:
        self._gateway = Gateway(
            url or os.environ.get("TABLEHAND_URL") or "http://localhost:8080",
            token or os.environ.get("TABLEHAND_TOKEN"),
            ca or os.environ.get("TABLEHAND_CA") or None,
        )

    def status(self) -> LabOverview:
        return LabOverview.model_validate_json(self._get("status"))

    def games(self) -> list[GameListing]:
        return GameList.model_validate_json(self._get("games")).games

    def events(self, *subjects: str) -> Iterator[Event]:
        """Every event from now on, or those of these subjects. What happens while the lab is away is missed."""
        for _, text in self._gateway.listen(f"/api/events?{urlencode({'subject': subjects}, doseq=True)}"):
            yield Event.model_validate_json(text)

    def picture(self, frame_id: str) -> bytes:
        return self._get("frames", frame_id)

    def play(self, rig: str, game: str, **settings: Any) -> Ticket:
        """Puts a job in the rig's queue."""
        return Ticket.model_validate_json(self._gateway.post(path_of("rigs", rig, "queue"), game=game, **settings))

    def queue(self, rig: str) -> Queue:
        return Queue.model_validate_json(self._get("rigs", rig, "queue"))

    def job(self, job: str) -> Job:
        return Job.model_validate_json(self._get("jobs", job))

    def wait(self, job: str) -> Job:
        """Until the job has ended or paused."""
        return _until(lambda: self.job(job), lambda now: now.state in ("ended", "paused"))

    def cancel(self, job: str) -> Job:
        return Job.model_validate_json(self._gateway.post(path_of("jobs", job, "cancel")))

    def stop(self, rig: str) -> RigStatus:
        """Halts the rig, whoever is using it."""
        return RigStatus.model_validate_json(self._gateway.post(path_of("rigs", rig, "stop")))

    @contextmanager
    def borrow(self, rig: str, **loan: Any) -> Iterator[Table]:
        """Waits in the rig's queue, and gives the table back at the end of the `with` block."""
        job = self.play(rig, "borrowed-table", loan=loan).job
        try:
            begun = _until(lambda: self.job(job), lambda now: now.state != "queued")
            if begun.state in ("ended", "paused"):
                raise LabError(begun.error or Problem(code="cancelled", message=f"Job {job} has ended."))
            table = Table(self._gateway, job)
            yield table
            table.release()
        except BaseException:
            with suppress(LabError):
                self.cancel(job)
            raise

    def serve(
        self,
        name: str,
        question: Question[Request, Answer],
        answer: Callable[[Request], Answer],
        *,
        tournament: str | None = None,
    ) -> None:
        """Joins the lab as the program `name`, enters the tournament, and answers until Ctrl-C is pressed."""

        def on_joined() -> None:
            if tournament:
                self.enter(tournament, program=name)
            entered = f", and is in the tournament {tournament}" if tournament else ""
            print(f"{name} has joined the lab{entered}. Leave it running; Ctrl-C ends it.", file=sys.stderr)

        with suppress(KeyboardInterrupt):
            serve(self._gateway, name, question, answer, on_joined)

    def tournaments(self) -> list[TournamentSummary]:
        return TournamentList.model_validate_json(self._get("tournaments")).tournaments

    def tournament(self, name: str) -> Tournament:
        return Tournament.model_validate_json(self._get("tournaments", name))

    def create_tournament(self, name: str, game: str, **settings: Any) -> Tournament:
        reply = self._gateway.post(path_of("tournaments"), tournament=name, game=game, **settings)
        return Tournament.model_validate_json(reply)

    def enter(
        self, tournament: str, *, program: str | None = None, level: int | None = None, name: str | None = None
    ) -> Tournament:
        """Enters a program of yours or, in your own tournament, the lab's engine at a level."""
        path = path_of("tournaments", tournament, "enter")
        return Tournament.model_validate_json(self._gateway.post(path, program=program, level=level, name=name))

    def start_tournament(self, name: str) -> Tournament:
        return Tournament.model_validate_json(self._gateway.post(path_of("tournaments", name, "start")))

    def wait_for_tournament(self, name: str) -> Tournament:
        """Until it has ended or paused."""
        return _until(lambda: self.tournament(name), lambda now: now.state in ("ended", "paused"))

    def _get(self, *parts: str) -> bytes:
        return self._gateway.get(path_of(*parts))


def _until(ask: Callable[[], State], is_reached: Callable[[State], bool]) -> State:
    """Once the lab has answered, a restart of it is waited out."""
    state = ask()
    while not is_reached(state):
        time.sleep(RETRY_S)
        try:
            state = ask()
        except LabError as error:
            if error.code not in PASSING:
                raise
    return state
