import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { distance } from '../../../contracts/messages/geometry.ts';
import { BoardScene } from '../schemas/scene.ts';
import { readBoardIn } from './read-board.ts';

const ROWS = [
  'X.......O',
  '.........',
  '..O......',
  '...XO....',
  '...OXX...',
  '....XO...',
  '.........',
  '.........',
  'O.......X',
];
const PITCH = 40;
const at = (index) => 80 + index * PITCH;
const CORNERS = [
  [80, 80],
  [400, 80],
  [400, 400],
  [80, 400],
];

/** Drawn by other code than the pictures that the network learned from. */
function drawn({ rows = ROWS, inSquares = false, over = '' } = {}) {
  const places = Array.from({ length: inSquares ? 10 : 9 }, (_, line) => at(inSquares ? line - 0.5 : line));
  const [first, last] = [places[0], places.at(-1)];
  const lines = places.map((place) => `M${first} ${place}H${last}M${place} ${first}V${last}`).join('');
  const stones = rows.flatMap((marks, row) =>
    [...marks].map((mark, column) =>
      mark === '.'
        ? ''
        : `<circle cx="${at(column)}" cy="${at(row)}" r="16" fill="${mark === 'X' ? '#181818' : '#f2f2ee'}"/>`,
    ),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="480" height="480">
    <rect width="480" height="480" fill="#456"/><rect x="30" y="30" width="420" height="420" fill="#d2a860"/>
    <path d="${lines}" stroke="#321" stroke-width="2"/>${stones.join('')}${over}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

const worstCorner = (scene) => Math.max(...scene.corners.map((corner, index) => distance(corner, CORNERS[index])));

describe('a board is read', () => {
  test('with no hint, and its corners are found under the stones to a fraction of a pixel', async () => {
    const scene = BoardScene.parse(await readBoardIn(await drawn()));
    expect(scene).toMatchObject({ size: 9, rows: ROWS, inSquares: false });
    expect(worstCorner(scene)).toBeLessThan(0.3);
  });

  test.each([{ size: 9 }, {}])('from corners that were clicked some pixels off, and %o', async (hints) => {
    const corners = [
      [84, 77],
      [396, 75],
      [405, 403],
      [78, 395],
    ];
    const scene = await readBoardIn(await drawn(), { ...hints, corners });
    expect(scene.rows).toEqual(ROWS);
    expect(worstCorner(scene)).toBeLessThan(0.3);
  });

  test.each([{}, { corners: CORNERS }, { corners: CORNERS, size: 9 }])(
    'when the stones lie inside the squares, from %o',
    async (hints) => {
      const scene = await readBoardIn(await drawn({ inSquares: true }), hints);
      expect(scene).toMatchObject({ size: 9, rows: ROWS, inSquares: true });
      expect(worstCorner(scene)).toBeLessThan(0.3);
    },
  );

  test('as crossings when it is empty, unless the hint says squares', async () => {
    const photo = await drawn({ inSquares: true, rows: [] });
    expect((await readBoardIn(photo)).size).toBe(10);
    expect((await readBoardIn(photo, { inSquares: true })).size).toBe(9);
  });

  test('when it is empty, although it might have been a puzzle', async () => {
    expect((await readBoardIn(await drawn({ rows: [] }), { mayBePuzzle: true })).size).toBe(9);
  });

  test('in part, when the corners mark a part of it', async () => {
    const corners = CORNERS.map((corner) => corner.map((px) => (px === 80 ? at(2) : at(6))));
    const part = ROWS.slice(2, 7).map((marks) => marks.slice(2, 7));
    expect((await readBoardIn(await drawn(), { corners })).rows).toEqual(part);
  });

  test('under a shadow', async () => {
    const over = '<path d="M0 150 480 230V330L0 290z" opacity="0.45"/>';
    expect((await readBoardIn(await drawn({ over }))).rows).toEqual(ROWS);
  });

  test('with a bowl over a corner, which is named', async () => {
    const rows = ROWS.with(8, '........X');
    const scene = await readBoardIn(await drawn({ rows, over: '<circle cx="45" cy="435" r="68" fill="#2a7a9a"/>' }));
    expect(scene).toMatchObject({ rows, hidden: ['a1'], confidence: 0 });
  });
});

describe('a picture is refused', () => {
  const refusal = async (photo, hints) =>
    readBoardIn(await photo, hints).then(
      () => 'read',
      ({ code }) => code,
    );

  test.each([
    ['an arm', '<path d="M480 300 260 250" stroke="#c98d6b" stroke-width="90" stroke-linecap="round"/>'],
    ['a beam', '<rect y="290" width="480" height="60" fill="#a8abb0"/>'],
  ])('when %s is over the board, even if doubts are kept', async (_, over) => {
    expect(await refusal(drawn({ over }))).toBe('occluded');
    expect(await refusal(drawn({ over }), { corners: CORNERS, size: 9, keepDoubts: true })).toBe('occluded');
  });

  test('with the name of a point that is covered, unless doubts are kept', async () => {
    const photo = await drawn({ over: '<rect x="292" y="132" width="56" height="56" fill="#e8701a"/>' });
    await expect(readBoardIn(photo)).rejects.toMatchObject({ code: 'unsure', message: expect.stringContaining('g7') });
    expect((await readBoardIn(photo, { keepDoubts: true })).confidences[2][6]).toBeLessThan(0.7);
  });

  test('with the points around a stone that lies between them', async () => {
    const photo = await drawn({ over: `<circle cx="${at(6.5)}" cy="${at(1.5)}" r="16" fill="#181818"/>` });
    await expect(readBoardIn(photo)).rejects.toMatchObject({ code: 'unsure', message: expect.stringContaining('g7') });
  });

  test('when the size or the corners do not fit the lines', async () => {
    expect(await refusal(drawn(), { size: 13 })).toBe('no-grid');
    expect(await refusal(drawn(), { size: 12, corners: CORNERS })).toBe('no-grid');
    expect(await refusal(drawn(), { corners: CORNERS.toReversed() })).toBe('bad-input');
  });

  test('when it shows only a part of the board', async () => {
    const part = sharp(await drawn())
      .extract({ left: 0, top: 0, width: 345, height: 345 })
      .toBuffer();
    expect(await refusal(part, { size: 7 })).toBe('no-grid');
  });

  test('when it may be a puzzle, and has writing or discs in its squares', async () => {
    const sevens = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => `M${at((row * 3) % 8) + 13} ${at(row) + 10}h14l-9 20`);
    const over = `<path d="${sevens.join('')}" fill="none" stroke="#111" stroke-width="3"/>`;
    expect(await refusal(drawn({ rows: [], over }), { mayBePuzzle: true })).toBe('no-grid');
    expect(await refusal(drawn({ inSquares: true }), { mayBePuzzle: true })).toBe('no-grid');
    expect(await refusal(drawn(), { mayBePuzzle: true })).toBe('read');
  });

  test.each([1, 300])('when it is blank, and %i pixels wide', async (width) => {
    const blank = sharp({ create: { width, height: width, channels: 3, background: '#ca6' } })
      .png()
      .toBuffer();
    expect(await refusal(blank)).toBe('no-grid');
  });
});
