import type { Server } from 'node:net';
import { installedGames, type Plugin, pluginOf, plugins } from '../../contracts/games/installed.ts';
import { ownerOfRig } from '../../contracts/lab/own-rigs.ts';
import type { Collision, Deal } from '../../contracts/lab/simulation.ts';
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
import { loadFacets } from '../../lib/games/facets.ts';
import { listen } from '../../lib/service/listen.ts';
import type { AnnouncedContext } from '../../lib/service/service.ts';
import { BUILDS } from '../../lib/simulation/builds.ts';
import { pointShownAt } from '../../lib/simulation/camera/mounting.ts';
import type { Simulation } from '../../lib/simulation/facet.ts';
import { Person } from '../../lib/simulation/person.ts';
import type { SimulatorSettings } from '../../lib/simulation/settings.ts';
import { webcam } from './camera/webcam.ts';
import { gcodeServer } from './machine/gcode-server.ts';
import { offerOwnRigs, runOwnRig } from './own-rigs.ts';
import { World } from './world.ts';

const loadSimulations = () => loadFacets<Simulation, Plugin>(plugins(), 'simulate');

export async function prepare({ rig }: SimulatorSettings) {
  const simulations = await loadSimulations();
  if (simulations.size === 0) throw new Failure('invalid-config', 'None of the games can be simulated.');
  for (const simulation of simulations.values()) simulation.prepare?.();
  return { rig };
}

export async function start(context: AnnouncedContext<SimulatorSettings>) {
  const { bus, log, settings, onShutdown, fail } = context;
  const address = { rig: settings.rig };
  const simulations = await loadSimulations();
  const faults = {
    lostStepRate: settings.simLostSteps,
    backlashMm: settings.simBacklashMm,
    cameraBumpDeg: 0,
    markerGlare: false,
    zSlipRate: settings.simZSlips,
  };
  const onCollision = (collision: Collision) => {
    log.error(`Collision: ${collision.what}.`, { ...address, ...collision });
    bus.publish(collided, address, collision);
  };
  const world = new World(faults, settings.simSpeed, onCollision, BUILDS[settings.simMachine]);
  for (const simulation of simulations.values()) {
    Object.assign(faults, simulation.defaults?.(settings).faults);
    await simulation.start?.({ bus, settings, onShutdown, fail, using: (use) => world.using(use) });
  }
  onShutdown(() => world.close());
  const deal = (asked: Deal) =>
    world.deal({
      seed: settings.simSeed,
      ...simulations.get(pluginOf(asked.game)!)?.defaults?.(settings).deal,
      ...asked,
    });
  await deal({ game: installedGames().find(({ plugin }) => simulations.has(plugin))!.name, seed: 1 });

  const camera = webcam(settings, () => world.moment());
  onShutdown(camera.close);
  async function offer(server: Server, port: number): Promise<number> {
    const listening = await listen(server, settings.simHost, port);
    onShutdown(listening.close);
    return listening.port;
  }
  const firmware = settings.simFirmware === 'none' ? undefined : gcodeServer(world.mechanics, settings.simFirmware);
  const ports = {
    camera: await offer(camera.server, settings.simCameraPort),
    gcode: firmware && (await offer(firmware, settings.simGcodePort)),
  };

  const person = new Person(bus, log, settings.rig, () =>
    world.dealt!.opponent === 'simulated' ? world.tabletop : undefined,
  );
  onShutdown(() => person.close());

  bus.serve(dealTable, address, async (asked) => {
    const dealt = await deal(asked);
    bus.publish(tableDealt, address, dealt);
    return dealt;
  });
  bus.serve(injectFaults, address, (changes) => world.inject(changes));
  bus.serve(touchByHand, address, async ({ pixel }) => {
    const atHeight = (zMm: number) => pointShownAt(settings, pixel, world.mechanics.tip(), zMm);
    // It begins in its turn, but the camera must be free to show a hand that takes its time.
    const { done } = await world.using((tabletop) => ({
      done: tabletop.touch?.({ at: atHeight(tabletop.surfaceMm), atHeight, job: person.job }),
    }));
    await done;
    return {};
  });
  bus.serve(sendHand, address, async (errand) => {
    await world.run(errand);
    return {};
  });
  bus.serve(askFittedTool, address, () => ({ forGame: world.dealt!.game }));
  bus.serve(inspectWorld, address, () => world.report());
  if (ownerOfRig(settings.rig)) runOwnRig(context, ports);
  else offerOwnRigs(context);
}
