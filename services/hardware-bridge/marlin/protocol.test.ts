import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixed, frame, parseReply } from './protocol.ts';

test('lines carry the checksums that Marlin accepts', () => {
  expect([frame(0, 'M110 N0'), frame(1, 'G1 X100 F6000')]).toEqual(['N0 M110 N0*125', 'N1 G1 X100 F6000*0']);
});

test('a number goes out in fixed notation or not at all', () => {
  fc.assert(
    fc.property(fc.double(), (value) => {
      if (Math.abs(value) < 1e9) expect(fixed(value)).toMatch(/^-?\d+\.\d{3}$/);
      else expect(() => fixed(value)).toThrow('cannot be sent');
    }),
  );
});

test.each([
  ['ok', { type: 'ok' }],
  ['ok N2 P14 B3\r', { type: 'ok' }],
  ['okay', { type: 'chatter' }],
  ['Resend: 12', { type: 'resend', lineNumber: 12 }],
  ['Resend:12', { type: 'resend', lineNumber: 12 }],
  ['echo:busy: processing', { type: 'busy' }],
  ['X:-1.00 Y:0.00 Z:0.00 E:0.00 Count X:0 Y:0 Z:0', { type: 'position' }],
  ['\ufffd\0start', { type: 'banner' }],
  ['echo:cold start', { type: 'chatter' }],
  ['Error:checksum mismatch, Last Line: 3', { type: 'chatter' }],
  ['Error:Printer halted. kill() called!', { type: 'halted' }],
  ['Error:Probing Failed', { type: 'error' }],
  ['echo:Unknown command: "M9"', { type: 'unknown-command', command: 'M9' }],
])('%j is understood', (line, reply) => expect(parseReply(line)).toMatchObject(reply));
