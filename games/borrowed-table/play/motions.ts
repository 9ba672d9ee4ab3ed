// Each motion is checked whole before it is journalled or begun, so a request that is refused moves nothing.
import type { z } from 'zod';
import { count } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { type Mapping, type Point, rectangle, sidesOf } from '../../../contracts/messages/geometry.ts';
import type { Carrying, Drawing, MotionResult, Touching } from '../../../contracts/programs/table.ts';
import { isInArea } from '../../../contracts/rig/rig.ts';
import { surfaceToTable, touchHeightOf, withinReach } from '../../../lib/camera-model/table-mapping.ts';
import type { Surface, Table } from '../../../lib/table/table.ts';

export interface Motion {
  purpose: string;
  make(): Promise<MotionResult>;
}

const MILLIMETRES: Surface = { width: 1, height: 1, corners: rectangle(1, 1) };

export function touching(table: Table, { touches, on = MILLIMETRES }: z.output<typeof Touching>): Motion {
  requireTool(table, 'touch', 'stylus');
  requireReach(
    table,
    on,
    touches.flatMap(({ at, to }) => (to ? [at, to] : [at])),
  );
  return {
    purpose: touches.length === 1 ? touches[0]!.purpose : `touch ${count(touches.length, 'place')}`,
    async make() {
      const { made } = await table.touch(touches, on);
      return { isDone: made === touches.length, made };
    },
  };
}

export function carrying(table: Table, { from, to }: z.output<typeof Carrying>): Motion {
  const { rig } = table;
  requireTool(table, 'carry', 'suction', 'gripper');
  requireReach(table, MILLIMETRES, [from.at, to.at]);
  for (const { zMm } of [from, to]) {
    if (!rig || zMm === undefined || (zMm >= touchHeightOf(rig) && zMm <= rig.travel.zMm[1])) continue;
    const heights = `${touchHeightOf(rig)} to ${rig.travel.zMm[1]} mm`;
    throw new Failure('out-of-reach', `The tool works at heights of ${heights}, and not at ${zMm} mm.`);
  }
  return { purpose: `${from.purpose}, and ${to.purpose}`, make: async () => ({ isDone: await table.carry(from, to) }) };
}

export function drawing(table: Table, { strokes, on = MILLIMETRES, what }: z.output<typeof Drawing>): Motion {
  requireTool(table, 'draw', 'stylus');
  requireReach(table, on, strokes.flat());
  return {
    purpose: `draw ${what}`,
    make: () =>
      table.draw(strokes, on, what).then(
        () => ({ isDone: true }),
        (error: unknown) => {
          if (!isFailure(error, 'table-changed')) throw error;
          return { isDone: false };
        },
      ),
  };
}

/** Without a gantry, a person does anything. */
function requireTool({ rig }: Table, deed: string, ...able: string[]): void {
  if (!rig || able.includes(rig.tool.type)) return;
  throw new Failure('wrong-tool', `This job has the ${rig.tool.type} tool, which cannot ${deed}; see "setUpFor".`);
}

function mappingOf(on: Surface): Mapping {
  const turns = sidesOf(on.corners).map(([[ax, ay], [bx, by]], side) => {
    const [cx, cy] = on.corners[(side + 2) % 4]!;
    return Math.sign((bx - ax) * (cy - by) - (by - ay) * (cx - bx));
  });
  try {
    if (turns.every((turn) => turn && turn === turns[0])) return surfaceToTable(on);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Failure('bad-input', 'The surface is too thin, or its corners do not go round it in order.');
}

function requireReach({ rig, area }: Table, on: Surface, points: Point[]): void {
  const toTable = mappingOf(on);
  for (const point of points) {
    const [[xMm, yMm], what] = [toTable(point), `The point (${point.join(', ')})`];
    if (!Number.isFinite(xMm + yMm) || (!rig && !isInArea({ xMm, yMm }, area))) {
      throw new Failure('out-of-reach', `${what} is not on the table.`);
    }
    if (rig) withinReach([xMm, yMm], rig, what);
  }
}
