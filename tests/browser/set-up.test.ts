import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectBus } from '../support/broker.ts';
import { api, lab, openConsole } from './page.ts';
import { teachInConsole } from './teaching.ts';

const { page, press, shows, record, audit, tolerate } = await openConsole();
const next = () => page.getByRole('link', { name: 'Next' }).click();
const position = async () => (await (await api('rigs/sim/set-up')).json()).status.position;
const isAtRest = () => page.locator('.pendant [aria-disabled=false]').first().waitFor();

afterAll(() => api('rigs/sim/teach', { what: 'nothing' }));

test('the wizard checks the camera and the connection, homes, and jogs within the travel', async () => {
  await api('rigs/sim/jobs', { game: 'unruly', preset: '6x6dn', seed: 1 });
  await api('rigs/sim/pause', {});
  await api('rigs/sim/home', {});
  await api('rigs/sim/jog', { to: { xMm: 110, yMm: 150 } });
  await page.goto('/#set-up');
  await shows('#step-note', '960 × 720');
  await shows('.checklist', /Red.*In view.*Blue.*In view.*Green.*In view/s);
  await audit('camera');
  await next();
  await shows('#step-note', 'Connected to Marlin');
  await next();
  await press('Home');
  await shows('#position', 'X 5.00');
  await shows('#step-note', 'homed');
  await next();
  await shows('.card', 'TABLEHAND_HOST=0.0.0.0');
  await audit('phone');
  await next();

  const { xMm, yMm } = await position();
  await isAtRest();
  await press('X+');
  await shows('#position', `X ${(xMm + 10).toFixed(2)}`);
  await isAtRest();
  await page.keyboard.press('ArrowUp');
  await shows('#position', `Y ${(yMm + 10).toFixed(2)}`);
  tolerate(/409.*jog/);
  await page.getByLabel('50').check();
  await isAtRest();
  await press('X−');
  await shows('#alert', /outside the travel/);
});

test('it learns the touch height and the markers, calibrates, and draws the residual', async () => {
  await api('rigs/sim/jog', { to: { zMm: 10.5 } });
  await next();
  await shows('#position', 'Z 10.50');
  await isAtRest();
  await press('Z−');
  await shows('#position', 'Z 9.50');
  await press('It touches here');
  await shows('#step-note', 'Z 9.5 mm');
  await next();

  await press('Let the simulator touch both');
  await shows('#step-note', 'Both markers');
  await next();
  const hasShown = await record('#step-note');
  await press('Calibrate');
  await hasShown(/Point [23]\d of/);
  await shows('#step-note', /Calibrated, with a residual of 0\.[0-2]/);
  await shows('.camera', /Residual 0\.\d+ mm/);
  expect(await page.locator('.camera .residual').count()).toBeGreaterThan(20);
  expect(await page.getByRole('img', { name: 'Done' }).count()).toBe(7);
});

test('a click in the picture sends the head there, and a play area can be marked, cleared and brought back', async () => {
  await page.goto('/#set-up/jogging');
  const picture = page.locator('.camera .layer.tappable');
  for (const [share, button] of [
    [0.35, 'Mark a corner'],
    [0.65, 'Mark the opposite corner'],
  ]) {
    const before = await page.locator('#position').innerText();
    const { width, height } = await picture.boundingBox();
    await picture.click({ position: { x: share * width, y: share * height } });
    await expect.poll(() => page.locator('#position').innerText(), { timeout: 60_000 }).not.toBe(before);
    await press(button);
  }
  await shows('#step-note', /X [56]\d\S* to 1[56]\d/);
  await audit('area');
  await press('Clear the play area');
  await shows('#step-note', 'X 0 to 220');
  await press('Undo clearing the play area');
  await shows('#step-note', /X [56]\d/);
  await api('rigs/sim/teach', { what: 'nothing' });
});

test("the phone's page tells where it was touched, and an old link says that it is old", async () => {
  await page.goto('/#set-up/phone');
  const link = await page.locator('#phone-link').getAttribute('href');
  const phone = await page
    .context()
    .browser()
    .newPage({ hasTouch: true, viewport: { width: 390, height: 660 } });
  onTestFinished(() => phone.close());
  await phone.goto(link);
  await press('Bring the tip over the phone');
  await page.getByText('how wide is the gap').waitFor();
  await audit('gap');
  // A finger, near the edge, as soon as the stylus is on its way down.
  const answered = () => phone.waitForRequest((request) => !!request.postDataJSON()?.answer);
  await Promise.all([answered(), press('5 mm or more')]);
  tolerate(/409.*measure/);
  const [report] = await Promise.all([
    phone.waitForRequest((request) => request.postDataJSON()?.answer?.latest?.heldMs >= 0),
    phone.touchscreen.tap(20, 300),
  ]);
  expect(report.postDataJSON().answer).toMatchObject({ size: [390, 660], touches: 1, latest: { at: [20, 300] } });
  await shows('#alert', 'near the edge of the page');

  await phone.goto(link.replace(/#.*/, '#old'));
  await phone.getByText('This link has expired').waitFor();
});

test('the simulated phone measures for the rig, with no jogging', async () => {
  const bus = await connectBus(lab.operatorUrl);
  onTestFinished(() => bus.close());
  await page.locator('#phone-link').waitFor();
  await page.goto('/#set-up/homing');
  await teachInConsole(page, bus);
  await page.goto('/#set-up/phone');
  await shows('.facts', /Z (6\.9|7)\S* mm.*A tap lasts\s+\d+ ms/s);
});
