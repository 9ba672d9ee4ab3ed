import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict


def on_the_wire(name: str) -> str:
    """`budget_ms` is `budgetMs` in the lab's JSON, and `from_` is `from`."""
    return re.sub(r"_(.?)", lambda found: found[1].upper(), name)


class Model(BaseModel):
    """Fields that a later release adds are kept. A misspelt one is sent too, so that the lab can name it."""

    model_config = ConfigDict(alias_generator=on_the_wire, populate_by_name=True, extra="allow", defer_build=True)


Request = TypeVar("Request", bound=Model)
Answer = TypeVar("Answer", bound=Model)


@dataclass(frozen=True)
class Question(Generic[Request, Answer]):
    """A kind of question that a game asks of programs."""

    kind: str
    request: type[Request]
    answer: type[Answer]
