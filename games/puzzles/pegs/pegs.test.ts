import { expect, test } from 'vitest';
import { between } from '../../../contracts/messages/geometry.ts';
import { cellAt } from '../rules/grid.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { afterJump, canJump, parseId } from './rules.ts';
import samples from './samples.ts';

test.each(samples.ids)('drags leave one peg of %s', (id) => {
  let puzzle = parseId(id);
  for (const { path } of solve({ game: 'pegs', id }, 20_000).gestures) {
    const jump = [0, 0.5, 1].map((share) => cellAt(puzzle, between(...path, share)));
    expect(canJump(puzzle, jump)).toBe(true);
    puzzle = afterJump(puzzle, jump);
  }
  expect(puzzle.cells.filter((cell) => cell === 'P')).toHaveLength(1);
});

test.each([
  ['the octagon with its hole in the middle', '7x7:OOPPPOOOPPPPPOPPPPPPPPPPHPPPPPPPPPPOPPPPPOOOPPPOO'],
  ['two pegs apart', '5x2:PHHHPOOOOO'],
])('%s has no solution', (_name, id) => expect(outcome('pegs', id)).toBe('no-solution'));
