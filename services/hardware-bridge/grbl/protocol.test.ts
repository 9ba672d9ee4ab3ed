import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReply, parseSettings } from './protocol.ts';

test.each([
  ['ok', { type: 'ok' }],
  ['>G54:ok', undefined],
  ['error:22', { type: 'error', code: 22, text: '22' }],
  ['error: Alarm lock', { type: 'error', code: 9, text: 'Alarm lock' }],
  ['error: Invalid gcode ID:24', { type: 'error', text: 'Invalid gcode ID:24' }],
  ['ALARM:2', { type: 'alarm', code: 2, text: '2' }],
  ['ALARM: Soft limit', { type: 'alarm', code: 2, text: 'Soft limit' }],
  ["GrblHAL 1.1f ['$' or '$HELP' for help]", { type: 'banner' }],
  ["Grbl 3.9 [FluidNC v3.9.1 (wifi) '$' for help]", { type: 'banner' }],
  [
    '<Hold,MPos:-1.000,2.000,0.000,Buf:3,RX:0>',
    { type: 'status', state: 'Hold', machine: { xMm: -1, yMm: 2, zMm: 0 } },
  ],
  ["\ufffdGrbl 1.1h ['$' for help]", { type: 'banner' }],
  ['[MSG:Reset to continue]', undefined],
  ['<Hold:0|MPos:1.000,oops,0.000|FS:0,0>', { type: 'status', state: 'Hold:0' }],
  ['<Idle|MPos:1.000,2.0', undefined],
])('%j is understood', (line, reply) => expect(parseReply(line)).toEqual(reply));

test('a status is read as it was printed, whatever the order of its fields', () => {
  const thousandths = fc.integer({ min: -999_999, max: 999_999 }).map((count) => count / 1000);
  const pose = fc.record({ xMm: thousandths, yMm: thousandths, zMm: thousandths });
  const list = ({ xMm, yMm, zMm }) => [xMm, yMm, zMm].map((mm) => mm.toFixed(3)).join();
  fc.assert(
    fc.property(pose, pose, fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), (work, workOffset, order) => {
      const fields = [`WPos:${list(work)}`, `WCO:${list(workOffset)}`, 'FS:0,0', 'Ov:100,100,100'];
      const line = `<Run|${order.map((index) => fields[index]).join('|')}>`;
      expect(parseReply(line)).toEqual({ type: 'status', state: 'Run', work, workOffset });
    }),
  );
});

test('whatever stands in a status, it gives no position that is not finite', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.string(), fc.double().map(String)), { maxLength: 4 }), (parts) => {
      const pose = parseReply(`<Idle|MPos:${parts.join()}>`).machine ?? {};
      expect(Object.values(pose).filter((mm) => !Number.isFinite(mm))).toEqual([]);
    }),
  );
});

test('settings are read by number', () => {
  expect([...parseSettings(['$1=255', '$130=220.500 (x max travel)', '$N0=', 'ok'])]).toEqual([
    [1, 255],
    [130, 220.5],
  ]);
});
