import { type Samples, savedPlace, wander } from '../bench/sample-parts.ts';
import { afterJump, canJump, jumpsOn, parseId, type Pegs, printId } from './rules.ts';

function movesIn(puzzle: Pegs) {
  const nameOf = (cell: number) => savedPlace(puzzle, cell);
  return jumpsOn(puzzle)
    .filter((jump) => canJump(puzzle, jump))
    .map((jump): [string, () => Pegs] => [`${nameOf(jump[0])}-${nameOf(jump[2])}`, () => afterJump(puzzle, jump)]);
}

export default {
  ids: ['7x7:OOPPPOOOOPPPOOPPPPPPPPPPHPPPPPPPPPPOOPPPOOOOPPPOO', '6x5:OPPOOOPPPPPPOPPPPPPPPPOOOHOOOO'],
  hardest: ['9x9random', '7x7octagon'],
  pictured: ['7x7cross', '9x9random'],
  targetMs: { median: 1000, worst: 5000 },
  night: { 1: '888888', 2: '555555', 3: '3636b3' },
  played(id, { share }, random) {
    const { moves, position } = wander(parseId(id), movesIn, { share }, random);
    // A saved game must name a shape that the board's size allows.
    return { moves, start: id.replace(':', 'random:'), id: printId(position) };
  },
  look: {
    presets: [
      '7x7cross',
      '7x7cross',
      '7x7octagon',
      '5x5random',
      '5x5random',
      '7x7random',
      '9x9random',
      '9x9random',
      '4x6random',
      '8x6random',
    ],
    colours: ({ paper, bevel, paint }) => [paper, ...bevel(paper), paint([0, 0, 255])],
    originPx: (tile) => Math.floor(tile / 2),
  },
} satisfies Samples;
