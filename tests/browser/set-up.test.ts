import { afterAll, expect, test } from 'vitest';
import { api, openConsole } from './page.ts';

const { page, press, shows, audit, tolerate } = await openConsole();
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
  await press('Calibrate');
  await shows('#step-note', /Point [23]\d of/);
  await shows('#step-note', /Calibrated, with a residual of 0\.[0-2]/);
  await shows('.camera', /Residual 0\.\d+ mm/);
  expect(await page.locator('.camera .residual').count()).toBeGreaterThan(20);
  expect(await page.getByRole('img', { name: 'Done' }).count()).toBe(7);
});
