import { allRound, type Samples } from '../bench/sample-parts.ts';
import { cellsOf, centreOf, EMPTY, type Point, toRows } from '../kit/index.ts';
import { innerEdgesOf, latticeIndex, latticeOf, LINE, NO_LINE } from '../rules/edges.ts';
import { givenAcross, parseId, SHADED } from './rules.ts';
import solver from './think.ts';

const pitchPx = (tile: number) => tile - (tile % 6);

export default {
  ids: [
    '8x8:iAi6l5zb9b,5,5,5,5,1,S4,6,6,8,5,6,6,S7,1,2,2',
    '10x8:zkCc5j9d9l5b6b9c,4,3,6,6,5,2,S2,5,7,7,4,4,6,6,6,7,8,S6',
  ],
  hardest: ['15x15dh'],
  pictured: ['8x8de', '10x8de'],
  night: { 1: '383838', 2: 'ffffff', 3: 'ffffff', 6: 'ffffff' },
  played(id, { share, mistakeRate = 0, noteRate = 0, pencilRate = 0 }, random) {
    const puzzle = parseId(id);
    const solution = solver.solve({ game: 'tracks', id }, () => {}).solution.join('');
    const marks = [...solution].fill(EMPTY);
    const moves: string[] = [];
    const enter = (mark: string, [x, y]: Point) => {
      const side = Number.isInteger(x) ? 'L' : Number.isInteger(y) ? 'U' : 'S';
      moves.push(`${mark === NO_LINE ? 'N' : 'T'}${side}${Math.floor(x)},${Math.floor(y)}`);
      marks[latticeIndex(puzzle, [x, y])] = mark;
    };
    const isOnTrack = (at: Point) => solution[latticeIndex(puzzle, at)] === LINE;
    const believes = (truth: boolean) => truth !== random.next() < mistakeRate / 2;
    const edges = innerEdgesOf(puzzle);
    const laid = edges.flatMap((edge) => (givenAcross(puzzle, edge) ? edge.cells : []));
    for (const edge of edges) {
      if (givenAcross(puzzle, edge) !== undefined || random.next() >= share) continue;
      const hasRoom = edge.cells.every((cell) => laid.indexOf(cell) === laid.lastIndexOf(cell));
      if (hasRoom && believes(isOnTrack(edge.middle))) {
        laid.push(...edge.cells);
        enter(LINE, edge.middle);
      } else if (random.next() < noteRate ** 2 / 2) enter(NO_LINE, edge.middle);
    }
    const passed = new Set(edges.flatMap(({ middle, cells }) => (isOnTrack(middle) ? cells : [])));
    for (const cell of cellsOf(puzzle).filter((cell) => share > 0 && !laid.includes(cell))) {
      const mark = believes(passed.has(cell)) ? SHADED : NO_LINE;
      if (random.next() < (mark === SHADED ? pencilRate : noteRate * share)) enter(mark, centreOf(puzzle, cell));
    }
    return { moves, marks: toRows(marks, latticeOf(puzzle).width) };
  },
  look: {
    presets: [
      '8x8de',
      '8x8de',
      '8x8dt',
      '6x6de',
      '5x7de',
      '10x8de',
      '8x10de',
      '10x10de',
      '15x10de',
      '12x12de',
      '15x15de',
    ],
    colours({ paper, shade, faint, ink, paint, error, isDark }) {
      const grid = isDark || faint[0] % 2 < 1 ? faint : shade(0.09);
      return [
        paper,
        shade(0.17),
        grid,
        ink,
        ink,
        shade(0.48),
        ink,
        paint([128, 102, 26]),
        ink,
        ink,
        error,
        paper,
        paper,
      ];
    },
    pitchPx,
    originPx(tile) {
      const [pitch, line] = [pitchPx(tile), Math.max(1, Math.floor(pitchPx(tile) / 16))];
      const widest = Math.floor(pitch / 8);
      return pitch + (widest > 5 ? widest : Math.min(tile % 6, widest)) + (line % 2) / 2;
    },
    margins: allRound(0.9),
  },
} satisfies Samples;
