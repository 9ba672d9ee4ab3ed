import { expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { EXAMPLES } from '../../bench/samples.ts';
import { read, show } from '../../tests/app-pictures.ts';
import { parseId, parsePlaces } from '../rules.ts';

test('a fresh puzzle is read under the ID that was dealt, and is not taken for another', async () => {
  const { id, image } = await show('untangle', EXAMPLES.untangle[1], { share: 0 });
  expect(await read(image)).toMatchObject({ game: 'untangle', id, marks: undefined });
  await expect(read(image, { game: 'untangle', id: id.replace('2-3', '3-4') })).rejects.toMatchObject({
    code: 'table-changed',
  });
});

test('the points of a known puzzle are found where they have been moved', async () => {
  const { id, marks, image } = await show('untangle');
  const scene = await read(image, { game: 'untangle', id });
  const [seen, truth] = [scene.marks, marks].map((rows) => parsePlaces(parseId(id), rows));
  for (const place of truth) expect(Math.min(...seen.map((at) => distance(at, place)))).toBeLessThan(0.06);
});
