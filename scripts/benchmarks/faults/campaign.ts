// Faults at random moments of simulated games. The seed fixes the games, the faults, their order and their delays.
import { isActive } from '../../../contracts/jobs/job.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { motionEnded } from '../../../contracts/subjects/index.ts';
import { seededRandom, shuffled } from '../../../lib/geometry/random.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { benchOf } from '../facet.ts';
import { calibrate } from '../labs/calibrate.ts';
import { LooseLab } from '../labs/loose-lab.ts';
import { Attendant, RIG } from './attendant.ts';
import { Cable } from './cable.ts';
import { FAULTS, reviveTheDead, type Stage, STOP_AND_KILL } from './faults.ts';
import { STOP_TURNS, type StopTime, withStop } from './stops.ts';

/** The others wait until the rig has homed and is at work again. */
const HASTY_SHARE = 0.25;
const DELAY_MS = 5000;

interface Options {
  faults: number;
  firstSeed: number;
  games: string[];
  only?: string[];
  stop?: StopTime;
  speed: number;
}

/** Shared by the labs. */
interface Budget {
  left: number;
  dealt: Record<string, number>;
}

export async function benchFaults(options: Options) {
  const began = performance.now();
  const budget: Budget = { left: options.faults, dealt: {} };
  const labs = await Promise.all(options.games.map((kind, index) => tormentLab(kind, index, options, budget)));
  const sum = (counts: Record<string, number>[]) => {
    const total: Record<string, number> = {};
    for (const [name, count] of counts.flatMap((each) => Object.entries(each)))
      total[name] = (total[name] ?? 0) + count;
    return total;
  };
  const violations = labs.flatMap((lab) => [...lab.violations]);
  const injected = labs.flatMap((lab) => lab.injected);
  const withStops = labs.flatMap((lab) => lab.withStops);
  return {
    faults: injected.length,
    stops: withStops.length,
    kindsWithStop: new Set(withStops).size,
    violations: violations.length,
    speed: options.speed,
    ...sum(labs.map(({ tally }) => tally)),
    faultsByGame: sum(labs.map((lab) => ({ [lab.kind]: lab.injected.length }))),
    finishedByGame: sum(labs.map(({ kind, tally }) => ({ [kind]: tally.finished }))),
    byFault: sum(injected.toSorted().map((name) => ({ [name]: 1 }))),
    pauses: sum(labs.map(({ pauses }) => pauses)),
    violated: violations,
    minutes: rounded((performance.now() - began) / 60_000, 1),
    passed: injected.length === options.faults && violations.length === 0,
  };
}

async function tormentLab(kind: string, index: number, options: Options, budget: Budget) {
  const { only, speed } = options;
  let seed = options.firstSeed + 1001 * index;
  const random = seededRandom(seed);
  const tell = (news: string) => console.error(`${new Date().toISOString().slice(11, 21)} ${kind} ${index}: ${news}`);
  const violations = new Set<string>();
  function complain(violation: string): void {
    if (!violations.has(violation)) tell(`VIOLATION: ${violation}`);
    violations.add(violation);
  }

  const lab = await LooseLab.open();
  lab.onLog = ({ level, service, message }) => {
    if (level === 'error' || level === 'critical') tell(`The ${service} logs: ${message}`);
  };
  const cable = new Cable(seededRandom(~seed), complain);
  const injected: string[] = [];
  const withStops: string[] = [];
  let isOver = false;
  const nextGame = () => (isOver ? undefined : benchOf(kind).smallGame(seed++, !!only));
  const attendant = new Attendant(lab.operator, nextGame, complain, tell);
  let lastFault = '';
  const stage = {
    lab,
    cable,
    attendant,
    random,
    complain: (violation: string) => complain(`${lastFault}: ${violation}`),
  };
  let unplug: (() => Promise<void>) | undefined;
  try {
    const bed = index % 2 === 0 ? 'still' : 'moving';
    const devices = await lab.addSimulator(RIG.rig, [`--sim-speed=${speed}`, `--sim-bed=${bed}`]);
    const { port, close } = await cable.plugInto(devices.gcodePort);
    unplug = close;
    await Promise.all([
      lab.addBridge(RIG.rig, { ...devices, gcodePort: port }, [`--profile=simulator-${bed}-bed`]),
      lab.add('vision'),
      lab.add('solver', ['--ponder-ms=0']),
      lab.add('planner'),
      lab.addGateway(),
    ]);

    await lab.untilReady();
    await attendant.expectModel(await calibrate(lab.operator.bus, RIG.rig, seed));
    const calibrationMoves = cable.checkedMoves;

    const attending = attendant.attend().finally(() => (isOver = true));
    for (let round: string[] = []; budget.left > 0 && !isOver;) {
      budget.left--;
      if (round.length === 0)
        round = only
          ? rotated(only, (index * only.length) / options.games.length)
          : shuffled(Object.keys(FAULTS), random);
      const name = round.shift()!;
      await untilRandomMoment(stage, speed, () => isOver);
      if (isOver) break;
      const stop = stopFor(name, options, budget);
      lastFault = stop === 'never' ? name : `${name}, with a stop ${stop} it`;
      tell(`${lastFault}, in ${attendant.job?.job}`);
      injected.push(name);
      if (stop !== 'never') withStops.push(name);
      await withStop(FAULTS[name]!, stop)(stage);
      await reviveTheDead(stage);
      attendant.noteEvent();
    }
    isOver = true;
    await attending;
    await reviveTheDead(stage);
    await lab.untilReady();
    if (injected.length > 0 && cable.checkedMoves === calibrationMoves) complain('The cable has checked no move.');
  } finally {
    await lab.close();
    await unplug?.();
  }
  const { checkedMoves, damagedChunks } = cable;
  return {
    kind,
    injected,
    withStops,
    violations,
    pauses: attendant.pauses,
    tally: { ...attendant.tally, checkedMoves, damagedChunks },
  };
}

function stopFor(name: string, { stop }: Options, { dealt }: Budget): StopTime {
  const turn = (dealt[name] = (dealt[name] ?? -1) + 1);
  return name.startsWith(STOP_AND_KILL) ? 'before' : (stop ?? STOP_TURNS[turn % STOP_TURNS.length]!);
}

async function untilRandomMoment(
  { lab, attendant, random }: Stage,
  speed: number,
  isOver: () => boolean,
): Promise<void> {
  let isAtWork = random.next() < HASTY_SHARE;
  const unsubscribe = lab.operator.bus.subscribe(motionEnded, RIG, ({ purpose, error }) => {
    isAtWork ||= !error && !/home|lift the/.test(purpose);
  });
  while (!isOver() && !(isAtWork && isActive(attendant.job))) await sleep(100);
  unsubscribe();
  await sleep(random.between(0, DELAY_MS) / speed);
}

const rotated = <T>(items: T[], by: number): T[] => [...items.slice(by), ...items.slice(0, by)];
