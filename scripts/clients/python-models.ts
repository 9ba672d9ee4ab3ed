// The text of clients/python/src/tablehand/models.py, from the schemas that the lab itself checks messages with.
import { z } from 'zod';
import { TimeControl } from '../../contracts/games/clock.ts';
import { Duel, Player } from '../../contracts/games/duel.ts';
import { plugins } from '../../contracts/games/installed.ts';
import { GameList, GameListing } from '../../contracts/games/listing.ts';
import { Job } from '../../contracts/jobs/job.ts';
import { Queue, Ticket } from '../../contracts/jobs/queue.ts';
import { BusEvent } from '../../contracts/lab/events.ts';
import { LabOverview, RigOverview } from '../../contracts/lab/operator.ts';
import { Problem, Remedy } from '../../contracts/messages/problem.ts';
import { Frame, PictureSize } from '../../contracts/pictures/frame.ts';
import { ToProgram } from '../../contracts/programs/program.ts';
import * as table from '../../contracts/programs/table.ts';
import { RigStatus } from '../../contracts/rig/rig.ts';
import { locateOnTable } from '../../contracts/subjects/index.ts';
import * as tournaments from '../../contracts/tournaments/tournament.ts';
import type { Schema } from '../docs/schemas.ts';
import { pascalCase, PydanticModule } from './pydantic.ts';

export const PYTHON_MODELS = ['clients', 'python', 'src', 'tablehand', 'models.py'];

const HEAD = `"""The lab's messages. scripts/reference writes this file from their schemas."""

# fmt: off
from typing import Any, Literal

from pydantic import Field

from ._model import Model, Question

__all__ = [`;

const [Joined, Asked, Refused, Closing] = ToProgram.options;
const { Entrant, Standing, Tournament, TournamentGame, TournamentList, TournamentSummary } = tournaments;

const RECEIVED = {
  ...{ Problem, Remedy, Frame, PictureSize, Event: BusEvent, TimeControl, Player, Duel, Job, Ticket, Queue },
  ...{ RigStatus, RigOverview, LabOverview, GameListing, GameList, Joined, Asked, Refused, Closing },
  ...{ Entrant, Standing, TournamentGame, Tournament, TournamentSummary, TournamentList },
  ...{ TableView: table.TableView, MotionResult: table.MotionResult, Located: locateOnTable.reply },
};

const SENT = {
  Surface: table.BorrowedSurface,
  Touch: table.Touching.shape.touches.element,
  Grip: table.Carrying.shape.from,
};

const described = (schemas: Record<string, z.ZodType>, io: 'input' | 'output') =>
  Object.entries(schemas).map(
    ([name, schema]) => [name, z.toJSONSchema(schema, { io, unrepresentable: 'any' }) as Schema] as const,
  );

export function pythonModels(): string {
  const kinds = plugins()
    .flatMap(({ questions = {} }) => Object.values(questions))
    .sort((a, b) => a.kind.localeCompare(b.kind))
    .map((question) => ({ ...question, name: pascalCase(question.kind) }));
  const roots = [
    ...described(RECEIVED, 'output'),
    ...described(SENT, 'input'),
    ...kinds.flatMap(({ name, request, answer }) => [
      ...described({ [`${name}Request`]: request }, 'output'),
      ...described({ [`${name}Answer`]: answer }, 'input'),
    ]),
  ];
  const module = new PydanticModule();
  for (const [name, schema] of roots) module.choose(name, schema);
  for (const [name, schema] of roots) module.add(name, schema);

  const constantOf = (kind: string) => kind.replaceAll(/\W/g, '_').toUpperCase();
  const questions = kinds.map(
    ({ kind, name, summary }) =>
      `${constantOf(kind)} = Question("${kind}", ${name}Request, ${name}Answer)\n"""${summary}"""`,
  );
  const exported = [...kinds.map(({ kind }) => constantOf(kind)).sort(), ...roots.map(([name]) => name).sort()];
  const head = [HEAD, ...exported.map((name) => `    "${name}",`), ']'].join('\n');
  const text = `${[head, ...module.classes, ...questions].join('\n\n\n')}\n`;
  return text.includes('Field(') ? text : text.replace('from pydantic import Field\n\n', '');
}
