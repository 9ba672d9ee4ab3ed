// What the person at the board does: when the job asks, and when someone clicks on the picture.
import type { Request } from '../../../contracts/jobs/job.ts';
import type { Click, Chore, Turn } from '../../../lib/simulation/facet.ts';
import { type Colour, printPoint } from '../rules/board.ts';
import { gameOf } from '../rules/position.ts';
import { choicesIn, openingOf } from '../rules/openings/at-table.ts';
import { parseAct, printOpening } from '../rules/openings/notation.ts';
import type { Fix, GomokuJob } from '../schemas/match.ts';
import { actInMatch, chooseInOpening, chooseMove } from '../subjects.ts';
import { putRight, runErrand } from './errands.ts';
import { nearestPoint } from './sheet.ts';
import type { BoardTable } from './tabletop.ts';

/** Good enough to make a game of it, and quick. */
const STRENGTH = { level: 3, budgetMs: 100 };

const fixesIn = (request?: Request & { fixes?: Fix[] }): Fix[] => request?.fixes ?? [];

/** All that is asked beyond playing the game, in which a hand does get in the way of the camera. */
const isHelp = (need: string | undefined, { hand }: BoardTable): boolean =>
  need === 'clear-view' ? !hand.report().inView : need !== 'move' && need !== 'friend' && need !== 'choose';

export function oblige(table: BoardTable, turn: Turn): Chore[] {
  const { request, bus } = turn;
  const { rig, match }: GomokuJob = turn.job;
  if (isHelp(request.need, table)) table.helps++;
  if (request.need === 'choose') return [() => choose(turn)];
  const chores: Record<string, Chore> = {
    move: () => move(table, turn),
    refill: () => runErrand(table, { type: 'refill', isMixed: !!turn.job.duel || !!match?.opening }),
    'put-right': () => putRight(table, fixesIn(request)),
    'place-stone': () => putRight(table, fixesIn(request)),
  };
  const chore = chores[request.need ?? ''];
  if (!chore || !match) return [];
  const pressButton = () => bus.call(actInMatch, { rig }, { rig, action: { type: 'moved' } });
  return match.turnEnds === 'button' ? [chore, pressButton] : [chore];
}

async function choose({ job, bus }: Turn): Promise<void> {
  const { rig, match }: GomokuJob = job;
  const { size, rule } = match!;
  const request = { opening: printOpening(openingOf(match!)!), size, rule, budgetMs: STRENGTH.budgetMs };
  const [choice] = choicesIn((await bus.call(chooseInOpening, { rig }, request)).acts.map(parseAct));
  await bus.call(actInMatch, { rig }, { rig, action: { type: 'choose', choice: choice! } });
}

async function move(table: BoardTable, { job, bus }: Turn): Promise<void> {
  const match = (job as GomokuJob).match!;
  const { toMove } = gameOf(match);
  const pointsOf = (colour: Colour) => [
    ...new Set(table.onBoard().flatMap(({ stone, point }) => (stone.colour === colour ? printPoint(point) : []))),
  ];
  const position = { black: pointsOf('black'), white: pointsOf('white'), toMove };
  // A planner that has restarted asks again for a move that has been made.
  if (position[toMove].length > gameOf(match).stones.filter(({ colour }) => colour === toMove).length) return;
  const variant = { size: table.sheet.size, rule: match.rule };
  const chosen = await bus.call(chooseMove, { rig: job.rig }, { position, moves: [], ...variant, ...STRENGTH });
  await runErrand(table, { type: 'place', point: chosen.move, colour: toMove });
}

/** Lifts the stone that lies there, or places one. */
export async function touch(table: BoardTable, { at, job }: Click): Promise<void> {
  const nearest = nearestPoint(table.sheet, at);
  if (!nearest) return;
  const point = printPoint(nearest);
  if (table.stonesOn(nearest).length > 0) return runErrand(table, { type: 'remove', point });
  const { match }: Partial<GomokuJob> = job ?? {};
  const wanted =
    fixesIn(job?.request).find((fix) => fix.point === point)?.content ?? (match?.opening && gameOf(match).toMove);
  return runErrand(table, { type: 'place', point, colour: wanted === 'empty' ? undefined : wanted });
}
