// Programs from outside that solve the puzzle, or read it. Where the stylus goes is still worked out by the lab.
import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { gestureQuestion, puzzleQuestion, solutionQuestion } from '../questions.ts';
import { describeId, faultOf } from '../rules/notations.ts';
import type { PuzzleJob } from '../schemas/journal.ts';
import { puzzleOf } from '../schemas/names.ts';
import { type Decision, isPress, pointOf, type Puzzle, type Scene } from '../schemas/scene.ts';
import type { Habits, Stage } from './habits.ts';
import { isSameScene } from './probes.ts';
import type { PuzzleTable, View } from './screen.ts';

/** A move that the app ignores looks like a missed tap, but must not make the stylus press deeper. */
const MOST_IDLE_MOVES = 4;
const MOST_MOVES = 1000;

/** Such a puzzle has many answers, so a program cannot be checked by comparing its answer with the lab's. */
export function isMovedByProgram({ game, programs }: PuzzleJob): boolean {
  const { cluesMove, hasSecret, hasManySolutions } = puzzleOf(game);
  return !!programs?.solver && !!(cluesMove || hasSecret || hasManySolutions);
}

/** Fails unless the job's solver, if it has one, finds the lab's solution. */
export async function confirmSolution(table: PuzzleTable, scene: Scene, { solution }: Decision): Promise<void> {
  const check = (answer: { solution: string[] }) =>
    requireSameRows('illegal-move', 'solution', answer.solution, solution);
  const answered = await table.consult(solutionQuestion, scene, { check });
  if (answered) await table.record({ type: 'program-answered', program: table.job.programs!.solver!, ms: answered.ms });
}

/** The program's next move, in place of the lab's `decision`. */
export async function moveByProgram(table: PuzzleTable, scene: Scene, decision: Decision): Promise<Decision> {
  const { gesturesMade, programs } = table.job;
  if (gesturesMade >= MOST_MOVES) {
    throw new Failure('no-progress', `The program has made ${MOST_MOVES} moves without solving the puzzle.`);
  }
  const check = ({ gesture }: { gesture: Gesture }) => requireOnPuzzle(gesture, scene, decision.gestures);
  const { answer, ms } = (await table.consult(gestureQuestion, scene, { check }))!;
  await table.record({ type: 'program-answered', program: programs!.solver!, ms, gesture: answer.gesture });
  return { solution: [], gestures: [answer.gesture], anyOrder: false, isPartial: true };
}

const pointsIn = (gesture: Gesture): Point[] =>
  isPress(gesture) ? [pointOf(gesture)] : gesture.type === 'drag' ? gesture.path : [];

/**
 * The rest of the screen has menus, and the phone's own buttons. So a gesture stays on the grid, or as far beside it as
 * those of the lab go. Where the lab taps a margin, such as one of arrows, there is one on every side.
 */
export function requireOnPuzzle(gesture: Gesture, { width, height }: Pick<Scene, 'width' | 'height'>, labs: Gesture[]) {
  const known: Point[] = [...rectangle(width, height), ...labs.flatMap(pointsIn)];
  const tapsMargin = labs.filter(isPress).some(({ x, y }) => Math.min(x, y, width - x, height - y) < 0);
  if (tapsMargin && isPress(gesture)) known.push([-0.5, -0.5], [width + 0.5, height + 0.5]);
  const isWithin = (point: Point) =>
    point.every((at, axis) => known.some((it) => it[axis]! <= at) && known.some((it) => it[axis]! >= at));
  const astray = pointsIn(gesture).find((point) => !isWithin(point));
  if (astray) throw new Failure('illegal-move', `(${astray.join(', ')}) lies outside the ${width}x${height} puzzle.`);
}

/** Nobody knows how far the program is from its goal, so any change of the screen is progress. */
export function habitsForProgram(): Partial<Habits> {
  let [latest, changes, idle] = [undefined as Stage | undefined, 0, 0];
  return {
    patience: Infinity,
    adapt: (spots) => spots,
    landed: (_probe, before, after) => !isSameScene(before, after),
    wasHeld: undefined,
    remaining(stage) {
      idle = latest && isSameScene(latest, stage) ? idle + 1 : 0;
      latest = stage;
      if (idle < MOST_IDLE_MOVES) return -++changes;
      throw new Failure('no-progress', `The program's last ${idle} moves changed nothing on the screen.`);
    },
  };
}

/** Fails unless the job's reader, if it has one, sees what the lab saw. */
export async function confirmPuzzle(table: PuzzleTable, { frame, scene }: Pick<View, 'frame' | 'scene'>) {
  await table.consult(puzzleQuestion, { ...scene, frame }, { check: (answer) => requireReading(scene, answer) });
}

export function requireReading(seen: Puzzle, { id, marks }: Omit<Puzzle, 'game'>): void {
  const fault = faultOf(() => describeId(seen.game, id));
  if (fault) throw new Failure('wrong-reading', fault.message);
  if (describeId(seen.game, id).id !== describeId(seen.game, seen.id).id) {
    throw new Failure('wrong-reading', `The puzzle is ${seen.id}.`);
  }
  if (marks && seen.marks) requireSameRows('wrong-reading', 'marks', marks, seen.marks);
}

function requireSameRows(code: 'illegal-move' | 'wrong-reading', name: string, given: string[], rows: string[]): void {
  if (given.length !== rows.length) throw new Failure(code, `"${name}" must have ${rows.length} rows.`);
  const wrong = rows.findIndex((row, at) => row !== given[at]);
  if (wrong >= 0) throw new Failure(code, `Row ${wrong + 1} of "${name}" is wrong.`);
}
