// Calibration against a made-up rig whose lens follows another law than the model's, and whose axes are not square.
import { describe, expect, test } from 'vitest';
import { distance, radians, rotate } from '../../contracts/messages/geometry.ts';
import { seededRandom } from '../geometry/random.ts';
import { Odometer } from '../head/odometer.ts';
import { loadMachineProfile } from '../machine/profile.ts';
import { fitCameraModel } from './fit.ts';
import { gridItinerary, middleOf, towardsMiddle } from './itinerary.ts';
import { locate, refuseIfMoved } from './locate.ts';
import { tablePoint } from './projection.ts';

const picture = { widthPx: 1280, heightPx: 720 };
const HEAD_MARKER = [14, -21, 38];
const BED = { blue: [25, 30, 0], green: [195, 26, 0] };

function madeUpRig({
  seed = 1,
  movingBed = false,
  turn = 3,
  mirror = 1,
  lost = 0,
  backlash = 0.4,
  profile = 'simulator-still-bed',
  decoys = [],
}) {
  const random = seededRandom(seed);
  const geometry = loadMachineProfile({ profile });
  const odometer = new Odometer();
  const rig = {
    geometry,
    bump: 0,
    pose: { xMm: 5, yMm: 5, zMm: geometry.homing.liftMm },
    rotor: [5, 5],
    carriage: [5, 5],
  };

  rig.pixelOf = ([x, y, z]) => {
    const slid = movingBed ? y - rig.carriage[1] + 190 : y;
    const [across, along] = rotate([mirror * (1.01 * (x - 110) + 0.01 * slid), slid - 110], radians(turn + rig.bump));
    const [down, depth] = rotate([-along, 420 - z], radians(14));
    const [u, v] = [across / depth, (down + 100) / depth];
    const bend = 1 - 0.22 * (u * u + v * v) + 0.05 * (u * u + v * v) ** 2;
    return [652 + 1000 * u * bend, 351 + 1000 * v * bend];
  };
  rig.moveTo = (pose) => {
    const move = [pose.xMm - rig.pose.xMm, pose.yMm - rig.pose.yMm];
    odometer.add(move);
    rig.rotor = rig.rotor.map((mm, axis) => mm + move[axis] * (1 - random.between(0, 2 * lost)));
    rig.carriage = rig.carriage.map((mm, axis) =>
      Math.min(Math.max(mm, rig.rotor[axis] - backlash / 2), rig.rotor[axis] + backlash / 2),
    );
    rig.pose = pose;
    return rig.stop();
  };
  rig.stop = () => {
    const red = [...rig.carriage, rig.pose.zMm].map((mm, axis) => mm + HEAD_MARKER[axis]);
    const markers = Object.entries({ red, ...BED })
      .map(([colour, point]) => ({
        colour,
        radiusPx: 15,
        at: rig.pixelOf(point).map((px) => px + random.between(-0.12, 0.12)),
      }))
      .filter(({ at: [x, y] }) => x > 20 && x < 1260 && y > 20 && y < 700);
    return { picture, markers: [...decoys, ...markers], pose: rig.pose, moves: odometer.moves };
  };
  const touch = ([x, y]) => {
    for (let jog = 0; jog < 30; jog++) {
      rig.moveTo({ ...rig.pose, xMm: rig.pose.xMm + x - rig.carriage[0], yMm: rig.pose.yMm + y - rig.carriage[1] });
    }
    const away = towardsMiddle(geometry, [x, y], [10, 25, 45]);
    return { zMm: 0, stops: [rig.stop(), ...away.map(([xMm, yMm]) => rig.moveTo({ ...rig.pose, xMm, yMm }))] };
  };
  rig.calibrate = (reference = { touches: { blue: touch(BED.blue), green: touch(BED.green) } }) => {
    Object.assign(rig, { pose: { ...rig.pose, xMm: 5, yMm: 5 }, rotor: [5, 5], carriage: [5, 5] });
    odometer.restart();
    const grid = [rig.stop(), ...gridItinerary(geometry).map(rig.moveTo)];
    return fitCameraModel(grid, reference, [false, movingBed]);
  };
  /** How far the camera's account of the tip is from its account of the point that the tip is really over. */
  rig.worstError = (model, surfaceMm = 8) => {
    const errors = [60, 110, 170].flatMap((xMm) =>
      [60, 110, 170].map((yMm) => {
        const { carriage } = locate(model, rig.moveTo({ xMm, yMm, zMm: geometry.tool.hoverZMm }), rig.pose);
        const target = tablePoint(model, rig.pixelOf([...rig.carriage, surfaceMm]), picture, surfaceMm, carriage);
        return distance(carriage, target);
      }),
    );
    return Math.max(...errors);
  };
  rig.touch = touch;
  return rig;
}

describe.each([false, true])('with a moving bed: %s', (movingBed) => {
  test.each([
    ['upright', {}],
    ['on its side, over an axis that runs backwards', { turn: 95, mirror: -1 }],
  ])('an accurate machine under a camera that is %s', async (_name, mounting) => {
    const rig = madeUpRig({ movingBed, ...mounting });
    const model = await rig.calibrate();
    const middle = model.residuals[0];
    expect(distance(middle.at, rig.pixelOf([...middleOf(rig.geometry), 0]))).toBeLessThan(3);
    expect(Math.max(...model.residuals.map(({ mm }) => mm))).toBeLessThan(0.4);
    expect(rig.worstError(model)).toBeLessThan(0.2);
    expect(model).toMatchObject({ slip: 0, backlashMm: [expect.closeTo(0.4, 1), expect.closeTo(0.4, 1)] });
    expect(model.residualMm).toBeLessThan(0.1);
    expect(distance(model.headMarkerMm, HEAD_MARKER)).toBeLessThan(1);
  });

  test('lost steps are measured, and do not spoil the rest', async () => {
    const rig = madeUpRig({ movingBed, lost: 0.01 });
    const model = await rig.calibrate();
    expect(rig.worstError(model)).toBeLessThan(0.35);
    expect(model.slip).toBeGreaterThan(0.003);
    expect(model.slip).toBeLessThan(0.01);
  });

  test('a machine that was pushed far aside is not taken for a decoy', async () => {
    const rig = madeUpRig({ movingBed });
    const model = await rig.calibrate();
    const seen = rig.moveTo({ xMm: 90, yMm: 150, zMm: 15 });
    for (const believed of [{ xMm: 50 }, { yMm: 190 }]) {
      expect(() => refuseIfMoved(locate(model, seen, { ...rig.pose, ...believed }))).toThrow(
        expect.objectContaining({ remedy: [{ action: 'home' }] }),
      );
    }
  });

  test('a bump is noticed, and calibrating again needs no new touches', async () => {
    const rig = madeUpRig({ movingBed });
    const earlier = await rig.calibrate();
    const check = (model) => () => refuseIfMoved(locate(model, rig.moveTo({ xMm: 90, yMm: 150, zMm: 15 }), rig.pose));
    expect(check(earlier)).not.toThrow();
    for (const bump of [0.6, 40, 4]) {
      rig.bump = bump;
      expect(check(earlier)).toThrow('has moved');
    }
    const model = await rig.calibrate({ earlier });
    expect(check(model)).not.toThrow();
    expect(rig.worstError(model)).toBeLessThan(0.2);
  });
});

test('a servo for Z calibrates at the height of the bed markers', async () => {
  const rig = madeUpRig({ profile: 'grbl-plotter' });
  expect(rig.worstError(await rig.calibrate(), 0)).toBeLessThan(0.2);
});

test('a red thing on the desk is not taken for the head', async () => {
  const rig = madeUpRig({ decoys: [{ colour: 'red', at: [90, 300] }] });
  expect(rig.worstError(await rig.calibrate())).toBeLessThan(0.2);
});

test('a touch that missed its marker, and a bed that moves unannounced, are refused', async () => {
  const rig = madeUpRig({});
  const touches = { blue: rig.touch([25, 34]), green: rig.touch(BED.green) };
  await expect(rig.calibrate({ touches })).rejects.toThrow('not where the tip touched them');

  const moving = madeUpRig({ movingBed: true });
  const reference = { touches: { blue: moving.touch(BED.blue), green: moving.touch(BED.green) } };
  const grid = gridItinerary(moving.geometry).map(moving.moveTo);
  await expect(fitCameraModel(grid, reference, [false, false])).rejects.toMatchObject({ code: 'not-calibrated' });
});

test.each([
  ['each marker for the other', { blue: BED.green, green: BED.blue }, 'green marker when the blue one'],
  ['a place far from its marker', { blue: [60, 170], green: BED.green }, 'not where the tip touched them'],
])('a person who touched %s is told so, and not to check the belts', async (_name, places, advice) => {
  const rig = madeUpRig({ movingBed: true });
  const touches = { blue: rig.touch(places.blue), green: rig.touch(places.green) };
  await expect(rig.calibrate({ touches })).rejects.toThrow(advice);
});
