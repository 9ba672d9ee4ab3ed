import { SIDES } from '../rules/arms.ts';
import { EMPTY } from '../rules/grid.ts';
import { EDGES, WALL } from '../rules/signs.ts';
import { jointsOf } from '../rules/wires.ts';
import { renamed } from '../see/choices.ts';
import { inCells, stroke } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => [
    ...sight.classes('tile').map((tile) => renamed(tile, (value) => (value === EMPTY ? undefined : value))),
    ...sight.classes('barrier'),
  ],
  // The app draws the border of a grid that does not wrap as one barrier all round.
  toId(values, { width, height }) {
    const tiles = values.slice(0, width * height).map((tile) => parseInt(tile, 16));
    const barred = new Set(
      EDGES({ width, height }).flatMap((edge, at) => (values[tiles.length + at] === WALL ? [String(edge)] : [])),
    );
    const walls = tiles.map(() => 0);
    const joints = jointsOf({ width, height, walls, wraps: true });
    const barsOn = joints.map(({ middles }) => middles.filter((middle) => barred.has(String(middle))).length);
    if (joints.some(({ middles }, at) => barsOn[at]! % middles.length !== 0)) return undefined;
    const wraps = joints.some(({ middles }, at) => middles.length === 2 && barsOn[at] === 0);
    joints.forEach(({ cell, sides }, at) => {
      if (barsOn[at] === 1 || (wraps && barsOn[at] === 2)) walls[cell]! += sides[0];
    });
    return printId({ width, height, tiles, walls, wraps });
  },
  fromId: (id) => [...signs.shown(id).tile, ...signs.shown(id).barrier].map(String),
  marks: { on: 'cells', read: (sight) => sight.classes('lock') },
  drawAnswers: (solution) =>
    inCells(solution, (tile) =>
      SIDES.map(({ bit, step: [dx, dy] }) => (parseInt(tile, 16) & bit ? stroke([dx / 2, dy / 2], 0.1) : '')).join(''),
    ),
} satisfies PuzzleReader;
