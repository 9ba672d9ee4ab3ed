import { cellAt, cellsOf, centreOf, type Decision, EMPTY, Failure, type Gesture } from '../kit/index.ts';
import { type Literal, longPress, Model, not, tap } from '../kit/think.ts';
import { pointOf } from '../schemas/scene.ts';
import { solutionIfAny } from '../think/constraints/certainty.ts';
import { lookingAgain, playedOut } from '../think/look-again.ts';
import { exitOf, exitsShown, fire } from './lasers.ts';
import {
  BALL,
  type BlackBox,
  BUTTON_AT,
  CLEAR,
  FOUND,
  lasersOf,
  LOCKED,
  LOCKED_BALL,
  MISTAKE,
  parseId,
  printScreen,
  type Screen,
  screenOf,
} from './rules.ts';

/** How many more balls than the lasers need may hide where none reaches. */
const MOST_HIDDEN = 4;

/** Balls that send every laser where it went. A laser that goes astray rules out all that it saw on its way. */
function layoutFor(game: BlackBox, exits: number[], [least, most]: [number, number], checkTime: () => void) {
  const model = new Model(checkTime);
  const balls = cellsOf(game).map(() => model.variable());
  model.atMost(most, balls);
  model.atMost(balls.length - least, balls.map(not));
  model.eagerly(function* (valueOf) {
    for (const [laser, exit] of exits.entries()) {
      const otherwise: Literal[] = [];
      let unknown = 0;
      const hasBall = (cell: number) => {
        const isBall = valueOf(balls[cell]!);
        const literal = isBall ? not(balls[cell]!) : balls[cell]!;
        if (isBall === undefined && !otherwise.includes(literal)) unknown++;
        otherwise.push(literal);
        // Nothing follows from a way with two unknown cells, so it is cut short.
        return unknown > 1 || isBall === true;
      };
      if (exitOf(game, laser, hasBall) !== exit && unknown <= 1) yield [...new Set(otherwise)];
    }
  });
  const isTrue = solutionIfAny(model);
  return isTrue && cellsOf(game).filter((cell) => isTrue(balls[cell]!));
}

/**
 * The app takes any balls that fit all the lasers, if it allows their number, which it shows by its button. Without a
 * known number, the fewest come first; while those stand with no button, the next fewest.
 */
function ballsFor(game: BlackBox, { lasers, hasButton }: Screen, marked: number[], checkTime: () => void): number[] {
  const exits = exitsShown(lasers);
  const fits = exits.every((exit, laser) => exitOf(game, laser, (cell) => marked.includes(cell)) === exit);
  if (fits && hasButton) return marked;
  const within = (least: number, most: number) => layoutFor(game, exits, [least, most], checkTime);
  let balls = within(...(game.balls ?? [0, game.width * game.height]));
  if (!balls) throw new Failure('no-solution', 'No balls would send the lasers where they went.');
  if (game.balls) return balls;
  for (let fewer; (fewer = within(0, balls.length - 1));) balls = fewer;
  const isRefused = fits && marked.length >= balls.length && marked.length < balls.length + MOST_HIDDEN;
  for (let more = marked.length + 1; isRefused && more <= balls.length + MOST_HIDDEN; more++) {
    const next = within(more, more);
    if (next) return next;
  }
  return balls;
}

function decide(game: BlackBox, screen: Screen, checkTime: () => void): Decision {
  const { cells, lasers, hasButton } = screen;
  const step = (gestures: Gesture[], after = screen): Decision => ({
    solution: printScreen(game, after),
    gestures,
    anyOrder: false,
    isPartial: gestures.length > 0,
  });
  if (cells.includes(MISTAKE)) throw new Failure('game-over', 'The box has been opened, and the balls were wrong.');
  if (cells.every((sign) => sign === CLEAR || sign === FOUND)) return step([]);
  // Nothing less than every laser proves the balls, and one that is lit already takes no harm from a tap.
  const unfired = lasersOf(game).filter((_, laser) => lasers[laser] === EMPTY);
  if (unfired.length > 0) return step(unfired.map(tap));

  const marked = cellsOf(game).filter((cell) => [BALL, LOCKED_BALL].includes(cells[cell]!));
  const balls = ballsFor(game, screen, marked, checkTime);
  const gestures = cellsOf(game).flatMap((cell) => {
    if (balls.includes(cell) === marked.includes(cell)) return [];
    const at = centreOf(game, cell);
    return [LOCKED, LOCKED_BALL].includes(cells[cell]!) ? [longPress(at), tap(at)] : [tap(at)];
  });
  const after = { ...screen, cells: cells.map((_, cell) => (balls.includes(cell) ? BALL : EMPTY)) };
  if (gestures.length > 0) return step(gestures, after);
  if (hasButton) return { ...step([tap(BUTTON_AT)], after), isPartial: false };
  throw new Failure('no-solution', 'The balls fit every laser, but the app shows no button to check them.');
}

export default lookingAgain(({ id, marks }, checkTime) => {
  const game = parseId(id);
  const [screen, { secret }] = [screenOf(game, marks), game];
  const answer = (gesture: Gesture) => {
    if (gesture.type !== 'tap') return;
    const at = pointOf(gesture);
    const [laser, cell] = [lasersOf(game).findIndex((place) => String(place) === String(at)), cellAt(game, at)];
    const isMarked = (sign: string) => sign === BALL || sign === LOCKED_BALL;
    if (laser >= 0) fire(game, secret!, screen.lasers, laser);
    else if (cell !== undefined) screen.cells[cell] = isMarked(screen.cells[cell]!) ? EMPTY : BALL;
    else screen.cells = screen.cells.map((sign) => (isMarked(sign) ? FOUND : CLEAR));
    const count = screen.cells.filter(isMarked).length;
    screen.hasButton = count >= game.balls![0] && count <= game.balls![1] && !screen.cells.includes(CLEAR);
  };
  return playedOut(() => decide(game, screen, checkTime), secret && answer);
});
