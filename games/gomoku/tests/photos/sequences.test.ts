// Frames of real games, one move apart, through the reader and the planner's judge. They are not in this repository.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { loadOpenCv } from '../../../../lib/imaging/opencv.ts';
import { judge } from '../../play/judge.ts';
import { opponentOf } from '../../rules/board.ts';
import { pointsOf } from '../../rules/formats/reading.ts';
import { newGame } from '../../rules/game.ts';
import { readBoardIn } from '../../see/read-board.ts';

const FOLDER = process.env.TABLEHAND_TEST_PHOTOS;
if (!FOLDER)
  throw new Error('TABLEHAND_TEST_PHOTOS must name the folder of this data, which is not in the repository.');
const photos = Object.values(JSON.parse(readFileSync(join(FOLDER, 'labels.json'), 'utf8'))).find(Array.isArray);
const sequences = [...new Set(photos.flatMap(({ sequence }) => sequence ?? []))];

const labelled = ({ rows }) => pointsOf({ rows, confidences: rows.map((row) => [...row].map(() => 1)) });

function changeBetween(before, after) {
  const earlier = labelled(before);
  const changed = labelled(after).filter(({ content }, at) => content !== earlier[at].content);
  return {
    added: changed.filter(({ content }) => content !== 'empty'),
    removed: changed.filter(({ content }) => content === 'empty').map(({ name }) => name),
  };
}

beforeAll(() => loadOpenCv());

test('there are sequences, and one shows a capture', () => {
  const captures = photos.filter(
    (photo, at) =>
      photo.sequence &&
      photo.sequence === photos[at - 1].sequence &&
      changeBetween(photos[at - 1], photo).removed.length > 0,
  );
  expect(captures.map(({ file }) => file)).toEqual(['gomrade_8.jpg']);
});

test.each(sequences)('%s yields its moves in order', async (name) => {
  const [first, ...later] = photos.filter(({ sequence }) => sequence === name);
  const read = ({ file }, hints) => readBoardIn(readFileSync(join(FOLDER, file)), { ...hints, keepDoubts: true });
  const { size, corners, ...start } = await read(first);
  // These are games of Go, in which a row of five ends nothing, and the count of stones does not tell whose turn it is.
  const toMove = changeBetween(first, later[0]).added[0].content;
  let game = { ...newGame({ size }), toMove };
  const put = ({ point, content }) => (game.cells = game.cells.with(point.row * size + point.column, content));
  pointsOf(start).forEach(put);

  for (const [at, photo] of later.entries()) {
    const { added, removed } = changeBetween(later[at - 1] ?? first, photo);
    const verdict = judge(game, pointsOf(await read(photo, { size, corners })), true);
    if (removed.length > 0) {
      expect(verdict.instruction).toMatch(new RegExp(`^The \\w+ stone on ${removed[0]} is missing`));
      expect(verdict.fixes.map(({ point }) => point)).toEqual(removed);
    } else {
      expect(verdict, photo.file).toEqual({ type: 'move', point: added[0].name });
    }
    put(added[0]);
    game = { ...game, toMove: opponentOf(game.toMove) };
  }
});
