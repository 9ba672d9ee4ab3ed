import { expect, test } from 'vitest';
import { RollCall } from './roll-call.ts';

/** A lab whose members, named SERVICE:NUMBER or SERVICE:NUMBER:RIG, beat every two seconds. */
function labOf(...names) {
  const roll = new RollCall();
  const beating = new Set(['gateway:1', ...names]);
  let now = 0;
  function pass(seconds) {
    for (const end = now + 1000 * seconds; now < end; now += 1000) {
      if (now % 2000 > 0) continue;
      for (const instance of beating) {
        const [service, , rig] = instance.split(':');
        roll.hear({ service, instance, rig }, now);
        roll.faults(now);
      }
    }
    return roll.faults(now).map(({ message }) => message);
  }
  pass(4);
  return { roll, beating, pass };
}

test('a bridge that goes silent is a fault until its own rig has another', () => {
  const { beating, pass } = labOf('hardware-bridge:1:a', 'hardware-bridge:2:b');
  beating.delete('hardware-bridge:1:a');
  expect(pass(3)).toEqual([]);
  const lost = ['The bridge of rig a has crashed, frozen or lost the network.'];
  expect([pass(3), pass(3600)]).toEqual([lost, lost]);
  beating.add('hardware-bridge:3:a');
  expect(pass(2)).toEqual([]);
});

test('a crash is told of although the service is back at once', () => {
  const { beating, pass } = labOf('vision:1');
  beating.delete('vision:1');
  beating.add('vision:2');
  expect(pass(6)).toEqual(['The vision service crashed a moment ago, and another has taken its place.']);
  expect(pass(30)).toEqual([]);
});

test('a service that thaws is in order at once', () => {
  const { beating, pass } = labOf('solver:1');
  beating.delete('solver:1');
  expect(pass(10)).toHaveLength(1);
  beating.add('solver:1');
  expect(pass(2)).toEqual([]);
});

test('one that ends itself with an error is quoted', () => {
  const { roll, beating, pass } = labOf('planner:1');
  roll.fail('planner:1', 'Out of luck.');
  roll.signOff('planner:1');
  beating.delete('planner:1');
  expect(pass(0)).toEqual(['The planner service has crashed. It said: Out of luck.']);
});

test('one that is shut down is missed only if it was the last that the lab needs', () => {
  const { roll, beating, pass } = labOf('vision:1', 'vision:2', 'solver:1', 'simulator:1:a');
  for (const instance of ['vision:1', 'solver:1', 'simulator:1:a']) {
    beating.delete(instance);
    roll.signOff(instance);
  }
  expect(pass(8)).toEqual(['The solver service was shut down, and the lab has no other.']);
});

test('a broker that stalls is blamed alone, and acquits nobody who was gone before', () => {
  const { beating, pass } = labOf('vision:1', 'solver:1', 'planner:1');
  beating.delete('planner:1');
  const [gone] = pass(10);
  const all = [...beating];
  beating.clear();
  expect(pass(60)).toEqual([expect.stringContaining('NATS'), gone]);
  for (const instance of all) beating.add(instance);
  expect(pass(2)).toEqual([gone]);
});

test("a student's own rig is not missed for ever", () => {
  const { beating, pass } = labOf('simulator:1:sim-of-ada');
  beating.delete('simulator:1:sim-of-ada');
  expect([pass(8).length, pass(30).length]).toEqual([1, 0]);
});
