import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { PlayArea } from '../../../contracts/rig/rig.ts';
import type { Caller } from '../../../lib/table/table.ts';
import type { Colour } from '../rules/board.ts';
import type { Cup, Look } from './cup.ts';
import { type LyingStone, surveyStones } from './survey.ts';

/** Wider than a head. */
const ASIDE_MM = 60;

interface Wanted {
  colour: Colour;
  pitchMm: number;
  target: Point;
}

/** Where the robot's next stone is: in the tray, or at the feed point. */
export class Supply {
  private missed: Point[] = [];
  private hasLookedInVain = false;
  private latest?: { frameId: string; stones: LyingStone[] };

  constructor(
    private readonly call: Caller,
    private readonly cup: Cup,
  ) {}

  startAfresh(): void {
    this.missed = [];
    this.hasLookedInVain = false;
  }

  noteMiss(at: Point): void {
    this.missed.push(at);
  }

  /** Spares `next` its wait for this picture. */
  async lookAhead(parked: Look, pitchMm: number): Promise<void> {
    const { tray } = this.cup.rig;
    if (tray) await this.stonesIn(parked, tray, pitchMm);
  }

  /** The parked head may hide the last stones, so it steps aside once before the tray counts as empty. */
  async next(parked: Look, wanted: Wanted): Promise<Point | undefined> {
    const { tray, feed } = this.cup.rig;
    if (!tray) return [feed!.xMm, feed!.yMm];
    const inView = await this.bestIn(parked, tray, wanted);
    if (inView || this.hasLookedInVain) return inView;

    const aside = await this.cup.aim('look under the head', asideFrom(this.cup, parked.perspective.carriage, tray));
    const hidden = await this.bestIn(aside, tray, wanted);
    this.hasLookedInVain = !hidden;
    if (!hidden) await this.cup.park();
    return hidden;
  }

  /** The stone that makes the shortest trip, among those that have been missed least. */
  private async bestIn(look: Look, tray: PlayArea, { colour, pitchMm, target }: Wanted): Promise<Point | undefined> {
    const stones = await this.stonesIn(look, tray, pitchMm);
    const misses = (at: Point) => this.missed.filter((each) => distance(each, at) < pitchMm / 2).length;
    const trip = (at: Point) => distance(look.perspective.carriage, at) + distance(at, target);
    return stones
      .filter((stone) => stone.colour === colour)
      .map(({ at }) => at)
      .sort((a, b) => misses(a) - misses(b) || trip(a) - trip(b))[0];
  }

  private async stonesIn(look: Look, area: PlayArea, pitchMm: number): Promise<LyingStone[]> {
    if (this.latest?.frameId !== look.frame.id) {
      const { stones } = await surveyStones(this.call, look, this.cup.rig, { area, pitchMm });
      this.latest = { frameId: look.frame.id, stones };
    }
    return this.latest.stones;
  }
}

/** Along the tray, towards its further end. */
export function asideFrom({ head }: Cup, [x, y]: Point, { xMm, yMm }: PlayArea): Point {
  const stepAlong = (at: number, [low, high]: Point) => at + (at < (low + high) / 2 ? ASIDE_MM : -ASIDE_MM);
  const aside: Point = xMm[1] - xMm[0] > yMm[1] - yMm[0] ? [stepAlong(x, xMm), y] : [x, stepAlong(y, yMm)];
  const reachable = head.withinTravel(aside);
  return [reachable.xMm, reachable.yMm];
}
