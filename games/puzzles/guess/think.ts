import { type Decision, EMPTY, Failure, type Gesture, type Point } from '../kit/index.ts';
import { tap } from '../kit/think.ts';
import { lookingAgain, playedOut } from '../think/look-again.ts';
import { BLACK, COLOURS, hintsFor, PALETTE_X, paletteY, parseId, printRows, rowsOf } from './rules.ts';
import type { Guess, Row } from './rules.ts';

/** How many of the possible codes are tried as the next guess, and against how many. */
const [TRIED, WEIGHED] = [16, 200];

const countOf = (hints: string, hint: string) => hints.split(hint).length - 1;
const isWin = ({ hints }: Row) => countOf(hints, BLACK) === hints.length;

/** The first codes that would have earned these hints. */
function possibleCodes({ width, colours }: Guess, past: Row[], mayRepeat: boolean, checkTime: () => void): string[] {
  const earned = past.map(({ hints }) => [countOf(hints, BLACK), width - countOf(hints, EMPTY)] as const);
  const codes: string[] = [];
  const extend = (begun: string) => {
    checkTime();
    // Each further peg adds at most one hint, and at most one black one.
    const isNear = (now: number, wanted: number) => now <= wanted && wanted <= now + width - begun.length;
    const fits = past.every(({ pegs }, row) => {
      const hints = hintsFor(pegs, begun.padEnd(width));
      return isNear(countOf(hints, BLACK), earned[row]![0]) && isNear(width - countOf(hints, EMPTY), earned[row]![1]);
    });
    if (!fits || codes.length === WEIGHED) return;
    if (begun.length === width) return void codes.push(begun);
    for (const colour of COLOURS.slice(0, colours)) if (mayRepeat || !begun.includes(colour)) extend(begun + colour);
  };
  extend('');
  return codes;
}

/** No picture shows whether a colour may repeat, so none does until the hints prove that the code's do. */
function nextGuess(game: Guess, past: Row[], checkTime: () => void): string {
  const plain = game.colours >= game.width ? possibleCodes(game, past, false, checkTime) : [];
  const codes = plain.length > 0 ? plain : possibleCodes(game, past, true, checkTime);
  if (codes.length === 0) throw new Failure('no-solution', 'No row of colours would have earned these hints.');
  const outcomes = (guess: string) => new Set(codes.map((code) => hintsFor(guess, code))).size;
  const tried = codes.filter((_, at) => at % Math.ceil(codes.length / TRIED) === 0);
  const scores = tried.map(outcomes);
  return tried[scores.indexOf(Math.max(...scores))]!;
}

/** The rows that have been handed in. The app leaves its bar beside a row that wins. */
function pastOf(rows: Row[]): Row[] {
  const end = rows.findIndex((row) => row.isDue || isWin(row));
  const isBlank = ({ pegs, hints, isDue }: Row) => !isDue && /^\.+$/.test(pegs + hints);
  const past = end < 0 ? rows : rows.slice(0, isWin(rows[end]!) ? end + 1 : end);
  if (past.some(isBlank) || (end >= 0 && !rows.slice(end + 1).every(isBlank)))
    throw new Failure('no-solution', 'The guesses do not follow each other from the top.');
  return past;
}

function decide(game: Guess, rows: Row[], checkTime: () => void): Decision {
  const past = pastOf(rows);
  if (past.some(isWin)) return { solution: printRows(rows), gestures: [], anyOrder: false };
  const [due, y] = [rows[past.length], past.length + 0.5];
  if (!due) throw new Failure('game-over', 'All the guesses are used up.');
  const pegs = nextGuess(game, past, checkTime);
  const gestures = [...pegs].flatMap((peg, x): Gesture[] =>
    peg === due.pegs[x]
      ? []
      : [
          {
            type: 'drag',
            path: [
              [PALETTE_X, paletteY(game, COLOURS.indexOf(peg))],
              [x + 0.5, y],
            ],
          },
        ],
  );
  // After a missed drag, a row with a gap is not taken, but one with an old peg is.
  const hasOldPegs = [...due.pegs].some((peg, x) => peg !== EMPTY && peg !== pegs[x]);
  if (!hasOldPegs) gestures.push(tap([game.width + 0.5, y]));
  return { solution: printRows(rows.with(past.length, { ...due, pegs })), gestures, anyOrder: false, isPartial: true };
}

export default lookingAgain(({ id, marks }, checkTime) => {
  const game = parseId(id);
  const [rows, { secret }] = [rowsOf(game, marks), game];
  const answer = (gesture: Gesture) => {
    const y = rows.findIndex(({ isDue }) => isDue);
    const pegs = [...rows[y]!.pegs];
    if (gesture.type === 'drag') {
      const [[, from], [to]] = gesture.path as [Point, Point];
      rows[y]!.pegs = pegs.with(Math.floor(to), COLOURS[from - paletteY(game, 0)]!).join('');
    } else {
      rows[y] = { pegs: pegs.join(''), hints: hintsFor(pegs.join(''), secret!) };
      if (rows[y + 1] && !isWin(rows[y])) rows[y + 1]!.isDue = true;
    }
  };
  return playedOut(() => decide(game, rows, checkTime), secret ? answer : undefined);
});
