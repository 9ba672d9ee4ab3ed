// What the whole of "tablehand up" holds while it has nothing to do: when it is new, and after games.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { rounded } from '../../contracts/messages/geometry.ts';
import { connectorOf } from '../../lib/lab/connecting.ts';
import type { Lab } from '../../lib/lab/lab.ts';
import { loadProfile } from '../../lib/machine/profile.ts';
import { openLab } from '../../lib/terminal/connect.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { rigsFolderIn, SavedRigs } from '../../services/hardware-bridge/connecting/saved-rigs.ts';
import { loadBenches, totalling } from './facet.ts';
import { CLI, freePorts, launch, withLab } from './labs/private-lab.ts';
import { followJob } from './labs/waits.ts';
import { endProcess } from '../../lib/system/programs.ts';

const MOST_MB = 350;
/** Spare threads and the simulated phone end after a quiet minute. */
const SETTLING_MS = 90_000;
const MACHINE = 'machine';

const proc = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

function familyOf(pid: number): number[] {
  const children = proc(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

function nameOf(pid: number): string {
  const words = proc(pid, 'cmdline').split('\0');
  return words[words.findIndex((word) => word.endsWith('main.js')) + 1]!.replace(/.*\//, '');
}

/**
 * Each process's own pages, and the pages of each program and library once. Pss would be lower whenever other
 * programs on this computer share those.
 */
function measure(pid: number) {
  const ownMb: Record<string, number> = {};
  const fileKb = new Map<string, number>();
  for (const member of familyOf(pid)) {
    let ownKb = 0;
    for (const mapping of proc(member, 'smaps').split(/^(?=[\da-f]+-[\da-f]+ )/m)) {
      const kb = (field: string) => Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(mapping)![1]);
      const [, , offset, , , file = ''] = mapping.slice(0, mapping.indexOf('\n')).split(/ +/);
      const part = `${basename(file)} ${offset}`;
      ownKb += kb('Anonymous') + kb('Swap');
      fileKb.set(part, Math.max(fileKb.get(part) ?? 0, kb('Rss') - kb('Anonymous')));
    }
    ownMb[nameOf(member)] = rounded((ownKb * 1024) / 1e6, 0);
  }
  const parts = { ...ownMb, code: rounded((totalling([...fileKb.values()])((kb) => kb) * 1024) / 1e6, 0) };
  return { mb: totalling(Object.values(parts))((mb) => mb), parts };
}

async function playEachKind(lab: Lab, rig: string, seed: number): Promise<void> {
  for (const bench of (await loadBenches()).values()) {
    const { game, state, outcome } = await followJob(lab.bus, await lab.play(rig, bench.smallGame(seed, true)));
    if (state !== 'ended' || outcome === 'failed') throw new Error(`${game} did not finish on ${rig}.`);
    console.error(`${game} on ${rig}: ${outcome}`);
  }
}

export function benchMemory({ firstSeed, speed }: { firstSeed: number; speed: number }) {
  return withLab([`--sim-speed=${speed}`], async (bus, { process: up, operatorUrl, dataDir }) => {
    const lab = await openLab(bus);
    async function idle(when: string) {
      await sleep(SETTLING_MS);
      const measured = measure(up.pid!);
      console.error(`${when}: ${JSON.stringify(measured)}`);
      return measured;
    }
    const fresh = await idle('New');

    // A second simulator, which is not counted, stands for a real machine.
    const [gcodePort, cameraPort] = await freePorts(2);
    const ports = [`--sim-gcode-port=${gcodePort}`, `--sim-camera-port=${cameraPort}`];
    const flags = [`--nats-url=${operatorUrl}`, `--rig=${MACHINE}`, `--sim-speed=${speed}`, ...ports];
    const { child: machine } = await launch(CLI, ['simulator', ...flags], 'Started.');
    try {
      const devices = {
        gantryAddress: `tcp://127.0.0.1:${gcodePort}`,
        cameraUrl: `http://127.0.0.1:${cameraPort}/snapshot.jpg`,
      };
      await new SavedRigs(rigsFolderIn(dataDir), 'sim').save(
        MACHINE,
        loadProfile({ profile: 'simulator-still-bed', ...devices }),
      );
      await connectorOf(lab, 'sim').swap(MACHINE);
      await playEachKind(lab, MACHINE, firstSeed);
      const onMachine = await idle('After games on a machine');

      await connectorOf(lab, MACHINE).swap('sim');
      await playEachKind(lab, 'sim', firstSeed);
      const onSimulator = await idle('After games on the simulator');
      return {
        newMb: fresh.mb,
        afterMachineMb: onMachine.mb,
        afterSimulatorMb: onSimulator.mb,
        parts: { new: fresh.parts, afterMachine: onMachine.parts, afterSimulator: onSimulator.parts },
        passed: Math.max(fresh.mb, onMachine.mb) <= MOST_MB,
      };
    } finally {
      await endProcess(machine);
    }
  });
}
