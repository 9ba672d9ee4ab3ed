import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePosition } from '../gcode/link.ts';
import { frame, parseReply } from './protocol.ts';

test('lines carry the checksums that Marlin accepts', () => {
  expect([frame(0, 'M110 N0'), frame(1, 'G1 X100 F6000')]).toEqual(['N0 M110 N0*125', 'N1 G1 X100 F6000*0']);
});

test('no line makes the parser throw, and an ok that is glued to other text is none', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(parseReply(`T:20.0${text}ok`)).toBeUndefined();
      expect(() => parseReply(text)).not.toThrow();
    }),
  );
});

test('a position is read as it was printed', () => {
  const hundredths = fc.integer({ min: -99_999, max: 99_999 }).map((count) => count / 100);
  fc.assert(
    fc.property(hundredths, hundredths, hundredths, (xMm, yMm, zMm) => {
      const line = `X:${xMm.toFixed(2)} Y:${yMm.toFixed(2)} Z:${zMm.toFixed(2)} E:0.00 Count X:1 Y:2 Z:3`;
      expect([parseReply(line), parsePosition(line)]).toEqual([{ type: 'position' }, { xMm, yMm, zMm }]);
    }),
  );
});

test.each([
  ['ok', { type: 'ok' }],
  ['ok N2 P14 B3', { type: 'ok' }],
  ['okay', undefined],
  ['Resend: 12', { type: 'resend', lineNumber: 12 }],
  ['Resend:12', { type: 'resend', lineNumber: 12 }],
  ['echo:busy: processing', { type: 'busy' }],
  ['X:-1.00 Y:0.00 Z:0.00 E:0.00 Count X:0 Y:0 Z:0', { type: 'position' }],
  ['\ufffd\0start', { type: 'banner' }],
  ['echo:cold start', undefined],
  ['Error:checksum mismatch, Last Line: 3', undefined],
  ['Error:Printer halted. kill() called!', { type: 'halted' }],
  ['echo:Home XYZ First', { type: 'must-home' }],
  ['Error:Probing Failed', { type: 'error' }],
  ['echo:Unknown command: "M9"', { type: 'unknown-command', command: 'M9' }],
])('%j is understood', (line, reply) => expect(parseReply(line)).toEqual(reply && expect.objectContaining(reply)));
