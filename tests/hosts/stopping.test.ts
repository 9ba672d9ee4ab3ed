// OctoPrint queues a stop behind the move that it should end, and closes the port on M112.
import { expect, test } from 'vitest';
import { sleep } from '../../lib/work/waiting.ts';
import { hostedPrinter } from '../support/hosts/rigs.ts';
import { failureOf, STOP } from '../support/machines.ts';
import {
  Creality,
  MarlinThatNeverConfirms,
  MarlinWithoutQuickStop,
  Prusa,
  PrusaMini,
  RenamedMarlin,
} from '../support/stock-firmwares.ts';

/** Leaves a move of minutes under way, with M400 waiting for it and a question such as OctoPrint's own behind that. */
async function crawling(context, Firmware, action = []) {
  const printer = await hostedPrinter(context, 'octoprint', { Firmware });
  const gantry = await printer.connect();
  await gantry.home('xy');
  await gantry.moveTo({ xMm: 10 }, 50);
  await gantry.settle();
  await gantry.perform(action);
  const moving = failureOf(gantry.moveTo({ xMm: 200 }, 0.1).then(gantry.settle));
  await sleep(500);
  await printer.server.send('M105');
  return { ...printer, gantry, moving };
}

test.for([
  ['Marlin 2.1', undefined, false],
  ["Creality's Marlin 1.1.6", Creality, false],
  ['a renamed Marlin', RenamedMarlin, false],
  ['a Prusa MINI', PrusaMini, false],
  ['a Prusa MK3', Prusa, true],
  ['a Marlin that ignores M410', MarlinWithoutQuickStop, true],
])('%s is at rest when the stop is confirmed', async ([, Firmware, isShutDown], context) => {
  const { gantry, moving, truth, received } = await crawling(context, Firmware);
  const halting = failureOf(gantry.halt(STOP));
  await gantry.stopConfirmed();
  const rest = truth.position();
  await Promise.all([halting, sleep(300)]);
  expect([await moving, truth.position()]).toEqual([STOP, rest]);
  expect(rest.xMm).toBeLessThan(30);
  expect(received().includes('M112')).toBe(isShutDown);
});

test('the pump is off before a stop that was not confirmed in time becomes M112', async (context) => {
  const { gantry, truth, received } = await crawling(context, MarlinThatNeverConfirms, 'M106 S255');
  expect(truth.pumps()).toBe(true);
  await failureOf(gantry.halt(STOP));
  const lines = received();
  expect(lines.slice(0, lines.indexOf('M112')).slice(lines.lastIndexOf('M106 S255'))).toContain('M107');
  expect(lines).toContain('M112');
});

test('a stop that OctoPrint does not pass on is not confirmed', async (context) => {
  const { gantry, server } = await crawling(context);
  server.freeze(context);
  void failureOf(gantry.halt(STOP));
  await expect(gantry.stopConfirmed()).rejects.toMatchObject({ code: 'not-stopped' });
});

test('a stop ends the moves of a tap, which were sent without waiting', async (context) => {
  const { connect, truth, received } = await hostedPrinter(context, 'octoprint');
  const gantry = await connect();
  for (const axes of ['xy', 'z']) await gantry.home(axes);
  await gantry.moveTo({ zMm: 5 }, 20);
  await gantry.settle();
  received();
  for (const zMm of [3, 3.1, 20]) await gantry.moveTo({ zMm }, 0.01);
  expect(received().filter((line) => line.startsWith('G1'))).toEqual([]);
  await gantry.halt(STOP);
  await sleep(300);
  expect(truth.position().zMm).toBeCloseTo(5, 0);
});
