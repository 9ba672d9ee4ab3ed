import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { parseMoveList } from '../../rules/formats/move-list.ts';
import { pointsOf } from '../../rules/formats/reading.ts';
import { rowsOf } from '../../rules/position.ts';
import { askingFor, differencesFrom } from './differences.ts';
import { roomInTray } from './tray-room.ts';

test('stones that are put into the tray one by one never touch another, or its wall', () => {
  const tray = { xMm: [0, 70], yMm: [0, 30] };
  const lying = fc.array(fc.tuple(fc.integer({ min: 6, max: 64 }), fc.integer({ min: 6, max: 24 })), { maxLength: 3 });
  fc.assert(
    fc.property(lying, (stones) => {
      const taken = [...stones];
      for (let room; (room = roomInTray(tray, taken, 12)); taken.push(room)) {
        expect(Math.min(...taken.map((other) => distance(other, room)))).toBeGreaterThanOrEqual(13);
        expect(Math.min(...room, 70 - room[0], 30 - room[1])).toBeGreaterThanOrEqual(7);
      }
      expect(taken.length).toBeGreaterThan(3);
    }),
    { numRuns: 15 },
  );
});

test('a person is told what to take away and what to put down', () => {
  const board = (moves) => parseMoveList(moves, { size: 5 });
  const seen = pointsOf({ rows: rowsOf(board('a1 b2 c3')), confidences: Array(5).fill(Array(5).fill(1)) });
  expect(askingFor(differencesFrom(board('a1 c3 d4'), seen)).instruction).toBe(
    'Take away what lies on c3 and b2. Put black on d4. Put white on c3.',
  );
});
