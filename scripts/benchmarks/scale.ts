// Many simulated rigs on one planner, two vision workers and two solvers, of which one each is killed.
import { readFileSync } from 'node:fs';
import { rounded } from '../../contracts/messages/geometry.ts';
import { inspectWorld, jobJournal } from '../../contracts/subjects/index.ts';
import { range } from '../../lib/geometry/statistics.ts';
import { smallGameAt } from './facet.ts';
import { LooseLab, type Member } from './labs/loose-lab.ts';
import { followJob, until } from './labs/waits.ts';
import { faultIn } from './verdicts.ts';

const WORKERS = ['vision', 'solver'] as const;
const FIRST_LOOK_MS = 300_000;

export async function benchScale({ rigs: count, firstSeed }: { rigs: number; firstSeed: number }) {
  const lab = await LooseLab.open();
  const { bus } = lab.operator;
  const rigs = range(count, 1).map((number) => `rig-${number}`);
  try {
    await Promise.all([lab.add('planner'), lab.addGateway()]);
    for (const name of [...WORKERS, ...WORKERS]) await lab.add(name, name === 'solver' ? ['--ponder-ms=0'] : []);
    for (const rig of rigs) await lab.addBridge(rig, await lab.addSimulator(rig, []));
    await lab.untilReady();
    const eyes = lab.members.filter(({ name }) => name === 'vision');
    const idleMs = eyes.map(cpuMsOf);

    const [haveLooked, running] = [new Set<string>(), new Set<string>()];
    let mostAtOnce = 0;
    bus.subscribe(jobJournal, {}, ({ type }, { rig = '' }) => {
      if (type.endsWith('seen')) haveLooked.add(rig);
      if (type === 'running') mostAtOnce = Math.max(mostAtOnce, running.add(rig).size);
      if (type === 'ended' || type === 'paused') running.delete(rig);
    });
    const began = performance.now();
    const started = [];
    for (const [at, rig] of rigs.entries()) {
      started.push(await lab.operator.play(rig, smallGameAt(at, firstSeed + at, 1)));
    }

    await until(FIRST_LOOK_MS, 'each job to look', () => [...running].every((rig) => haveLooked.has(rig)));
    const workedMs = eyes.map((member, at) => cpuMsOf(member) - idleMs[at]!);
    const runningAtKill = running.size;
    console.error(`Killing a vision worker and a solver, with ${runningAtKill} jobs running.`);
    await Promise.all(WORKERS.map((name) => lab.member(name).end(0)));

    const ended = await Promise.all(started.map((job) => followJob(bus, job)));
    const faults = (await Promise.all(ended.map((job) => faultIn(bus, job)))).filter(Boolean);
    const worlds = await Promise.all(rigs.map((rig) => bus.call(inspectWorld, { rig }, {})));
    const collisions = worlds.flatMap((world) => world.collisions).length;
    return {
      rigs: count,
      mostAtOnce,
      runningAtKill,
      finishedWithoutPause: count - faults.length,
      collisions,
      faults,
      visionShares: workedMs.map((ms) => rounded(ms / (workedMs[0]! + workedMs[1]!), 2)),
      seconds: Math.round((performance.now() - began) / 1000),
      passed: mostAtOnce === count && runningAtKill > 0 && faults.length + collisions === 0,
    };
  } finally {
    await lab.close();
  }
}

/** Linux counts it in hundredths of a second. */
export function cpuMsOf({ child }: Member): number {
  const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}
