import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Deal } from '../../../contracts/lab/simulation.ts';
import { distance } from '../../../contracts/messages/geometry.ts';
import { jobJournal } from '../../../contracts/subjects/index.ts';
import { locate } from '../../../lib/camera-model/locate.ts';
import { findMarkersIn } from '../../../lib/imaging/markers/find-markers.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { createLog } from '../../../lib/service/log.ts';
import { Person } from '../../../lib/simulation/person.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import shoot from '../../../services/simulator/camera/worker.ts';
import { World } from '../../../services/simulator/world.ts';
import { connectBus, eventually, privateBroker } from '../../../tests/support/broker.ts';
import { emptyPoints, printPoint } from '../rules/board.ts';
import { layOut } from '../rules/layout.ts';
import { gameOf } from '../rules/position.ts';
import { actInMatch, chooseMove } from '../subjects.ts';

async function dealt(deal) {
  const world = new World({ backlashMm: 0, lostStepRate: 0, cameraBumpDeg: 0 }, 1000, () => {});
  await world.deal(Deal.parse({ game: 'gomoku', seed: 1, ...deal }));
  return world;
}

describe.each(['still', 'moving'])('the profile of the %s bed', (simBed) => {
  const settings = SimulatorSettings.parse({ simBed });
  const { cameraModel, look, stones } = loadProfile({ profile: `simulator-${simBed}-bed` }).forGames.gomoku;

  test('holds the tray', () => {
    expect(stones.tray).toEqual(layOut({ size: 15, bedMm: [220, 220] }).tray);
  });

  test('looks from where all three markers show, and they tell where the machine is', async () => {
    const world = await dealt({});
    await world.mechanics.travel(look, 100, new AbortController().signal);
    const { output } = await shoot({ settings, moment: await world.moment(), frameNumber: 1 });
    const sighting = await findMarkersIn(output);
    expect(sighting.markers.map(({ colour }) => colour).sort()).toEqual(['blue', 'green', 'red']);
    const { carriage, displacementMm } = locate(cameraModel, sighting, look);
    expect(distance(carriage, [look.xMm, look.yMm])).toBeLessThan(0.1);
    expect(displacementMm).toBeLessThan(0.1);
  });
});

describe('the simulated opponent', () => {
  const rig = 'sim';
  let broker, bus, world, person;
  let presses = 0;
  const write = (event) => bus.publish(jobJournal, { rig, job: 'game', type: event.type }, event);
  const truth = () => world.report().gomoku;

  /** Resolves once the button has been pressed. */
  async function ask(need, fixes) {
    const before = presses;
    write({ type: 'asked', instruction: 'Please.', need, fixes });
    await eventually(() => expect(presses).toBe(before + 1));
  }

  beforeAll(async () => {
    broker = await privateBroker();
    await broker.start();
    bus = await connectBus(broker.url);
    bus.serve(chooseMove, {}, (request) => {
      const move = printPoint(emptyPoints(gameOf(request))[0]);
      return { move, score: 0, depth: 1, nodes: 1, line: [move], winIn: null, lossIn: null };
    });
    bus.serve(actInMatch, {}, () => {
      presses++;
      const time = new Date().toISOString();
      return {
        job: 'game',
        rig,
        game: 'gomoku',
        state: 'waiting',
        startedAt: time,
        updatedAt: time,
        gesturesMade: 0,
        gesturesLeft: 0,
      };
    });
    const gomoku = { size: 9, turnEnds: 'button' };
    world = await dealt({ gomoku, opponent: 'simulated', trayStones: 0 });
    person = new Person(
      bus,
      createLog('simulator', 'critical', () => {}),
      rig,
      () => world.tabletop,
    );
    write({ type: 'queued', game: 'gomoku', gomoku });
  });

  afterAll(async () => {
    person.close();
    await bus.close();
    await broker.close();
  });

  test("moves once, however often it is asked, and counts placing the robot's stone as help", async () => {
    await ask('move');
    await ask('move');
    expect(truth().rows.at(-1)).toBe('X........');
    expect(truth().helps).toBe(0);
    write({ type: 'moved', point: 'a1', by: 'person' });
    await ask('place-stone', [{ point: 'b1', content: 'white' }]);
    write({ type: 'moved', point: 'b1', by: 'robot' });
    await ask('move');
    expect(truth()).toMatchObject({ rows: { 8: 'XOX......' }, helps: 1 });
  });

  test('puts things right and refills, and those count as help', async () => {
    await ask('put-right', [
      { point: 'a1', content: 'white' },
      { point: 'b1', content: 'empty' },
    ]);
    await ask('refill');
    expect(truth()).toMatchObject({ rows: { 8: expect.stringMatching(/^O\./) }, inTray: 45, helps: 3 });
  });

  test('counts being asked to clear a view in which there is no hand', async () => {
    await eventually(() => expect(truth().hand.inView).toBe(false));
    write({ type: 'asked', instruction: 'Please.', need: 'clear-view' });
    await eventually(() => expect(truth().helps).toBe(4));
  });
});
