// A motion that is answered before its end, so that the next can follow without a stop.
import { describe, test } from 'vitest';
import { drivenRig } from '../support/driven-rig.ts';
import { failureOf, virtualMachine } from '../support/machines.ts';

const HOME = ['xy', 'z'].map((axes) => ({ type: 'home', axes, bedIsEmpty: true }));
const GRBL_ORIGIN = { xMm: -220, yMm: -220, zMm: -250 };

/** At real speed, on a rig whose pace is known. */
async function underWay(context, name) {
  const machine = await virtualMachine(context, name);
  const driven = drivenRig(context, machine);
  const { rig, profile } = driven;
  if (name === 'grbl') profile.homing.originMm = GRBL_ORIGIN;
  await driven.until({ state: 'idle' });
  await driven.move(...HOME);
  machine.mechanics.speedUp = 1;
  await driven.move({ type: 'move', xMm: 120 });
  machine.sent.length = 0;
  const goOn = (xMm) => rig.move({ steps: [{ type: 'move', xMm }], goesOn: true }, async () => profile);
  context.expect(await goOn(90)).toMatchObject({ isMoving: true, pose: { xMm: 90 } });
  return { ...machine, ...driven, goOn };
}

describe.concurrent.for(['marlin', 'grbl'])('on %s', (name) => {
  test('the rig is moving until it has come to rest by itself, even if the next motion is refused', async (context) => {
    const { rig, goOn, until, mechanics, commands } = await underWay(context, name);
    context.expect(rig.status().state).toBe('moving');
    context.expect(commands().filter((line) => /M400|G4/.test(line))).toEqual([]);
    context.expect(await failureOf(goOn(500))).toMatchObject({ code: 'out-of-reach' });
    await until({ state: 'idle', pose: { xMm: 90 } });
    context.expect(mechanics.motorPosition().xMm).toBeCloseTo(90);
  });

  test('a stop halts what is left of it', async (context) => {
    const { rig, until, commands } = await underWay(context, name);
    rig.stop('a person asked');
    await until({ state: 'stopped' });
    context.expect(commands()).toContain(name === 'grbl' ? '!' : 'M410');
    await rig.settled();
    rig.reset();
    context.expect(rig.status()).toMatchObject({ state: 'idle', pose: undefined });
  });
});
