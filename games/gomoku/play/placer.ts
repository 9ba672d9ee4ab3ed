import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { areaAround } from '../../../lib/camera-model/perspective.ts';
import { type Point as BoardPoint, printPoint } from '../rules/board.ts';
import type { Game } from '../rules/game.ts';
import type { MISHAPS } from '../schemas/match.ts';
import type { BoardView, GomokuTable } from './board-reader.ts';
import type { Cup, Look, StoneGrip } from './cup.ts';
import { crowderOf, diameterIn, type Layout, leastGapMm, roomFor, roomToShift, unknownIn } from './layout.ts';
import type { StoneRig } from './stone-rig.ts';
import { Supply } from './supply.ts';
import { gridOf, type LyingStone, surveyStones } from './survey.ts';

/** In pitches: a stone further from its point is put right. */
const MISPLACED = 0.3;
/** In diameters: further from a stone's middle, the cup may leak. */
const CUP_TOLERANCE = 0.12;
const MAX_ATTEMPTS = { tray: 8, feed: 4 };
/** By then chance is no likely cause. */
const PRESS_DEEPER_AT = [4, 6];

/** The table as one parked picture shows it. */
type Scene = Look & Layout;

const boardOf = ({ grid }: Scene) => areaAround(grid.corners, grid.pitchMm / 2);

/** `gapMm` is the room that the stone will have on the board. */
const fetching = (scene: Scene, at: Point, gapMm: number): StoneGrip => ({
  at,
  purpose: 'fetch a stone',
  toleranceMm: Math.min(gapMm / 2, CUP_TOLERANCE * diameterIn(scene)),
});

/** Gets the robot's stone onto its point. Each call is one attempt; the camera judges the result. */
export class Placer {
  private attempts = 0;
  /** Whether a stone was let go over the point, and should be there now. */
  private hasReleased = false;
  /** Where that stone was taken from. */
  private source?: Point;
  /** Where the stone is from that was taken up before its point was chosen. */
  private fetchedFrom?: Point;
  /** A new rig rehearses before it first touches anything, for which it needs the whole way. */
  private hasCarried = false;
  private readonly supply: Supply;
  readonly rig: StoneRig;

  constructor(
    private readonly table: GomokuTable,
    private readonly cup: Cup,
  ) {
    this.rig = cup.rig;
    this.supply = new Supply(table.call, cup);
  }

  get hasGivenUp(): boolean {
    return this.attempts >= MAX_ATTEMPTS[this.rig.tray ? 'tray' : 'feed'];
  }

  startAfresh(): void {
    this.attempts = 0;
    this.hasReleased = false;
    this.supply.startAfresh();
  }

  async survey(view: BoardView, game: Game): Promise<Scene> {
    const look = { frame: view.frame, perspective: view.perspective! };
    const grid = gridOf(view.scene, look.perspective, this.rig);
    const expected = game.stones.map((stone) => grid.placeOf(stone));
    const search = { area: areaAround(grid.corners, 0.7 * grid.pitchMm), pitchMm: grid.pitchMm, expected };
    return { ...look, game, grid, onBoard: (await surveyStones(this.table.call, look, this.rig, search)).stones };
  }

  /** While the engine thinks. */
  async surveyForMove(view: BoardView, game: Game): Promise<Scene> {
    const scene = await this.survey(view, game);
    await this.supply.lookAhead(scene, scene.grid.pitchMm);
    return scene;
  }

  /** While the engine still thinks: takes up a stone, if that is the first step whichever point it chooses. */
  async fetchAhead(scene: Scene): Promise<void> {
    const { cup } = this;
    const { game, grid } = scene;
    const last = game.stones.at(-1);
    if (!last || !this.hasCarried || cup.isHolding || cup.head.hasDriftedFrom(grid.corners)) return;
    const gapMm = leastGapMm(scene);
    if (gapMm === undefined) return;
    // Most answers lie near the last move.
    const target = grid.placeOf(last);
    const source = await this.supply.next(scene, { colour: game.toMove, pitchMm: grid.pitchMm, target });
    if (!source || !(await cup.prepare(target, boardOf(scene), { pressDeeper: false }))) return;
    if (await cup.pick(fetching(scene, source, gapMm))) this.fetchedFrom = source;
  }

  /** By its outline, which can be seen where glare spoils the reading of the point. */
  hasArrived(scene: Scene, point: BoardPoint): boolean {
    const { game, grid } = scene;
    const isThere = ({ at }: LyingStone) => distance(at, grid.placeOf(point)) <= MISPLACED * grid.pitchMm;
    return unknownIn(scene).some((stone) => stone.colour === game.toMove && isThere(stone));
  }

  /** If the robot's new stone lies anywhere but on its point, moves it there. */
  async putRight(scene: Scene, point: BoardPoint): Promise<boolean> {
    const { game, grid } = scene;
    const [stray, ...more] = unknownIn(scene).filter(({ colour }) => colour === game.toMove);
    if (!stray || more.length > 0 || this.cup.isHolding || this.hasGivenUp) return false;
    const offMm = distance(stray.at, grid.placeOf(point));
    if (offMm <= MISPLACED * grid.pitchMm) return false;
    this.hasReleased = false;
    await this.report('misplaced', `The stone lies ${Math.round(offMm)} mm from ${printPoint(point)}; moving it.`);
    await this.shift(scene, stray, point);
    return true;
  }

  /** False if the tray is empty. */
  async bring(scene: Scene, point: BoardPoint): Promise<boolean> {
    const { cup, rig } = this;
    const name = printPoint(point);
    if (this.hasReleased && !(this.source && (await this.wasMissed(scene, scene, this.source))))
      await this.report('lost-stone', `No stone arrived on ${name}; trying again.`);
    this.hasReleased = false;

    const room = roomFor(scene, point);
    const crowder = cup.isHolding ? undefined : crowderOf(scene, room);
    if (crowder) {
      await this.report('misplaced', `The stone on ${printPoint(crowder.point)} is in the way; centring it.`);
      await this.shift(scene, crowder.stone, crowder.point);
      // It is not the robot's stone to play: the person is asked to put it back.
      await cup.switchOff();
      return true;
    }
    if (room.gapMm < 0) {
      await this.giveUp();
      return true;
    }

    const { fetchedFrom } = this;
    this.fetchedFrom = undefined;
    const source = cup.isHolding
      ? fetchedFrom
      : await this.supply.next(scene, { colour: scene.game.toMove, pitchMm: scene.grid.pitchMm, target: room.at });
    if (!source && !cup.isHolding) return false;
    if (!(await this.beginAttempt(scene, room.at))) return true;
    const to: StoneGrip = { at: room.at, purpose: `carry the stone to ${name}` };
    if (rig.tray && source) to.bring = () => this.bringFromTray(scene, source, to);
    this.source = source;
    this.hasReleased = await this.table.carry(fetching(scene, source ?? room.at, room.gapMm), to);
    this.hasCarried = true;
    return true;
  }

  /** False if the look that aims the stone shows it still in the tray. If that is out of view, the parked look will tell. */
  private async bringFromTray(scene: Scene, source: Point, { at, purpose }: StoneGrip): Promise<boolean> {
    if (!(await this.wasMissed(await this.cup.aim(purpose, at), scene, source))) return true;
    await this.cup.switchOff();
    return false;
  }

  private async wasMissed(look: Look, { grid: { pitchMm } }: Scene, spot: Point): Promise<boolean> {
    const { rig } = this;
    if (!rig.tray || !look.perspective.shows(spot, rig.rimZMm)) return false;
    if ((await surveyStones(this.table.call, look, rig, { area: rig.tray, pitchMm, spot })).spot !== 'stone')
      return false;
    this.supply.noteMiss(spot);
    await this.report('missed-pick', 'The cup did not lift the stone; trying again.');
    return true;
  }

  /** If a hand interrupts it, the head parks with the stone. */
  private async shift(scene: Scene, stone: LyingStone, point: BoardPoint): Promise<void> {
    const room = roomToShift(scene, stone, point);
    if (room.gapMm < 0) return this.giveUp();
    if (!(await this.beginAttempt(scene, room.at))) return;
    const to = { at: room.at, purpose: `carry the stone to ${printPoint(point)}` };
    await this.table.carry({ at: stone.at, purpose: 'go to the stone' }, to);
    await this.cup.park();
  }

  private async beginAttempt(scene: Scene, target: Point): Promise<boolean> {
    this.attempts++;
    await this.table.ask();
    const pressDeeper = PRESS_DEEPER_AT.includes(this.attempts);
    const isReady = await this.cup.prepare(target, boardOf(scene), { pressDeeper });
    if (!isReady) await this.giveUp();
    return isReady;
  }

  private async giveUp(): Promise<void> {
    this.attempts = Infinity;
    await this.cup.switchOff();
  }

  private report(what: (typeof MISHAPS)[number], message: string): Promise<void> {
    return this.table.record({ type: 'mishap', what, message });
  }
}
