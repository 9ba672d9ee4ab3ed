import { cellsOf, centreOf, EMPTY, type Gesture, noSolution, parseMarks, range, sumOf } from '../kit/index.ts';
import { allJoined, FALSE, type Link, longPress, Model, modelled, not, type PuzzleSolver, tap } from '../kit/think.ts';
import { armCount, SIDES, turned } from '../rules/parts/arms.ts';
import { jointsOf, printTiles, type Wiring } from '../rules/parts/wires.ts';
import { LOCKED, parseId } from './rules.ts';

/**
 * The app can deal a net with several solutions, and its ID does not say so. The model knows only the tiles' shapes,
 * so it gives the same solution however they have been turned.
 */
function wiringOf(puzzle: Wiring, model: Model): number[] {
  const { tiles } = puzzle;
  const counts = tiles.map(armCount);
  const wired = cellsOf(puzzle).filter((cell) => tiles[cell] !== 0);
  if (sumOf(counts) !== 2 * (wired.length - 1)) throw noSolution('its tiles have too many or too few wires');

  const wires = tiles.map(() => SIDES.map(() => FALSE));
  const links: Link[] = [];
  for (const { cell, next, sides, isOpen } of jointsOf(puzzle)) {
    const wouldBeCutOff = counts[cell] === 1 && counts[next] === 1 && wired.length > 2;
    if (!isOpen || !tiles[cell] || !tiles[next] || wouldBeCutOff) continue;
    const literal = model.variable();
    wires[cell]![Math.log2(sides[0])] = wires[next]![Math.log2(sides[1])] = literal;
    links.push({ ends: [cell, next], literal });
  }
  wires.forEach((sides, cell) => {
    model.exactly(counts[cell]!, sides);
    if (counts[cell] !== 2) return;
    const isStraight = turned(tiles[cell]!, 2) === tiles[cell];
    sides.forEach((wire, side) => {
      const opposite = sides[(side + 2) % 4]!;
      model.implies([wire], [isStraight ? opposite : not(opposite)]);
      if (!isStraight) model.some([wire, opposite]);
    });
  });
  allJoined(model, wired, links);
  model.markedAs(() => [wires.flat(), (at) => centreOf(puzzle, at >> 2)]);
  const isTrue = model.anySolution();
  return wires.map((sides) => SIDES.reduce((arms, { bit }, side) => arms | (isTrue(sides[side]!) ? bit : 0), 0));
}

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const entered = parseMarks(marks, puzzle, [EMPTY, LOCKED]);
    const wanted = wiringOf(puzzle, model);
    // A tap turns anticlockwise. A long press turns the other way on the desktop, but locks and unlocks on Android.
    const gestures = puzzle.tiles.flatMap((arms, cell): Gesture[] => {
      const at = centreOf(puzzle, cell);
      const taps = range(range(4).find((quarters) => turned(arms, quarters) === wanted[cell])!).map(() => tap(at));
      return taps.length > 0 && entered[cell] === LOCKED ? [longPress(at), ...taps] : taps;
    });
    return { solution: printTiles(puzzle, wanted), gestures, anyOrder: true };
  }),
} satisfies PuzzleSolver;
