import type { Ink } from '../../../contracts/lab/simulation.ts';
import {
  between,
  distance,
  isInside,
  mapQuad,
  type Point,
  type Quad,
  radians,
  rectangle,
  rotate,
} from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import type { Random } from '../../geometry/random.ts';
import { plus } from '../../geometry/vectors.ts';
import { TOUCHED_Z_MM } from '../builds.ts';
import type { Colour } from '../camera/render.ts';
import { BLACK, box, capsule, type Scenery } from '../camera/scenery.ts';
import { Collisions, GIVE_MM } from '../collisions.ts';
import type { Surroundings } from '../facet.ts';
import { Hand } from '../hand.ts';
import { BED_MM } from '../mechanics.ts';

/** It leaves the bed's markers clear. */
const SIDE_MM = 140;
const PAPER: Colour = [244, 242, 236];
const INK = { colour: [24, 32, 92] as Colour, widthMm: 0.9 };
/** A stroke keeps points that lie about this far apart. */
const STEP_MM = 1;
/** How far a person's stroke lies beside its place, and how far it wavers. */
const UNSTEADINESS_MM = { aim: 0.8, waver: 0.3 };

export interface PadView {
  centre: Point;
  angle: number;
  ink: Ink;
}

/** A pad of paper, under the machine's pen and a person's. */
export class Pad {
  readonly surfaceMm = TOUCHED_Z_MM;
  readonly ink: Ink = [];
  readonly corners: Quad;
  readonly hand: Hand;
  private readonly place: Omit<PadView, 'ink'>;
  private readonly random: Random;
  private readonly collisions: Collisions;
  /** The stroke that the machine's pen is drawing. */
  private stroke?: Point[];
  private wasOverPad?: boolean;

  constructor({ mechanics, random, collided }: Surroundings) {
    const centre: Point = [BED_MM / 2 + random.between(-2, 2), BED_MM / 2 + random.between(-2, 2)];
    const angle = radians(random.between(-2, 2));
    const outline = rectangle(SIDE_MM, -SIDE_MM, -SIDE_MM / 2, SIDE_MM / 2);
    this.place = { centre, angle };
    this.corners = mapQuad(outline, (corner) => plus(centre, rotate(corner, angle)));
    this.random = random;
    this.hand = new Hand(mechanics, random);
    this.collisions = new Collisions(collided);
  }

  follow(tip: Pose): void {
    const at: Point = [tip.xMm, tip.yMm];
    const isOverPad = isInside(at, this.corners);
    const depthMm = isOverPad ? this.surfaceMm - tip.zMm : -Infinity;
    const isHit = depthMm > GIVE_MM || (depthMm >= 0 && this.wasOverPad === false);
    this.collisions.follow(tip, isHit ? 'paper' : undefined);
    this.wasOverPad = isOverPad;
    this.stroke = this.extend(this.stroke, 'robot', depthMm >= 0 ? at : undefined);
  }

  /** A person draws the strokes in one visit. Resolves once the hand has left. */
  async write(strokes: Point[][] = []): Promise<void> {
    const path = strokes.flatMap((stroke) => this.unsteady(stroke).map((at, index) => ({ at, isFirst: index === 0 })));
    if (path.length === 0) return;
    let stroke: Point[] | undefined;
    await this.hand.trace(
      path.map(({ at }) => at),
      (index) => {
        const { at, isFirst } = path[index]!;
        stroke = this.extend(isFirst ? undefined : stroke, 'person', isInside(at, this.corners) ? at : undefined);
      },
    );
  }

  view(): PadView {
    return { ...this.place, ink: structuredClone(this.ink) };
  }

  /** Returns the stroke that goes on, which is none once the pen is off the paper. */
  private extend(stroke: Point[] | undefined, by: Ink[number]['by'], at?: Point): Point[] | undefined {
    if (!at) return undefined;
    if (!stroke) this.ink.push({ by, points: (stroke = [at]) });
    // The last point follows the pen until it is a step from the one before.
    if (stroke.length > 1 && distance(stroke.at(-2)!, stroke.at(-1)!) < STEP_MM) stroke.pop();
    stroke.push(at);
    return stroke;
  }

  private unsteady(stroke: Point[]): Point[] {
    const { aim, waver } = UNSTEADINESS_MM;
    const [dx, dy] = [this.random.between(-aim, aim), this.random.between(-aim, aim)];
    const phase = this.random.between(0, 2 * Math.PI);
    const points = stroke.flatMap((to, index) => {
      const from = stroke[index - 1] ?? to;
      const steps = Math.ceil(distance(from, to) / STEP_MM) || 1;
      return Array.from({ length: steps }, (_, step) => between(from, to, (step + 1) / steps));
    });
    return points.map((at, step) =>
      plus(at, [dx + waver * Math.sin(phase + step / 3), dy + waver * Math.sin(2 * phase + step / 4)]),
    );
  }
}

export function padScenery({ centre, angle, ink }: PadView): Scenery {
  const lines = ink.flatMap(({ points }) =>
    points.slice(1).map((to, from) => capsule(points[from]!, to, TOUCHED_Z_MM + 0.001, INK.widthMm, INK.colour)),
  );
  const slabs = [
    box(plus(centre, [2, -2]), 0.02, SIDE_MM + 2, SIDE_MM + 2, BLACK, { angle, softMm: 6, opacity: 0.55 }),
    box(centre, 2, SIDE_MM, SIDE_MM, [188, 186, 180], { angle }),
    box(centre, TOUCHED_Z_MM, SIDE_MM, SIDE_MM, PAPER, { angle }),
    ...lines,
  ];
  return { slabs, tool: 'stylus', topMm: TOUCHED_Z_MM };
}
