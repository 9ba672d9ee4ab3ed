import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { amended, Measured, NOTHING_MEASURED } from './measured.ts';

test('a stored calibration of version 1 opens whole', () => {
  const stored = JSON.parse(readFileSync('tests/formats/measured-1.json', 'utf8'));
  expect(Measured.parse(stored)).toEqual(stored);
  expect(stored.cameraModel.projection).toHaveLength(11);
});

test('a taught touch height takes the hover, the look and the homing lift up with it', () => {
  const rig = {
    tool: { type: 'stylus', touchZMm: 7, hoverZMm: 11 },
    look: { zMm: 20 },
    homing: { z: 'switches', liftMm: 15 },
    travel: { zMm: [0, 100] },
  };
  const taught = (touchHeights) => amended(rig, { ...NOTHING_MEASURED, touchHeights });
  expect(taught({ stylus: { screen: 30 } })).toMatchObject({
    tool: { touchZMm: 30, hoverZMm: 34 },
    look: { zMm: 34 },
    homing: { liftMm: 34 },
  });
  expect(taught({ suction: { screen: 30 } })).toMatchObject(rig);
});
