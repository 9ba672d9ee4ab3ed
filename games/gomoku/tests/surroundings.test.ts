// What the planner learns from the simulator's pictures besides the board: loose stones, hands, and the cup's height.
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { Deal } from '../../../contracts/lab/simulation.ts';
import { distance } from '../../../contracts/messages/geometry.ts';
import { areaAround, endsOf, Perspective } from '../../../lib/camera-model/perspective.ts';
import { findMarkersIn } from '../../../lib/imaging/markers/find-markers.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { SKEW } from '../../../lib/simulation/mechanics.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import shoot from '../../../services/simulator/camera/worker.ts';
import { World } from '../../../services/simulator/world.ts';
import { compare } from '../../../services/vision/change/compare.ts';
import { qualityOf } from '../../../services/vision/picture-quality.ts';
import { combined, heightCues } from '../play/height.ts';
import { findStonesIn } from '../see/loose-stones.ts';

const RIM_Z_MM = 2.25;
let frameNumber = 0;

beforeAll(() => loadOpenCv());

describe.each([
  ['still', 'white'],
  ['moving', 'black'],
])('on the %s bed, with %s stones in the tray', (simBed, colour) => {
  const settings = SimulatorSettings.parse({ simBed });
  const { travel, forGames } = loadProfile({ profile: `simulator-${simBed}-bed` });
  const { cameraModel: model, look, stones } = forGames.gomoku;
  const overBoard = { xMm: 90, yMm: 100, zMm: 12 };
  const perspectiveFrom = ({ xMm, yMm }) => new Perspective(model, model, [xMm, yMm]);
  let world, parked;

  async function picture(head, { hand, ...changes } = {}) {
    const moment = await world.moment();
    const staged = {
      ...moment,
      hand,
      head: { ...head, xMm: head.xMm + SKEW * head.yMm },
      table: { ...moment.table, ...changes },
    };
    return Buffer.from((await shoot({ settings, moment: staged, frameNumber: frameNumber++ })).output);
  }

  function changeFrom(clear, now, head, harmless = []) {
    const [then, frame] = [clear, now].map((bytes) => ({ id: `frame-${frameNumber++}`, bytes }));
    const bed = (pose) => perspectiveFrom(pose).cornersOf(areaAround(endsOf(travel), 6), 0);
    const table = simBed === 'moving' ? { then: bed(look), now: bed(head) } : undefined;
    const watch = { frame: then, pxPerMm: perspectiveFrom(look).pxPerMm, table, harmless };
    return compare({ frame, previous: then, clear: watch }, async ({ bytes }) => bytes);
  }

  beforeAll(async () => {
    world = new World({ backlashMm: 0, lostStepRate: 0, cameraBumpDeg: 0 }, 1000, () => {});
    await world.deal(Deal.parse({ game: 'gomoku', seed: 2, id: 'e5 d4', trayStones: 25, gomoku: { size: 9, colour } }));
    parked = await picture(look);
  });

  test('a picture of a board is in focus until it is blurred', async () => {
    expect((await qualityOf(parked)).edgeWidthPx).toBeLessThan(3);
    expect((await qualityOf(await sharp(parked).blur(2).toBuffer())).edgeWidthPx).toBeGreaterThan(4.5);
  });

  test('every stone of a crowded board is found, however it leans', async () => {
    const crowded = new World({ backlashMm: 0, lostStepRate: 0, cameraBumpDeg: 0 }, 1000, () => {});
    const id = [5, 6, 7, 8]
      .flatMap((row) => [...(row % 2 ? 'dfeghjik' : 'fdgejhki')].map((column) => column + row))
      .join(' ');
    await crowded.deal(Deal.parse({ game: 'gomoku', seed: 3, id, gomoku: { size: 15, colour } }));
    const view = perspectiveFrom(look);
    const truth = crowded.report().gomoku.stones.filter(({ point }) => point);
    const { stones: found } = await findStonesIn(await picture(look, (await crowded.moment()).table), {
      area: view.cornersOf({ xMm: [29, 191], yMm: [5, 167] }, RIM_Z_MM),
      areaMm: [162, 162],
      diameterMm: [6.3, 11],
      expected: truth.map(({ at, offsetMm }) => view.pixelOf([at[0] - offsetMm[0], at[1] - offsetMm[1]], RIM_Z_MM)),
    });
    const isFound = ({ at: [x, y] }) =>
      found.some(({ at }) => distance(view.pointAt(at, RIM_Z_MM), [x - SKEW * y, y]) < 0.4);
    expect(truth).toHaveLength(32);
    expect(truth.filter((stone) => !isFound(stone))).toEqual([]);
  });

  test("the tray's stones are found where they lie, and a spot is told to be taken, bare or hidden", async () => {
    const view = perspectiveFrom(look);
    const search = (spot) =>
      findStonesIn(parked, {
        area: view.cornersOf(stones.tray, RIM_Z_MM),
        areaMm: [190, 42],
        diameterMm: [8, 15],
        spot,
      });
    const truth = world.report().gomoku.stones.map(({ at: [x, y] }) => [x - SKEW * y, y]);
    const nearestMm = (point) => Math.min(...truth.map((at) => distance(at, point)));

    const found = (await search()).stones;
    expect(found.length).toBeGreaterThan(16);
    expect(new Set(found.map((stone) => stone.colour))).toEqual(new Set([colour]));
    const errorsMm = found.map(({ at }) => nearestMm(view.pointAt(at, RIM_Z_MM)));
    // The head half covers one or two.
    expect(errorsMm.filter((mm) => mm > 0.4).length).toBeLessThanOrEqual(2);
    expect(Math.max(...errorsMm)).toBeLessThan(1);

    const gaps = Array.from({ length: 60 }, (_, x) => [175, 185, 195].map((y) => [25 + x, y])).flat();
    const bare = gaps.find((point) => nearestMm(point) > 10);
    const marker = (await findMarkersIn(parked)).markers.find((each) => each.colour === 'red').at;
    const states = [found[0].at, view.pixelOf(bare, 0), marker].map(async (spot) => (await search(spot)).spot);
    expect(await Promise.all(states)).toEqual(['stone', 'bare', 'hidden']);
  });

  test.runIf(simBed === 'still').each(['white', 'black'])(
    'a %s stone is seen on the cup, and not when it is bare',
    async (held) => {
      const { xMm, yMm } = { ...overBoard, yMm: 130 };
      const view = perspectiveFrom({ xMm, yMm });
      const stone = { colour: held, at: [xMm + SKEW * yMm, yMm], zMm: 7.5 };
      const search = {
        area: view.cornersOf(areaAround([[xMm, yMm]], 14), 10),
        areaMm: [28, 28],
        diameterMm: [8, 15],
        spot: view.pixelOf([xMm, yMm], 10),
        covered: { colour: held, diameterMm: 12 },
      };
      const stateWith = async (lying) =>
        (await findStonesIn(await picture({ xMm, yMm, zMm: 12 }, { stones: lying }), search)).spot;
      expect(await stateWith([stone])).toBe('stone');
      expect(await stateWith([])).not.toBe('stone');
    },
  );

  test('noise, a change of exposure and a machine that has moved are no hand', async () => {
    const dimmed = await sharp(await picture(look))
      .linear(0.75)
      .toBuffer();
    expect(await changeFrom(parked, dimmed, look)).toEqual({ isStill: true, hand: undefined });
    expect(await changeFrom(parked, await picture(overBoard), overBoard)).toMatchObject({
      isStill: false,
      hand: undefined,
    });
  });

  test.each([0, 0.5, 0.99])(
    'a hand of tone %s is seen beside the moving head, but not once it has left',
    async (tone) => {
      const hand = { fingertips: [130, 70], angle: Math.PI * (0.5 + tone / 2), tone };
      const withHand = await picture(overBoard, { hand });
      const seen = (await changeFrom(parked, withHand, overBoard)).hand;
      expect(seen).toBeDefined();
      expect((await changeFrom(parked, withHand, overBoard, [seen.colour])).hand?.colour).not.toEqual(seen.colour);
      expect((await changeFrom(await picture(look, { hand }), parked, look)).hand).toBeUndefined();
    },
  );

  test.each([
    ['over the tray', { xMm: 60, yMm: 185 }],
    ['straight below the camera', { xMm: 101, yMm: 66 }],
  ])('a slip of Z is measured %s', async (_, { xMm, yMm }) => {
    const sighting = await findMarkersIn(await picture({ xMm, yMm, zMm: 8 }));
    const { byPlace, bySize } = heightCues(model, sighting, { carriage: [xMm, yMm], zMm: 12, doubtMm: 0.1 });
    expect(Math.abs(combined([byPlace, bySize]).slipMm + 4)).toBeLessThan(0.8);
  });
});
