import { type Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { distance, mapQuad, type Quad } from '../../../contracts/messages/geometry.ts';
import type { Circumstances, Picture, Reader, Seen, Table } from '../../../lib/table/table.ts';
import type { GomokuJob, MatchEvent } from '../schemas/match.ts';
import type { BoardHints, BoardScene } from '../schemas/scene.ts';
import { readBoard } from '../subjects.ts';
import { confirmBoard } from './programs.ts';

/** For the first sight of the board, and for what no hand explains for long. */
const SHORT_PATIENCE_MS = 4000;
const SEARCH_EVERY_MS = 3000;

export type GomokuTable = Table<GomokuJob, MatchEvent>;
export type BoardView = Seen<BoardScene>;

/** Reads the board where it last lay, and follows it when it is nudged. */
export class BoardReader implements Reader<BoardScene> {
  latest?: BoardView;
  /** The latest key frame, which says where the board lies. */
  private known?: BoardView;
  private searchedAt = -Infinity;
  private isInDoubt = true;

  constructor(
    private readonly table: GomokuTable,
    /** Absent on a manual rig. */
    private readonly boardZMm?: number,
  ) {}

  async read(picture: Picture, circumstances: Circumstances): Promise<BoardScene> {
    const scene = await this.find(picture, circumstances).catch((error: unknown) => {
      if (circumstances.isStill) this.doubtPlace();
      throw error;
    });
    this.latest = { ...picture, scene };
    return scene;
  }

  isSame = (one: BoardScene, other: BoardScene): boolean => one.rows.join() === other.rows.join();

  patienceMs({ code }: Failure): number | undefined {
    if (code === 'camera-fault') return 0;
    return !this.known || code === 'camera-moved' || code === 'table-changed' ? SHORT_PATIENCE_MS : undefined;
  }

  /** Makes a view a key frame of the job. Nothing is acted on but those. */
  async remember(view: BoardView): Promise<void> {
    if (view.frame === this.known?.frame) return;
    this.known = view;
    await this.table.record({ type: 'board-seen', frame: view.frame, board: view.scene });
    await confirmBoard(this.table, view);
  }

  /** The next reading looks for the grid afresh. False if one did so a moment ago. */
  doubtPlace(): boolean {
    return (this.isInDoubt ||= performance.now() - this.searchedAt > SEARCH_EVERY_MS);
  }

  private async find({ frame, perspective }: Picture, circumstances: Circumstances): Promise<BoardScene> {
    const { size, board: lastSeen, inSquares = false } = this.table.job.match!;
    const readWith = async (corners?: Quad, mayBePuzzle?: boolean) => {
      const hints: BoardHints = { size, inSquares, corners, mayBePuzzle, keepDoubts: true };
      return (await this.table.call(readBoard, { frame, hints })).board;
    };
    const expected = this.cornersFrom(this.known ?? this.latest, perspective) ?? lastSeen?.corners;
    if (expected && !this.isInDoubt) return readWith(expected);

    // What passes only for a board that is named as one may be a puzzle. Until that is ruled out, the doubt stays.
    const unmistakable = await readWith(undefined, true).catch(async (error: unknown) => {
      if (!isFailure(error, 'no-grid', 'occluded')) throw error;
      await circumstances.refuseOtherGames();
    });
    this.isInDoubt = !expected;
    const found = await Promise.resolve(unmistakable ?? readWith())
      .catch((error: unknown) => {
        if (!expected || !isFailure(error, 'no-grid')) throw error;
      })
      .finally(() => (this.searchedAt = performance.now()));
    this.isInDoubt = false;
    const corners = found ? turnedLike(found.corners, expected) : expected!;
    const scene = corners === found?.corners ? found : await readWith(corners);
    if (this.known) this.known = { ...this.known, scene, perspective };
    return scene;
  }

  /** A table that slides under the camera is parked in a slightly different place each time. */
  private cornersFrom(earlier: BoardView | undefined, now: Picture['perspective']): Quad | undefined {
    const [then, zMm] = [earlier?.perspective, this.boardZMm!];
    if (!then || !now) return earlier?.scene.corners;
    return mapQuad(earlier!.scene.corners, (at) => now.pixelOf(then.pointAt(at, zMm), zMm));
  }
}

/** A board that lies at about 45 degrees has no clear top left corner, but its points must keep their names. */
function turnedLike(corners: Quad, earlier: Quad | undefined): Quad {
  const distances = corners.map((corner) => (earlier ? distance(corner, earlier[0]) : 0));
  const first = distances.indexOf(Math.min(...distances));
  return first === 0 ? corners : ([...corners.slice(first), ...corners.slice(0, first)] as Quad);
}
