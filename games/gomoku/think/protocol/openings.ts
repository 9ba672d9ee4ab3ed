// How managers ask for an opening: Gomocup's SWAP2BOARD, and the steps of Yixin-Board.
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Point } from '../../rules/board.ts';
import { printCoordinates } from '../../rules/formats/gomocup.ts';
import type { Variant } from '../../rules/game.ts';
import { type Act, after, newOpening, type Opening } from '../../rules/openings/opening.ts';

export type Chooser = (opening: Opening) => Act[];
type Board = Variant & { size: number };

const placing = (points: Point[]) => points.map((point): Act => ({ type: 'place', point }));
const pointsIn = (acts: Act[]) => acts.flatMap((act) => (act.type === 'place' ? act.point : []));
const takesBlack = ([act]: Act[]) => act?.type === 'take' && act.colour === 'black';

function requireCount(points: Point[], ...counts: number[]): void {
  if (!counts.includes(points.length))
    throw new Failure(
      'bad-input',
      `This step of the opening needs ${counts.join(' or ')} stones, not ${points.length}.`,
    );
}

/** The stones that the engine adds, or else the colour that it takes. */
export function answerSwap2(points: Point[], board: Board, choose: Chooser): Point[] | 'black' | 'white' {
  requireCount(points, 0, 3, 5);
  const acts = placing(points);
  if (points.length === 5) acts.splice(3, 0, { type: 'two-more' });
  const chosen = choose(after(newOpening('swap2', board), acts));
  return chosen[0]!.type === 'take' ? chosen[0]!.colour : pointsIn(chosen);
}

const spaced = (point: Point, { size }: Board) => printCoordinates(point, size).replace(',', ' ');

const moveLines = (rule: string, before: number, points: Point[], board: Board) =>
  points.map((point, index) => `MESSAGE ${rule} MOVE${before + index + 1} ${spaced(point, board)}`);

const yesOrNo = (isSo: boolean) => (isSo ? 'YES' : 'NO');

export function yixinSwap2(step: number, points: Point[], board: Board, choose: Chooser): string[] {
  requireCount(points, [0, 3, 5][step - 1]!);
  const answer = answerSwap2(points, board, choose);
  if (Array.isArray(answer)) return moveLines('SWAP2', points.length, answer, board);
  return [`MESSAGE SWAP2 SWAP${step - 1} ${yesOrNo(answer === 'black')}`];
}

/** `count` is the number of fifth moves. In step 6 those follow the first four stones. */
export function yixinSoosyrv(step: number, count: number, points: Point[], board: Board, choose: Chooser): string[] {
  if (step < 6) requireCount(points, [0, 3, 3, 4, 4][step - 1]!);
  else requireCount(points, 5, 6, 7, 8, 9, 10, 11, 12);
  const [stones, offers] = [placing(points.slice(0, 4)), points.slice(4)];
  // Who has swapped makes no difference to what is best.
  const turns: Act[][] = [
    stones.slice(0, 3),
    [{ type: 'take', colour: 'white' }],
    [...stones.slice(3), { type: 'declare', count: offers.length || count }],
    [{ type: 'take', colour: 'black' }],
    [{ type: 'offer', points: offers }],
  ];
  const acts = choose(after(newOpening('soosyrv-8', board), turns.slice(0, step - 1).flat()));
  const last = acts.at(-1)!;
  const say = (...lines: string[]) => lines.map((line) => `MESSAGE SOOSORV ${line}`);
  if (last.type === 'take')
    return say(step === 2 ? `SWAP1 ${yesOrNo(takesBlack(acts))}` : `SWAP2 ${yesOrNo(!takesBlack(acts))}`);
  if (last.type === 'declare') return say(`MOVE4 ${spaced(pointsIn(acts)[0]!, board)} ${last.count}`);
  if (last.type === 'offer')
    return say('MOVE5 REFRESH', ...last.points.map((point) => `MOVE5 ${spaced(point, board)}`), 'MOVE5 DONE');
  if (last.type === 'pick') return say(`MOVE5C ${spaced(last.point, board)}`);
  return moveLines('SOOSORV', 0, pointsIn(acts), board);
}
