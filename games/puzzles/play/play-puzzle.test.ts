import { expect, test, vi } from 'vitest';
import { lookAndThink } from './play-puzzle.ts';

const keys = { 1: [0.5, 5] };
const tap = { type: 'tap', x: 0.5, y: 0.5 };
const typing = [tap, { type: 'key', key: '1' }];

test.each([
  ['a keypad that one picture misses is looked for again', typing, [{}, { keys }], { looks: 2, keys }],
  ['a keypad that is not there is given up', typing, [{}, {}, {}, { keys }], { looks: 3, keys: undefined }],
  ['a keypad that is not needed is not waited for', [tap], [{}, { keys }], { looks: 1, keys: undefined }],
])('%s', async (_name, gestures, scenes, expected) => {
  const look = vi.fn(async () => ({ scene: scenes.shift() }));
  const table = {
    job: { game: 'keen' },
    look,
    record: vi.fn(),
    consult: vi.fn(),
    call: async () => ({ decision: { gestures } }),
  };
  const { view } = await lookAndThink(table, { game: 'keen' });
  expect({ looks: look.mock.calls.length, keys: view.scene.keys }).toEqual(expected);
});
