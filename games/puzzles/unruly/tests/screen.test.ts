// Screens that the simulated phone cannot show. The broker, vision and the app's pictures are real; the camera is a list.
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { storeFrame } from '../../../../lib/storage/frames.ts';
import { appendToJournal } from '../../../../lib/storage/journal.ts';
import { openStorage } from '../../../../lib/storage/storage.ts';
import { Inbox } from '../../../../lib/table/inbox.ts';
import { Logbook } from '../../../../lib/table/logbook.ts';
import { Robot } from '../../../../lib/table/robot.ts';
import { start as startVision } from '../../../../services/vision/service.ts';
import { connectBus, privateBroker } from '../../../../tests/support/broker.ts';
import { lookUnlessComplete } from '../../play/play-puzzle.ts';
import { requireNoNewDialog, Screen } from '../../play/screen.ts';
import { EXAMPLES } from '../../bench/samples.ts';
import { Desktop } from '../../simulate/desktop.ts';
import { screenshot } from '../../simulate/puzzle-app.ts';
import { parseId } from '../rules.ts';

const HINTS = { game: 'unruly', id: EXAMPLES.unruly[0] };

let broker, bus, storage, canvas, endVision;
beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  storage = await openStorage(bus.nats);
  await startVision({ bus, storage, onShutdown: (end) => (endVision = end) });
  const desktop = await Desktop.start();
  canvas = await screenshot(desktop, HINTS.game, HINTS.id).finally(() => desktop.close());
});
afterAll(async () => {
  await endVision();
  await bus.close().then(broker.close);
});

/** A robot with no head, and a way to draw over what its camera shows. */
function onlooker(job) {
  const address = { rig: 'bench', job };
  const run = { bus, storage, address, log: { debug: () => undefined }, signal: new AbortController().signal };
  const journal = { job: { ...address, game: HINTS.game }, append: (event) => appendToJournal(bus, address, event) };
  let drawn = '';
  const capture = async () => {
    const input = Buffer.from(`<svg width="${canvas.width}" height="${canvas.height}">${drawn}</svg>`);
    const picture = sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).composite([{ input }]);
    return storeFrame(storage, await picture.png().toBuffer());
  };
  const robot = new Robot(run, new Logbook(storage, journal), new Inbox(), undefined, []);
  robot.eye.capture = capture;
  return { robot, draw: (svg) => (drawn = svg) };
}

test('a resumed job refuses a screen that has dimmed since it last tapped, however often it has seen that', async () => {
  const { robot, draw } = onlooker('dimmed');
  const resume = async () => requireNoNewDialog(robot, await lookUnlessComplete(robot, HINTS));
  await resume();
  await robot.record({ type: 'planned', purpose: 'probe', gestures: 1, travelMm: 0 });
  draw('<rect width="100%" height="100%" opacity="0.6"/>');
  await expect(resume()).rejects.toMatchObject({ code: 'occluded' });
  await expect(resume()).rejects.toMatchObject({ code: 'occluded' });
  draw('');
  await resume();
});

test('a glint on the last cell is not taken for the last touch and a dialog', async () => {
  const { robot, draw } = onlooker('glint');
  const view = await lookUnlessComplete(robot, HINTS);
  const [[left, top], [right]] = view.scene.corners;
  const pitch = (right - left) / view.scene.width;
  const column = parseId(HINTS.id).givens.indexOf('.');
  const screen = new Screen(robot, view, { inGrid: [column + 0.5, 0.5], taps: 1 });
  draw(`<radialGradient id="glint"><stop offset="0.4" stop-color="#fff"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
    <circle cx="${left + (column + 0.5) * pitch}" cy="${top + pitch / 2}" r="${1.5 * pitch}" fill="url(#glint)"/>`);
  const glinting = { ...view, frame: await robot.eye.capture() };
  expect(await screen.showsCompletion(glinting, 'unreadable')).toBe(true);
  await expect(lookUnlessComplete(robot, HINTS, screen)).rejects.toMatchObject({ code: 'unsure' });
});
