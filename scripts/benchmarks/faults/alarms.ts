// How soon an idle lab tells of each fault, and of its end.
import type { Fault } from '../../../contracts/lab/health.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { until } from '../labs/waits.ts';
import { startBreakableLab } from './breakable-lab.ts';

const MOST_S = 10;
/** The console asks for the lab's state this often, while nothing happens. */
const CONSOLE_S = 2.25;
const PATIENCE_MS = 90_000;

type Trial = [part: Fault['part'], breakIt: () => unknown, mendIt?: () => unknown];

export async function benchAlarms() {
  const lab = await startBreakableLab();
  const { camera, gantry, signal } = lab;
  const calibrateWith = (health: 'covered' | 'whole') => () => {
    camera.set(health);
    return lab.calibrate();
  };
  const trials: Record<string, Trial> = {
    calibrationFailed: ['calibration', calibrateWith('covered'), calibrateWith('whole')],
    cameraUnplugged: ['camera', () => camera.set('unplugged'), () => camera.set('whole')],
    cameraFrozen: ['camera', () => camera.set('frozen'), () => camera.set('whole')],
    gantryUnplugged: ['gantry', () => gantry.set('unplugged'), () => gantry.set('whole')],
    gantryFrozen: ['gantry', () => gantry.set('frozen'), () => gantry.set('whole')],
    serviceFrozen: ['service', () => signal('solver', 'SIGSTOP'), () => signal('solver', 'SIGCONT')],
    serviceKilled: ['service', () => signal('vision', 'SIGKILL')],
    bridgeKilled: ['bridge', () => signal('hardware-bridge', 'SIGKILL')],
  };
  const shownS: Record<string, number> = {};
  const clearedS: Record<string, number> = {};
  try {
    await lab.touchMarkers();
    for (const [name, [part, breakIt, mendIt]] of Object.entries(trials)) {
      const since = new Date().toISOString();
      async function secondsUntil(isShown: boolean): Promise<number> {
        const began = performance.now();
        await until(PATIENCE_MS, `${name} to ${isShown ? 'show' : 'clear'}`, async () =>
          Object.values(await lab.showing(part, since)).every((place) => place === isShown),
        );
        return rounded((performance.now() - began) / 1000, 1);
      }
      await breakIt();
      shownS[name] = await secondsUntil(true);
      await mendIt?.();
      clearedS[name] = await secondsUntil(false);
      console.error(`${name}: shown after ${shownS[name]} s, and cleared after ${clearedS[name]} s`);
    }
  } finally {
    await lab.close();
  }
  const slowestS = Math.max(...Object.values(shownS));
  return { slowestS, shownS, clearedS, passed: slowestS + CONSOLE_S <= MOST_S };
}
