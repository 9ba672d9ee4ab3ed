"""A client for a Tablehand lab. Begin with `Lab`."""

from ._gateway import LabError as LabError
from ._lab import Lab as Lab
from ._model import Question as Question
from ._table import Table as Table
from .models import *
