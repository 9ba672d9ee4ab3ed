import type { Outcome } from '../../../contracts/jobs/job.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { mapQuad, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { RigGeometry } from '../../../contracts/rig/rig.ts';
import { surfaceToTable } from '../../../lib/camera-model/table-mapping.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import type { Picture, Reader, Touch } from '../../../lib/table/table.ts';
import { LOOK_ATTEMPTS } from '../../../lib/table/watch.ts';
import type { Purpose, PuzzleJob } from '../schemas/journal.ts';
import { PuzzleName } from '../schemas/names.ts';
import type { Decision, Doubt, Hints, Scene } from '../schemas/scene.ts';
import { solvePuzzle } from '../subjects.ts';
import { readerOfLook, type Round } from './faint-marks.ts';
import { type Habits, habitsOf, type Stage } from './habits.ts';
import { confirmPuzzle, confirmSolution, habitsForProgram, isMovedByProgram, moveByProgram } from './programs.ts';
import { type PuzzleTable, requireNoNewDialog, Screen, type View } from './screen.ts';
import { TapDepth } from './tap-depth.ts';
import { allButLast, isLastTouch, planTaps, touchesFor } from './tap-plan.ts';

const MOST_DOUBTED_LOOKS = 5;

export const hintsFor = ({ game, scene, preset }: PuzzleJob, habits?: Habits): Hints => ({
  preset,
  ...(scene ? (habits ?? habitsOf(scene.game)).hints(scene) : { game: PuzzleName.parse(game) }),
});

/**
 * Looks, solves and taps until the camera sees nothing left to do. Every round works from the screen as it
 * is, so mending a missed tap and resuming after a pause are the same thing as playing.
 */
export async function playPuzzle(table: PuzzleTable, rig: RigGeometry): Promise<Outcome> {
  const { job } = table;
  const usual = habitsOf(PuzzleName.parse(job.game), job.gesturesMade > 0);
  const habits = isMovedByProgram(job) ? { ...usual, ...habitsForProgram() } : usual;
  const depth = new TapDepth();
  const watchProgress = progressWatch(habits, depth);
  let purpose: Purpose = 'probe';
  let probed: { at: Point; before: Stage } | undefined;
  let screen: Screen | undefined;
  let latest: Stage | undefined;
  let lastRound: Round | undefined;
  let [wasHindered, doubtedLooks] = [false, 0];

  for (;;) {
    const round = await lookAndThink(table, hintsFor(table.job, habits), screen, lastRound);
    if (!round?.decision.gestures.length) return 'solved';
    const { view, decision } = round;
    const { scene } = view;
    if (screen) await screen.requireUndisturbed(view);
    else if (job.scene) await requireNoNewDialog(table, view);

    const stage = { scene, left: planTaps(decision, surfaceToTable(new Screen(table, view)), rig, scene.keys) };
    const isConfirmed = habits.confirm?.(stage, latest) ?? true;
    latest = stage;
    doubtedLooks = isConfirmed ? 0 : doubtedLooks + 1;
    if (doubtedLooks > MOST_DOUBTED_LOOKS)
      throw new Failure('unsure', 'The screen reads differently at each look; shade any glare, then resume.');
    if (!isConfirmed) continue;
    if (probed) purpose = habits.landed(probed.at, probed.before, stage) ? 'solve' : 'probe';
    if (probed && habits.wasHeld?.(probed.at, probed.before, stage)) {
      depth.held();
      purpose = 'probe';
    }
    if (!wasHindered) watchProgress(habits.remaining(stage));

    // One tap first: a wrong height or calibration then spoils one cell instead of the whole puzzle. And the last one
    // alone, once all else is seen to be right: nothing can then land on the dialog that follows it.
    const isLast = isLastTouch(stage.left);
    const rest = isLast || decision.isPartial ? stage.left : allButLast(stage.left, decision.anyOrder);
    const next = purpose === 'probe' ? [{ ...rest[0]!, taps: 1 }] : rest.slice(0, habits.batch);
    probed = purpose === 'probe' ? { at: next[0]!.inGrid, before: stage } : undefined;
    const spots = habits.adapt(next, stage);
    const touches = spots.map((spot) => touchesFor(spot, scene.keys, depth.deeperMm));
    const mayComplete = isLast || (decision.isPartial && next.length === stage.left.length);
    const last = next.at(-1)!;
    screen = new Screen(
      table,
      view,
      mayComplete ? { ...last, inGrid: habits.showsAt(last, scene) } : undefined,
      decision.isPartial,
    );
    await recordPlan(table, touches.flat(), screen, isLast && !probed && !decision.isPartial ? 'finish' : purpose);
    const plan = stage.left.flatMap((spot) => touchesFor(spot, scene.keys, 0));
    const { made, isDisturbed } = await table.touch(touches.flat(), screen, plan);
    wasHindered = isDisturbed;
    lastRound = wasHindered || made < touches.flat().length ? undefined : { left: stage.left, tapped: next };
    // A person may have touched the screen too, so what has changed on it says nothing about the probe.
    if (wasHindered) probed = undefined;
    if (made < touches.flat().length) {
      const begun = touches.flat().slice(0, made + (wasHindered ? 1 : 0));
      habits.brokeOff?.(spots.filter((_, at) => begun.includes(touches[at]![0]!)));
    } else if (purpose !== 'probe' && next.length === rest.length && !decision.isPartial) purpose = 'mend';
  }
}

export async function think(table: PuzzleTable, puzzle: Scene): Promise<Decision> {
  const { decision } = await table.call(solvePuzzle, { puzzle });
  if (decision.gestures.length > 0) {
    if (isMovedByProgram(table.job)) return moveByProgram(table, puzzle, decision);
    await confirmSolution(table, puzzle, decision);
  }
  await table.record({ type: 'decided', decision });
  return decision;
}

export async function recordSight(table: PuzzleTable, sight: Pick<View, 'frame' | 'scene'>): Promise<void> {
  await table.record({ type: 'seen', ...sight });
  await confirmPuzzle(table, sight);
}

/** One picture in many misses a key, so a keypad that is needed is looked for again before the job pauses. */
export async function lookAndThink(table: PuzzleTable, hints: Hints, screen?: Screen, round?: Round) {
  for (let attempt = 1; ; attempt++) {
    const view = await lookUnlessComplete(table, hints, screen, round);
    if (!view) return undefined;
    const decision = await think(table, view.scene);
    const lacksKeys = !view.scene.keys && decision.gestures.some(({ type }) => type === 'key');
    if (!lacksKeys || attempt === LOOK_ATTEMPTS) return { view, decision };
  }
}

/** Undefined if the completion dialog is showing. */
export async function lookUnlessComplete(
  table: PuzzleTable,
  hints: Hints,
  screen?: Screen,
  round?: Round,
): Promise<View | undefined> {
  const read = readerOfLook(table.call, round);
  let latest: Picture | undefined;
  const reader: Reader<Scene | undefined> = {
    async read(picture) {
      latest = picture;
      if (await screen?.showsCompletion(picture)) return undefined;
      return read(picture.frame, hints).catch(async (error: unknown) => {
        // Play can wipe out or paint over the lines that a grid is found by.
        if (!isFailure(error, 'no-grid', 'unknown-game') || !(await screen?.isInPlace(picture))) throw error;
        const { width, height, corners } = screen!;
        const where = { size: { width, height }, corners: mapQuad(corners, picture.toPicture) };
        return read(picture.frame, { ...hints, ...where });
      });
    },
    screenIn: (scene) => scene?.corners,
  };
  try {
    const { scene, ...picture } = await table.look(reader);
    if (scene) await recordSight(table, { frame: picture.frame, scene });
    return scene && { ...picture, scene };
  } catch (error) {
    if (!latest || !isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'table-changed')) throw error;
    // A glint on the last cell both changes it and spoils the reading.
    const isLastInDoubt = (error.doubt as Doubt | undefined)?.questions.some(({ at }) => screen?.isLast(at));
    if (!isLastInDoubt && (await screen?.showsCompletion(latest, 'unreadable'))) return undefined;
    if (!table.job.scene || !isFailure(error, 'no-grid', 'unknown-game')) throw error;
    const cause = 'The puzzle is no longer in view: the screen is asleep, or shows a dialog or another app';
    throw new Failure(error.code, `${cause}. Bring the puzzle back, then resume.`);
  }
}

function recordPlan(table: PuzzleTable, touches: Touch[], screen: Screen, purpose: Purpose): Promise<void> {
  const way = touches.flatMap(({ at, to }) => [at, to ?? at]).map(surfaceToTable(screen));
  const path = touches.flatMap(({ at, taps = 1 }) => Array<Point>(taps).fill(at));
  return table.record({ type: 'planned', purpose, gestures: path.length, travelMm: rounded(pathLength(way), 1), path });
}

/** Fails when several rounds have left no less to do. The last two of them press deeper. */
function progressWatch({ patience, suspect }: Habits, depth: TapDepth): (left: number) => void {
  let [fewestLeft, fruitlessRounds] = [Infinity, 0];
  return (left) => {
    fruitlessRounds = left < fewestLeft ? 0 : fruitlessRounds + 1;
    fewestLeft = Math.min(fewestLeft, left);
    if (fruitlessRounds >= patience - 2) depth.missed();
    if (fruitlessRounds < patience) return;
    const checks = ['the touch height', 'the calibration', suspect].filter(Boolean).join(', ');
    throw new Failure(
      'no-progress',
      `Taps are not registering; check ${checks} and that the stylus is grounded, then resume.`,
    );
  };
}
