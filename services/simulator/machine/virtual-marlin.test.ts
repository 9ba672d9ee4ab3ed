import { expect, test, vi } from 'vitest';
import { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { VirtualMarlin } from './virtual-marlin.ts';

function boot(speedUp = 1000) {
  const mechanics = new Mechanics(speedUp, () => {});
  const printed = [];
  const marlin = new VirtualMarlin(mechanics, (line) => printed.push(line));
  async function ask(line) {
    printed.length = 0;
    marlin.receive(`${line}\n`);
    await vi.waitFor(() => expect(printed.at(-1)).toBe('ok'), { interval: 2, timeout: 5000 });
    return printed.slice(0, -1);
  }
  return { marlin, mechanics, printed, ask };
}

test('it rejects a bad checksum, a missing one and a skipped line, and ignores a repeat', async () => {
  const { ask, marlin, printed } = boot();
  await ask('N0 M110 N0*125');
  expect(await ask('N1 G1 X900 F6000*0')).toEqual(['Error:checksum mismatch, Last Line: 0', 'Resend: 1']);
  expect(await ask('N1 M400')).toEqual(['Error:No Checksum with line number, Last Line: 0', 'Resend: 1']);
  expect(await ask('N2 M400*37')).toEqual(['Error:Line Number is not Last Line Number+1, Last Line: 0', 'Resend: 1']);
  expect(await ask('N1 G1 X100 F6000*0')).toEqual([]);
  marlin.receive('N1 G1 X100 F6000*0\n');
  await new Promise(setImmediate);
  expect(printed).toEqual(['ok']);
});

test('it boots believing that it is at zero, and clamps only once it is homed', async () => {
  const { ask, mechanics } = boot();
  const before = mechanics.motorPosition().xMm;
  for (const line of ['G1 X-10', 'M400']) await ask(line);
  expect(mechanics.motorPosition().xMm).toBe(before - 10);
  for (const line of ['G28 X', 'G1 X250', 'M400']) await ask(line);
  expect(mechanics.motorPosition().xMm).toBe(220);
});

test('ok means queued, and a quick stop releases the M400 that waits', async () => {
  const { ask, marlin, mechanics, printed } = boot(1);
  const before = mechanics.motorPosition().xMm;
  await ask('G1 X100 F60');
  expect(await ask('M114')).toEqual(['X:100.00 Y:0.00 Z:0.00 E:0.00 Count X:8000 Y:0 Z:0']);
  printed.length = 0;
  marlin.receive('M400\n');
  marlin.receive('M410\n');
  await vi.waitFor(() => expect(printed.filter((line) => line === 'ok')).toHaveLength(2), { timeout: 20_000 });
  expect(mechanics.motorPosition().xMm).toBeLessThan(before + 50);
});

test.for([
  [2, 100],
  [3, 0],
])('with %d moves in an empty queue, it waits %d ms before it starts', async ([moves, waitMs]) => {
  const { marlin, mechanics } = boot(10);
  const wait = vi.spyOn(mechanics, 'wait');
  const travel = vi.spyOn(mechanics, 'travel');
  marlin.receive(['G1 X1', 'G1 X2', 'G1 X3'].slice(0, moves).join('\n') + '\n');
  await vi.waitFor(() => expect(travel).toHaveBeenCalledTimes(moves));
  expect(wait.mock.calls.map(([ms, cutShort]) => (cutShort.aborted ? 0 : ms))).toEqual([waitMs]);
});

test('after M112 it says no more', async () => {
  const { marlin, printed } = boot();
  for (const line of ['M112', 'M999', 'M114']) marlin.receive(`${line}\n`);
  await new Promise(setImmediate);
  expect(printed.at(-1)).toBe('Error:Printer halted. kill() called!');
});
