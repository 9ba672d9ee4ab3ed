import type { SKRSContext2D } from '@napi-rs/canvas';
import { allRound, type Samples, savedPlace } from '../bench/sample-parts.ts';
import { cellsOf, centreOf, EMPTY, NO_LINE } from '../kit/index.ts';
import { LOCKED, markOn, parseId, printMarks, spansOf } from './rules.ts';
import solver from './think.ts';

function invertLocks(pen: SKRSContext2D, marks: string[]): void {
  Object.assign(pen, { globalCompositeOperation: 'difference', fillStyle: '#fff' });
  marks.forEach((row, y) => {
    for (const { index: x } of row.matchAll(new RegExp(LOCKED, 'g'))) {
      pen.beginPath();
      pen.arc(x / 2, y / 2, 0.48, 0, 2 * Math.PI);
      pen.fill();
    }
  });
}

export default {
  ids: [
    '15x15m2:4a5h1f3j44c3d4b4s4f1h1b1e3zf4a4a7i5f3f3c2e1b1i1j6a6c4b3a2a1p3k2',
    '10x7m4L:5g3b3e4a2h1aAfAa4a5a3b1c3j7eAa3',
    '7x7m2:2e2h1d3g3e4h1d2',
  ],
  hardest: ['15x15i30e10m2d2'],
  pictured: ['7x7i30e10m2d2', '10x10i30e10m2d0'],
  night: { 1: 'ffffff', 2: '444444', 5: 'aaaaaa', 6: '333333' },
  played(id, { share, mistakeRate = 0, noteRate = 0, pencilRate = 0 }, random) {
    const puzzle = parseId(id);
    const { solution } = solver.solve({ game: 'bridges', id }, () => {});
    const placeOf = (cell: number) => savedPlace(puzzle, cell);
    const spans = spansOf(puzzle);
    const moves: string[] = [];
    const bridged = new Set<number>();
    const marks = spans.map((span) => {
      if (random.next() >= share) return EMPTY;
      const answer = Number(markOn(puzzle, span, solution)) || 0;
      const count = random.next() < mistakeRate ? Math.floor(random.between(0, puzzle.most + 1)) : answer;
      const isBuilt = count > 0 && !span.water.some((cell) => bridged.has(cell));
      if (!isBuilt && random.next() >= noteRate / 2) return EMPTY;
      if (isBuilt) for (const cell of span.water) bridged.add(cell);
      moves.push(isBuilt ? `L${span.ends.map(placeOf).join()},${count}` : `N${span.ends.map(placeOf).join()}`);
      return isBuilt ? String(count) : NO_LINE;
    });
    const locked = cellsOf(puzzle).filter(
      (cell) => puzzle.islands[cell] && random.next() < Math.max(pencilRate, noteRate / 2) * Math.sqrt(share),
    );
    moves.push(...locked.map((island) => `M${placeOf(island)}`));
    return { moves, marks: printMarks(puzzle, spans, marks, locked) };
  },
  look: {
    presets: [
      ...['7x7', '7x7', '5x5', '6x9', '10x10', '10x10', '12x8', '13x13', '15x15'].flatMap((size) =>
        ['d0', 'd1'].map((difficulty) => `${size}i30e10m2${difficulty}`),
      ),
      ...['7x7i30e10m4d0', '10x10i30e10m3d0', '9x11i30e30m4d0', '8x8i15e10m1d0'],
    ],
    colours: ({ paper, ink, error, shade, white, isDark }) => {
      const mark = isDark || paper[1] > 235 ? shade(0.25) : white;
      return [paper, ink, mark, shade(0.17), ink, mark, shade(0.17), shade(0.09), error];
    },
    // An island's middle is a pixel's.
    originPx: (tile) => Math.floor(tile / 2) + 0.5 - (tile % 2) / 2,
    // Some ports fill a locked island with ink, and a setting shows faint lines where bridges could go.
    retouch(pen, { id, marks }, dice) {
      const puzzle = parseId(id);
      if (marks?.some((row) => /[^.]/.test(row))) return dice.chance(0.2) ? invertLocks(pen, marks) : undefined;
      if (dice.chance(0.5)) return;
      pen.fillStyle = `rgba(128, 128, 128, ${dice.between(0.25, 0.55)})`;
      for (const { step, water } of spansOf(puzzle)) {
        const [x, y] = centreOf(puzzle, water[0]!);
        if (step[1] === 0) pen.fillRect(x - 0.4, y - 1 / 16, water.length - 0.2, 1 / 8);
        else pen.fillRect(x - 1 / 16, y - 0.4, 1 / 8, water.length - 0.2);
      }
    },
    margins: allRound(0.12),
  },
} satisfies Samples;
