import { allRound, type Samples } from '../bench/sample-parts.ts';
import { centreOf, EMPTY, toRows } from '../kit/index.ts';
import { BLANK, MARKS, MINUS, NOT_BLANK, outlooksOf, parseId, PLUS } from './rules.ts';
import solver from './think.ts';

export default {
  ids: [
    '10x9:.243......,3.154....,..342.24.5,..13..24.,LRLRLRTTTTTLRLRTBBBBBLRLRBTLRTLRLRTTBLRBLRLRBBLRTTTLRTLRTTBBBLRBLRBBLRTTTTLRTLRTBBBBLRBLRB',
    '5x5:11131,21211,10321,11122,TLRT*BTTBTTBBTBBLRBTLRLRB',
  ],
  hardest: ['10x9dtS'],
  pictured: [],
  night: { 1: '888888', 3: 'ffffff', 8: 'ffffff' },
  played(id, { share, mistakeRate = 0, noteRate = 0, pencilRate = 0 }, random) {
    const magnets = parseId(id);
    const solution = solver.solve({ game: 'magnets', id }, () => {}).solution.join('');
    const marks = magnets.partners.map(() => EMPTY);
    const moves = magnets.partners.flatMap((partner, cell) => {
      const isEntered = random.next() < share;
      if (partner <= cell || (!isEntered && random.next() >= share * pencilRate)) return [];
      const answer = isEntered ? solution[cell]! : NOT_BLANK;
      const mark = random.next() < mistakeRate ? MARKS[Math.floor(random.next() * MARKS.length)]! : answer;
      [marks[cell], marks[partner]] = [mark, mark === PLUS ? MINUS : mark === MINUS ? PLUS : mark];
      return ({ [BLANK]: '.', [NOT_BLANK]: '?' }[mark] ?? mark) + centreOf(magnets, cell).map(Math.floor).join();
    });
    const dimmed = outlooksOf(magnets).filter(() => random.next() < share * noteRate);
    moves.push(...dimmed.map(({ place }) => `D${place.map(Math.floor).join()}`));
    return { moves, marks: toRows(marks, magnets.width) };
  },
  look: {
    presets: [
      '4x3de',
      '5x5de',
      '6x5de',
      '6x5dt',
      '6x5dtS',
      '5x8deS',
      '7x7dt',
      '8x7de',
      '8x7dtS',
      '9x9deS',
      '10x9dt',
      '10x9dtS',
      '12x10de',
      '20x4de',
    ],
    colours: ({ paper, white, shade, ink, error, paint }) => [
      paper,
      white,
      shade(0.2),
      ink,
      error,
      white,
      shade(0.35),
      paint([26, 153, 26]),
      ink,
      paint([204, 0, 0]),
      paint([51, 51, 255]),
    ],
    originPx: (tile) => tile + Math.floor(tile / 8),
    margins: allRound(),
  },
} satisfies Samples;
