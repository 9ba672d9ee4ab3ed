import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandsIn, parseReply } from './protocol.ts';

test.each([
  ['ok FIRMWARE_NAME:Klipper FIRMWARE_VERSION:v0.13.0', { type: 'ok' }],
  ['!! Must home axis first: 1.000', { type: 'error', text: 'Must home axis first: 1.000' }],
  ['// Unknown command:"M410"', { type: 'unknown-command' }],
  ['// Klipper state: Not ready', { type: 'state', state: 'Not ready' }],
  ['B:20.0 /0.0 T0:20.0 /0.0', undefined],
])('%j is understood', (line, reply) => expect(parseReply(line)).toEqual(reply));

test('no note is taken for an answer, and every error for one', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect([parseReply(`// ok ${text}`), parseReply(`!! ${text}`).type]).toEqual([undefined, 'error']);
    }),
  );
});

test('commands are read from the help text', () => {
  const lines = ['// Available extended commands:', '// PROBE     : Probe Z', '// PROBE_ACCURACY: Probe often', 'ok'];
  expect(commandsIn(lines)).toEqual(['PROBE', 'PROBE_ACCURACY']);
});
