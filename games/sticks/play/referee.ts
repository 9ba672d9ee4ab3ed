import { Failure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { compareFrames } from '../../../contracts/subjects/index.ts';
import { home } from '../../../lib/head/homing.ts';
import { park } from '../../../lib/head/routines.ts';
import { checkTable } from '../../../lib/table/own-table.ts';
import { mayPass, type Robot } from '../../../lib/table/robot.ts';
import type { PileScene } from '../schemas/scene.ts';
import { warningsOf } from '../show/words.ts';
import { planSticks } from '../subjects.ts';
import type { Lifter, Sight } from './clear-pile.ts';
import { MatReader } from './mat-reader.ts';
import { changesBetween } from './tracking.ts';

const GLANCE_MS = 400;
/** A faint stick can go without the picture seeming to change. */
const READ_EVERY = 12;
/** A hand is in the way for a moment; after this long, something else is wrong. */
const BLIND_PATIENCE_MS = 60_000;
/** Only to tell a hand by its size. */
const USUAL_STICK_MM = 3;

/** A person lifts, and the camera says which stick went and which moved. */
export function referee(robot: Robot): Lifter<Sight> {
  const { run, head } = robot;
  const reader = new MatReader(robot);
  return {
    by: 'person',
    async look() {
      if (robot.job.frame) await checkTable(robot);
      if (head) {
        await home(head, robot.eye);
        await park(head);
      }
      return reader.look();
    },
    async decide(pile, { frame }) {
      const { plan } = await run.bus.call(planSticks, run.address, { pile }, run);
      const [next] = plan.lifts;
      const { stick, grip } = next!;
      const warnings = warningsOf(plan, next!).map((warning) => ` It ${warning}.`);
      const instruction = `Lift stick ${stick} straight up, and take it out of view.${warnings.join('')}`;
      return {
        plan,
        stick,
        async lift() {
          await robot.record({ type: 'asked', instruction, at: grip });
          const sight = await nextChange(robot, reader, pile, frame);
          await robot.keep(sight.frame);
          return sight;
        },
      };
    },
  };
}

function differ(before: PileScene | undefined, after: PileScene | undefined): boolean {
  const { gone, moved } = changesBetween(before?.sticks ?? [], after, { lastId: 0 });
  return gone.length + moved.length > 0 || (after?.sticks.length ?? 0) > (before?.sticks.length ?? 0);
}

/** A change counts once two readings of a still picture, with no hand in it, agree about it. */
async function nextChange(robot: Robot, reader: MatReader, pile: PileScene, clear: Frame): Promise<Sight> {
  const { bus, address } = robot.run;
  const pxPerMm = pile.sticks[0]!.widthPx / USUAL_STICK_MM;
  let [previous, lastRead] = [clear, performance.now()];
  let changed: Sight | undefined;

  /** Undefined if the picture is as it was, and `mustRead` is not set. */
  async function glance(mustRead: boolean): Promise<Sight | undefined> {
    const frame = await robot.eye.capture();
    const comparison = { frame, previous, clear: { frame: clear, pxPerMm } };
    previous = frame;
    const { isStill, hand } = await bus.call(compareFrames, address, comparison, robot.run);
    if (hand || !isStill)
      throw new Failure('unsure', 'Something stays over the sticks, or keeps moving; clear the view.');
    const isAsBefore =
      !mustRead && (await bus.call(compareFrames, address, { frame, previous: clear }, robot.run)).isStill;
    const sight = isAsBefore ? undefined : await reader.survey(frame);
    lastRead = performance.now();
    return sight;
  }

  for (let glances = 1; ; glances++) {
    await robot.wait(GLANCE_MS);
    const sight = await glance(!!changed || glances % READ_EVERY === 0).catch((error: unknown) => {
      if (!mayPass(error) || performance.now() - lastRead > BLIND_PATIENCE_MS) throw error;
      return undefined;
    });
    if (sight && changed && !differ(changed.pile, sight.pile)) return sight;
    changed = sight && differ(pile, sight.pile) ? sight : undefined;
  }
}
