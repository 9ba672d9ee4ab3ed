import { isFailure } from '../../../contracts/messages/failure.ts';
import { shortRoute } from '../../../lib/geometry/route.ts';
import { cellAt, cellName, cellsOf, centreOf, Failure, range, toRows } from '../kit/index.ts';
import type { Decision, Gesture } from '../kit/index.ts';
import { longPress, tap } from '../kit/think.ts';
import { pointOf } from '../schemas/scene.ts';
import { lookingAgain, playedOut } from '../think/look-again.ts';
import { deduce } from './deduce.ts';
import { around, COVERED, EXPLODED, FLAG, isOpen, type Mines, open, parseId, SAFE, screenOf, UNREAD } from './rules.ts';

/** With more cells in doubt, the count seldom tells anything, and is slow to try. */
const MOST_IN_ENDING = 24;

function decide(game: Mines, shown: string[], checkTime: () => void): Decision {
  if (shown.includes(EXPLODED)) throw new Failure('game-over', 'A mine has been opened; undo that move to play on.');
  const { safe, mined } = safeCells(game, shown, checkTime);
  const flags = cellsOf(game).filter((cell) => shown[cell] === FLAG);
  if (safe.length === 0) {
    const isWon = flags.length === (game.count ?? flags.length) && shown.every((sign) => sign === FLAG || isOpen(sign));
    if (isWon) return { solution: toRows(shown, game.width), gestures: [], anyOrder: false };
    throw stuck(game, shown, checkTime);
  }
  // Before a 0 can open round them.
  const flagged = safe.filter((cell) => shown[cell] === FLAG);
  const gestures = inSafeOrder(game, shown, flagged.length > 0 ? flagged : safe, mined).flatMap((cell): Gesture[] => {
    const at = centreOf(game, cell);
    return shown[cell] === FLAG ? [longPress(at), tap(at)] : [tap(at)];
  });
  const solution = shown.map((sign, cell) => (safe.includes(cell) ? SAFE : mined.has(cell) ? FLAG : sign));
  return { solution: toRows(solution, game.width), gestures, anyOrder: false, isPartial: true };
}

/** The count makes the search much harder, and matters only near the end. */
function safeCells(game: Mines, shown: string[], checkTime: () => void): ReturnType<typeof deduce> {
  const middle = cellAt(game, [game.width / 2, game.height / 2])!;
  // The app lays the mines after the first tap, and away from it.
  if (shown.every((sign) => sign === COVERED || sign === FLAG))
    return { safe: [game.secret?.start ?? middle], mined: new Set() };
  const by = (count?: number) => {
    const { safe, mined } = deduce(game, shown, checkTime, count);
    return { safe: safe.filter((cell) => shown[cell] !== UNREAD), mined };
  };
  const byNumbers = by();
  return byNumbers.safe.length > 0 || game.count === undefined ? byNumbers : by(game.count);
}

/**
 * A 0 opens other cells, so a later tap may come after the game's end, or land on a number, which opens all round it
 * that has no flag. So only one cell that may be a 0 is opened, and last, unless no flag is in doubt and a cell that
 * no 0 can reach holds off the end.
 */
function inSafeOrder(game: Mines, shown: string[], safe: number[], mined: Set<number>): number[] {
  const mayBeZero = (cell: number) =>
    !isOpen(shown[cell]!) && ![cell, ...around(game, cell)].some((next) => mined.has(next));
  const areFlagsRight = shown.every((sign, cell) => sign !== FLAG || mined.has(cell));
  const holder = areFlagsRight ? safe.find((cell) => !around(game, cell).some(mayBeZero)) : undefined;
  const last = holder ?? safe.find(mayBeZero) ?? safe[0]!;
  const others = safe.filter((cell) => cell !== last && (holder !== undefined || !mayBeZero(cell)));
  const stops = others.map((cell) => ({ cell, at: centreOf(game, cell) }));
  return [last, ...shortRoute(centreOf(game, last), stops).map(({ cell }) => cell)].reverse();
}

/** For a person who can see the status line: the counts that would prove a cell safe, and that cell. */
function waysOn(game: Mines, shown: string[], checkTime: () => void): string[] {
  const { mined } = deduce(game, shown, checkTime);
  const inDoubt = shown.filter((sign) => !isOpen(sign)).length - mined.size;
  return range(inDoubt <= MOST_IN_ENDING ? inDoubt : 0, mined.size).flatMap((count) => {
    try {
      const [cell] = deduce(game, shown, checkTime, count).safe;
      return cell === undefined ? [] : `with ${count} mines, ${cellName(centreOf(game, cell))} is safe`;
    } catch (error) {
      if (isFailure(error, 'no-solution')) return [];
      throw error;
    }
  });
}

function stuck(game: Mines, shown: string[], checkTime: () => void): Failure {
  const none = 'No covered cell is sure to be safe';
  if (shown.includes(UNREAD)) return new Failure('unsure', `${none}, and some cells cannot be read.`);
  if (game.count !== undefined)
    return new Failure('several-solutions', `${none}, and Tablehand does not guess. Open one yourself.`);
  const ways = waysOn(game, shown, checkTime).join('; ');
  const why = `${none} without the number of mines, which the app shows in its status line${ways && `: ${ways}`}.`;
  const cure = `Open one yourself, or give that number, as in --preset ${game.width}x${game.height}n10.`;
  return new Failure('several-solutions', `${why} ${cure}`);
}

export default lookingAgain(({ id, marks }, checkTime) => {
  const game = parseId(id);
  const [shown, isMine] = [screenOf(game, marks), game.secret?.isMine];
  const answer = (gesture: Gesture) => {
    if (gesture.type === 'tap') open(game, isMine!, shown, cellAt(game, pointOf(gesture))!);
  };
  return playedOut(() => decide(game, shown, checkTime), isMine && answer);
});
