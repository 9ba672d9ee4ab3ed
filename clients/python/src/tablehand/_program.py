import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed

from ._gateway import Gateway, LabError, as_json, log, path_of
from ._model import Answer, Question, Request
from .models import Asked, Closing, Refused


def serve(
    gateway: Gateway,
    name: str,
    question: Question[Request, Answer],
    answer: Callable[[Request], Answer],
    on_joined: Callable[[], None],
) -> None:
    def reply_to(asked: Asked) -> dict[str, Any]:
        if asked.kind != question.kind:
            return {"error": f"It answers {question.kind}, not {asked.kind}."}
        try:
            given = answer(question.request.model_validate(asked.request))
            if not isinstance(given, question.answer):
                raise TypeError(f"Return a {question.answer.__name__}, not {given!r}.")
            return {"answer": as_json(given)}
        except Exception as error:  # noqa: BLE001 A fault in the student's code costs one game, and not all.
            log.exception("%s failed in job %s, and gives no answer there.", name, asked.job)
            # The lab counts a character in up to two units, and takes 500.
            return {"error": f"{type(error).__name__}: {error}"[:250]}

    has_joined = False
    for socket, text in gateway.listen(path_of("programs", name)):
        message = json.loads(text)
        match message["type"]:
            case "joined" if not has_joined:
                has_joined = True
                on_joined()
            case "question":
                asked = Asked.model_validate(message)
                reply = json.dumps({"id": asked.id, **reply_to(asked)})
                with suppress(ConnectionClosed):
                    socket.send(reply)
            case "refused":
                log.warning("The lab refused an answer. %s", Refused.model_validate(message).error.message)
            case "closing":
                raise LabError(Closing.model_validate(message).error)
