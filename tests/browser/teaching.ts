import { inspectWorld, openPhonePage } from '../../contracts/subjects/index.ts';
import { TOUCHED_Z_MM } from '../../lib/simulation/builds.ts';

/** What a person does to teach a new rig by phone, from the step Homing on. The bus is that of the rig's simulator. */
export async function teachInConsole(page, simulatorBus) {
  const press = (name) => page.getByRole('button', { name, exact: true }).click({ timeout: 120_000 });
  const note = (text) => page.locator('#step-note', { hasText: text }).waitFor({ timeout: 180_000 });
  await page.getByLabel('The bed is empty').check();
  await press('Home');
  await note('homed');
  await page.getByRole('link', { name: 'Next' }).click();

  const link = await page.locator('#phone-link').getAttribute('href');
  await simulatorBus.call(openPhonePage, { rig: 'sim' }, { link });
  await press('Bring the tip over the phone');
  await page.getByText('how wide is the gap').waitFor();
  for (let isMeasured = false; !isMeasured;) {
    const gapMm = (await simulatorBus.call(inspectWorld, { rig: 'sim' }, {})).head.zMm - TOUCHED_Z_MM;
    const replied = page.waitForResponse(/measure$/, { timeout: 300_000 });
    await press(gapMm >= 10 ? '10 mm or more' : gapMm >= 5 ? '5 mm or more' : 'Less, but there is a gap');
    const reply = await (await replied).json();
    if (reply.error) throw new Error(reply.error.message);
    ({ isMeasured } = reply);
  }
  await note('Measured');
  await page.getByRole('link', { name: 'Finish' }).click();
}
