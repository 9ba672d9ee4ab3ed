import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import type { Jaws } from '../../../contracts/rig/tool.ts';
import { distanceTo, lengthOf, meetingOf, nearestShare, pointOn } from '../rules/segments.ts';
import type { Stick } from '../schemas/scene.ts';

/** In widths: the gap to another stick that covers the errors of camera and machine, and the overlap that is a sure hit. */
const [SAFE_GAP, SURE_HIT] = [0.7, -0.3];
/** In widths: an end is not seen exactly enough to grip nearer to it. */
const FROM_THE_END = 2.5;
/** How far the tips go below the stick's axis, in standard errors of its height. The first is tried first. */
const DEPTHS = [4, 2.5, 1.5, 0.8];
/** Jaws that stop too high mostly cost only another try, but may nudge the stick. */
const MISS_WEIGHT = 0.5;
const NEGLIGIBLE = 0.01;
/** Shares of the length, from the balance point outwards. */
const SHARES = Array.from({ length: 99 }, (_, index) => 0.5 + 0.01 * Math.ceil(index / 2) * (-1) ** index);

export const tweezersFor = (width: number): Jaws => ({
  opening: 2.5 * width,
  thickness: width / 3,
  width: 1.5 * width,
});

/** Of a stick's underside at a share of its length, in widths; undefined if the stick has gone. */
export type Heights = (id: number, share: number) => number | undefined;

/** The standard error of such a height. */
type Doubt = (height: number) => number;

/** Each crossing that was misread below a stick adds to the error. */
const doubtOfStatics: Doubt = (height) => 0.35 + 0.1 * height;

/** Nearly the normal distribution's tail. */
const chanceOver = (errors: number) => 1 / (1 + Math.exp(1.7 * errors));

export interface Grip {
  point: Point;
  jawHeight: number;
  /** The chance that the jaws hit another stick, or nudge this one by stopping too high. */
  risk: number;
  /** From 0 at the balance point with room to spare, to 1 with no room anywhere. */
  awkwardness: number;
}

interface Obstacle {
  id: number;
  share: number;
  /** The chance that jaws which go down past it hit it. */
  hit: number;
}

/** The places at which one stick of a pile can be gripped. */
export class Grips {
  private readonly obstacles: Obstacle[][] = [];
  private readonly neighbours: Stick[];
  private readonly reach: number;

  constructor(
    private readonly stick: Stick,
    pile: Stick[],
    private readonly jaws: Jaws,
  ) {
    this.reach = Math.hypot(jaws.opening / 2 + jaws.thickness, jaws.width / 2) + (1 + SAFE_GAP) * stick.widthPx;
    this.neighbours = pile.filter((other) => other.id !== stick.id && meetingOf(stick, other).apart < this.reach);
  }

  /** The nearest to the balance point that has room, or else the least cramped. */
  best(heightOf: Heights, doubtOf: Doubt = doubtOfStatics, mostPlaces = SHARES.length): Grip {
    const { stick } = this;
    const furthest = Math.max(0, 0.5 - (FROM_THE_END * stick.widthPx) / lengthOf(stick));
    let best = { share: 0.5, jawHeight: 0, risk: 1, awkwardness: Infinity };
    for (const [place, share] of SHARES.slice(0, mostPlaces).entries()) {
      const offCentre = Math.abs(share - 0.5);
      if (offCentre > furthest || 0.3 * offCentre >= best.awkwardness) break;
      const descent = this.descent(share, (this.obstacles[place] ??= this.obstaclesAt(share)), heightOf, doubtOf);
      const awkwardness = 0.3 * offCentre + descent.risk;
      if (awkwardness < best.awkwardness) best = { share, ...descent, awkwardness };
    }
    const { share, jawHeight, risk, awkwardness } = best;
    return { point: pointOn(stick, share), jawHeight, risk, awkwardness: Math.min(1, awkwardness) };
  }

  /** The deeper the jaws go, the surer they are to catch the stick, and to hit those below it. */
  private descent(share: number, obstacles: Obstacle[], heightOf: Heights, doubtOf: Doubt) {
    const axis = heightOf(this.stick.id, share)! + 0.5;
    const doubt = doubtOf(axis);
    const tops = obstacles.flatMap(({ id, share, hit }) => {
      const height = heightOf(id, share);
      return height === undefined ? [] : [{ top: height + 1, hit }];
    });
    const descents = DEPTHS.map((depth) => {
      const jawHeight = Math.max(0, axis - depth * doubt);
      const miss = jawHeight > 0 ? chanceOver(depth) : 0;
      const hits = tops.map(({ top, hit }) => hit * chanceOver((jawHeight - top) / doubt));
      return { jawHeight, risk: Math.min(1, Math.max(0, ...hits) + MISS_WEIGHT * miss) };
    });
    return descents.reduce((best, descent) => (descent.risk < best.risk - NEGLIGIBLE ? descent : best));
  }

  private obstaclesAt(share: number): Obstacle[] {
    const { stick, jaws } = this;
    const length = lengthOf(stick);
    const half = (jaws.opening / 2 + jaws.thickness) / length;
    const [acrossX, acrossY] = [half * (stick.a[1] - stick.b[1]), half * (stick.b[0] - stick.a[0])];
    // Three lines across the stick stand for the rectangle that the fingers sweep.
    const sweeps = [-0.5, 0, 0.5].map((along) => {
      const [x, y] = pointOn(stick, share + (along * jaws.width) / length);
      return { a: [x - acrossX, y - acrossY] as Point, b: [x + acrossX, y + acrossY] as Point };
    });
    const point = pointOn(stick, share);
    return this.neighbours.flatMap((other) => {
      if (distanceTo(other, point) > this.reach) return [];
      const apart = Math.min(...sweeps.map((sweep) => meetingOf(sweep, other).apart));
      const gap = (apart - other.widthPx / 2) / stick.widthPx;
      const hit = clamp((SAFE_GAP - gap) / (SAFE_GAP - SURE_HIT), 0, 1) ** 2;
      return hit > 0 ? [{ id: other.id, share: nearestShare(other, point), hit }] : [];
    });
  }
}
