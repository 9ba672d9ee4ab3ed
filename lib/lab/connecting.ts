import type { Connector } from '../../contracts/lab/connecting.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import {
  connectMachine,
  describeRig,
  forgetMachine,
  listMachines,
  surveyMachine,
  swapMachine,
} from '../../contracts/subjects/index.ts';
import { seal } from '../bus/sealing.ts';
import { sleep } from '../work/waiting.ts';
import type { Lab } from './lab.ts';

/** A Raspberry Pi takes some seconds to start a process, and Docker waits longer after each quick restart. */
const RESTART_MS = 60_000;
/** A machine that is switched off stays offline, which its rig's state then says. */
const CONNECTING_MS = 10_000;
const LOOK_MS = 200;

/** Connects through the bridge of `rig`. A swap resolves once the lab has the other rig. */
export function connectorOf(lab: Lab, rig: string): Connector {
  const { bus } = lab;
  const list = () => bus.call(listMachines, { rig }, {});
  const sealed = async (request: object) => ({ sealed: await seal(request, (await list()).sealingKey) });
  const bridges = async () => (await lab.health()).services.filter(({ service }) => service === 'hardware-bridge');

  async function swapping<T extends { rig: string }>(ask: () => Promise<T>): Promise<T> {
    const earlier = (await bridges()).map(({ instance }) => instance);
    const swapped = await ask();
    const address = { rig: swapped.rig };
    const answers = () => bus.call(describeRig, address, {}, { deadlineMs: 1000 }).then(Boolean, () => false);
    let readyBy: number | undefined;
    for (const end = performance.now() + RESTART_MS; performance.now() < end; await sleep(LOOK_MS)) {
      const bridge = (await bridges()).find((each) => each.rig === swapped.rig && !earlier.includes(each.instance));
      if (!bridge || !(await answers())) continue;
      readyBy ??= performance.now() + CONNECTING_MS;
      if (!bridge.problem || performance.now() > readyBy) return swapped;
    }
    throw new Failure('timeout', `The bridge has not come back as rig ${swapped.rig}; its log says why.`).withRemedy(
      'status',
    );
  }

  return {
    async list() {
      const { sealingKey: _, ...machines } = await list();
      return machines;
    },
    survey: async (whereabouts) => bus.call(surveyMachine, { rig }, await sealed(whereabouts)),
    connect: (machine) => swapping(async () => bus.call(connectMachine, { rig }, await sealed(machine))),
    async swap(name) {
      if (name !== rig) await swapping(() => bus.call(swapMachine, { rig }, { name }).then(() => ({ rig: name })));
    },
    forget: async (name) => void (await bus.call(forgetMachine, { rig }, { name })),
  };
}
