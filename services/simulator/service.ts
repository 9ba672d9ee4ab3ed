import type { Collision } from '../../contracts/lab/simulation.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import {
  askFittedTool,
  collided,
  dealTable,
  injectFaults,
  inspectWorld,
  sendHand,
  tableDealt,
  touchByHand,
} from '../../contracts/subjects/index.ts';
import { Person } from '../../games/gomoku/simulate/person.ts';
import { puzzleNames } from '../../games/puzzles/schemas/names.ts';
import { Desktop } from '../../games/puzzles/simulate/desktop.ts';
import { programOf } from '../../games/puzzles/simulate/puzzle-app.ts';
import { judgeTable } from '../../games/puzzles/subjects.ts';
import { listen } from '../../lib/service/listen.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import { BUILDS } from '../../lib/simulation/builds.ts';
import { pointShownAt } from '../../lib/simulation/camera/mounting.ts';
import type { SimulatorSettings } from '../../lib/simulation/settings.ts';
import { requireProgram } from '../../lib/system/programs.ts';
import { webcam } from './camera/webcam.ts';
import { gcodeServer } from './machine/gcode-server.ts';
import { World } from './world.ts';

export function prepare({ rig }: SimulatorSettings) {
  requireProgram('Xvfb');
  puzzleNames().forEach(programOf);
  return { rig };
}

export async function start({ bus, log, settings, onShutdown, fail }: ServiceContext<SimulatorSettings>) {
  const address = { rig: settings.rig };
  const desktop = await Desktop.start();
  onShutdown(() => desktop.close());
  desktop.server.on('exit', () => fail(new Failure('internal', "The phone's display server ended.")));

  const faults = {
    missedTapRate: settings.simMissedTaps,
    lostStepRate: settings.simLostSteps,
    backlashMm: settings.simBacklashMm,
    cameraBumpDeg: 0,
    markerGlare: false,
    failedPickRate: settings.simFailedPicks,
    dropRate: settings.simDrops,
    zSlipRate: settings.simZSlips,
  };
  const onCollision = (collision: Collision) => {
    log.error(`Collision: ${collision.what}.`, { ...address, ...collision });
    bus.publish(collided, address, collision);
  };
  const world = new World(desktop, faults, settings.simSpeed, onCollision, BUILDS[settings.simMachine]);
  onShutdown(() => world.close());
  await world.deal({ game: puzzleNames()[0], seed: 1 });

  const camera = webcam(settings, () => world.moment());
  onShutdown(camera.close);
  onShutdown((await listen(camera.server, settings.simHost, settings.simCameraPort)).close);
  if (settings.simFirmware !== 'none') {
    const firmware = gcodeServer(world.mechanics, settings.simFirmware);
    onShutdown((await listen(firmware, settings.simHost, settings.simGcodePort)).close);
  }

  const person = new Person(bus, log, settings, () => world.board());
  onShutdown(() => person.close());

  bus.serve(dealTable, address, async (deal) => {
    const dealt = await world.deal({ supply: settings.simSupply, ...deal });
    bus.publish(tableDealt, address, dealt);
    return dealt;
  });
  bus.serve(injectFaults, address, (changes) => Object.assign(world.faults, changes));
  bus.serve(touchByHand, address, async ({ pixel }) => {
    const pointAt = (zMm: number) => pointShownAt(settings, pixel, world.mechanics.tip(), zMm);
    const [at, pile] = [pointAt(world.surfaceMm), world.pile()];
    if (pile) pile.liftByHand(pointAt);
    else await (world.board() ? person.touch(at) : world.phone((phone) => phone.touch(at)));
    return {};
  });
  bus.serve(sendHand, address, async (errand) => {
    await (world.wave(errand) ?? person.run(errand));
    return {};
  });
  bus.serve(askFittedTool, address, () => ({ forGame: world.game! }));
  bus.serve(inspectWorld, address, () => world.report());
  bus.serve(judgeTable, address, async () => ({ solved: await world.phone((phone) => phone.isSolved()) }));
}
