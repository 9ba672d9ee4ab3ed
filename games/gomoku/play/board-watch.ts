import { isFailure, messageOf } from '../../../contracts/messages/failure.ts';
import { distance, mapQuad, type Quad } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Perspective } from '../../../lib/camera-model/perspective.ts';
import type { Lookout } from '../../../lib/table/lookout.ts';
import { refusePuzzle } from '../../../lib/table/own-table.ts';
import type { Requests } from '../../../lib/table/requests.ts';
import { mayPass, type Robot } from '../../../lib/table/robot.ts';
import type { BoardHints, BoardScene } from '../schemas/scene.ts';
import { readBoard } from '../subjects.ts';
import type { Arm } from './arm.ts';

/** A hand is expected for this long; after that the person is told that it keeps the game waiting. */
const ASK_AFTER_MS = 6000;
const PATIENCE_MS = { forTheFirstSight: 4000, later: 60_000 };
const SEARCH_EVERY_MS = 3000;
/** This many equal readings will do for stillness, where something in the background never rests. */
const STEADY_READINGS = 5;

export interface BoardView {
  frame: Frame;
  board: BoardScene;
  /** Absent on a manual rig. */
  perspective?: Perspective;
  /** Whether the picture is still, and the one before it was read alike. */
  isSettled: boolean;
}

/** Reads the board again and again, and follows it when it is nudged. */
export class BoardWatch {
  latest?: BoardView;
  /** The latest key frame, which says where the board lies. */
  private known?: BoardView;
  private equalReadings = 0;
  private blindSince?: number;
  private failingSince?: number;
  private searchedAt = -Infinity;
  private isInDoubt = true;

  constructor(
    private readonly robot: Robot,
    private readonly lookout: Lookout,
    private readonly requests: Requests,
    private readonly machine?: { arm: Arm; boardZMm: number },
  ) {}

  /** Undefined while something is in the way. */
  async glance(): Promise<BoardView | undefined> {
    const { frame, hand, isStill } = await this.lookout.glimpse({ sinceLast: true });
    if (hand) {
      this.failingSince = undefined;
      return this.blinded(() => this.lookout.askToClear());
    }
    try {
      const perspective = await this.machine?.arm.perspectiveOf(frame);
      const board = await this.read(frame, perspective);
      this.equalReadings = board.rows.join() === this.latest?.board.rows.join() ? this.equalReadings + 1 : 1;
      this.blindSince = this.failingSince = undefined;
      // Whatever a hand did is in this reading.
      this.lookout.isDisturbed = false;
      if (!this.latest) this.lookout.trust(frame);
      const isSettled = this.equalReadings >= (isStill ? 2 : STEADY_READINGS);
      return (this.latest = { frame, board, perspective, isSettled });
    } catch (error) {
      // A hand that half covers a marker can look like a moved camera.
      if (!mayPass(error) && !isFailure(error, 'occluded', 'camera-moved')) throw error;
      const patienceMs =
        this.known && !isFailure(error, 'camera-moved', 'table-changed') ? 'later' : 'forTheFirstSight';
      this.failingSince = isFailure(error, 'occluded') ? undefined : (this.failingSince ?? performance.now());
      if (performance.now() - (this.failingSince ?? Infinity) > PATIENCE_MS[patienceMs]) {
        await this.robot.keep(frame);
        throw error;
      }
      if (isStill) this.doubtPlace();
      return this.blinded(() => this.requests.ask({ need: 'clear-view', instruction: messageOf(error) }));
    }
  }

  /** Makes a view a key frame of the job. */
  async remember(view: BoardView): Promise<void> {
    if (view === this.known) return;
    const { frame, board } = (this.known = view);
    await this.robot.keep(frame);
    await this.robot.record({ type: 'board-seen', frame, board });
    this.lookout.trust(frame);
  }

  /** The next reading looks for the grid afresh. False if one did so a moment ago. */
  doubtPlace(): boolean {
    return (this.isInDoubt ||= performance.now() - this.searchedAt > SEARCH_EVERY_MS);
  }

  private async read(frame: Frame, perspective: Perspective | undefined): Promise<BoardScene> {
    const { run, job } = this.robot;
    const { size, board: lastSeen, inSquares = false } = job.match!;
    const readWith = async (corners?: Quad, mayBePuzzle?: boolean) => {
      const hints: BoardHints = { size, inSquares, corners, mayBePuzzle, keepDoubts: true };
      return (await run.bus.call(readBoard, run.address, { frame, hints }, run)).board;
    };
    const expected = this.cornersFrom(this.known ?? this.latest, perspective) ?? lastSeen?.corners;
    if (expected && !this.isInDoubt) return readWith(expected);

    // What passes only for a board that is named as one may be a puzzle. Until that is ruled out, the doubt stays.
    const unmistakable = await readWith(undefined, true).catch(async (error: unknown) => {
      if (!isFailure(error, 'no-grid', 'occluded')) throw error;
      await refusePuzzle(this.robot, frame);
    });
    this.isInDoubt = !expected;
    const found = await Promise.resolve(unmistakable ?? readWith())
      .catch((error: unknown) => {
        if (!expected || !isFailure(error, 'no-grid')) throw error;
      })
      .finally(() => (this.searchedAt = performance.now()));
    this.isInDoubt = false;
    const corners = found ? turnedLike(found.corners, expected) : expected!;
    const board = corners === found?.corners ? found : await readWith(corners);
    if (this.known) this.known = { ...this.known, board, perspective };
    return board;
  }

  /** A table that slides under the camera is parked in a slightly different place each time. */
  private cornersFrom(earlier: BoardView | undefined, perspective: Perspective | undefined): Quad | undefined {
    if (!earlier?.perspective || !perspective) return earlier?.board.corners;
    const { boardZMm } = this.machine!;
    return mapQuad(earlier.board.corners, (at) =>
      perspective.pixelOf(earlier.perspective!.pointAt(at, boardZMm), boardZMm),
    );
  }

  private get blindForMs(): number {
    return performance.now() - (this.blindSince ??= performance.now());
  }

  private async blinded(ask: () => Promise<void>): Promise<undefined> {
    this.equalReadings = 0;
    if (this.blindForMs > ASK_AFTER_MS) await ask();
    return undefined;
  }
}

/** A board that lies at about 45 degrees has no clear top left corner, but its points must keep their names. */
function turnedLike(corners: Quad, earlier: Quad | undefined): Quad {
  const distances = corners.map((corner) => (earlier ? distance(corner, earlier[0]) : 0));
  const first = distances.indexOf(Math.min(...distances));
  return first === 0 ? corners : ([...corners.slice(first), ...corners.slice(0, first)] as Quad);
}
