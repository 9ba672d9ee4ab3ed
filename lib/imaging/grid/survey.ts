import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { mean, quantile, range, softmax } from '../../geometry/statistics.ts';
import type { Mat } from '../opencv.ts';
import { choice, type Choice } from './choice.ts';
import { gameOf } from './grid.ts';
import { fitNodes, type Lattice, type Sighting } from './lattice.ts';
import { levelsIn, type Outputs } from './network.ts';
import type { Photo } from './photo.ts';

/** The grid network's first channels. Those of the layers follow, and then those of the kinds. */
export const HEADS = { inside: 0, across: 1, down: 2, blurred: 3, quarters: 4, layers: 8 };
export const CELL_PX = 16;
/** The network gives an offset in this part of a cell. */
export const OFFSET_UNIT = 0.1;

/** So many cells of a lattice from `first`, framed so that each corner, edge and cell is in the middle of 8x8 pixels. */
export function viewOfCells(photo: Photo, { toPicture }: Lattice, first: Point, [columns, rows]: Point): Mat {
  const [left, top] = [first[0] - 0.25, first[1] - 0.25];
  return photo.view(
    toPicture,
    { left, top, right: left + columns, bottom: top + rows },
    CELL_PX * columns,
    CELL_PX * rows,
  );
}

/** A lattice moved to where its nodes were seen, and how many cells the worst of them were off. */
interface Adjusted {
  lattice: Lattice;
  slip: number;
}

/** All that the grid network says of a lattice, and of the cells just beyond it. */
export class Survey {
  /** The probability of each kind of grid. */
  readonly kinds: Map<string, number>;
  private readonly outputs: Outputs;
  private adjustment?: Adjusted;

  constructor(
    readonly photo: Photo,
    readonly lattice: Lattice,
  ) {
    const view = viewOfCells(photo, lattice, [-1, -1], [lattice.width + 3, lattice.height + 3]);
    this.outputs = photo.networks.run('grid', [view], levelsIn(view));
    const { kinds, firstKind } = photo.networks.classes;
    const odds = softmax(kinds.map((_, kind) => this.overall(firstKind + kind)));
    this.kinds = new Map(kinds.map((kind, at) => [kind, odds[at]!]));
  }

  /** The kinds of game that its networks know. */
  get knownKinds(): string[] {
    return this.photo.networks.classes.kinds.slice(1);
  }

  /** Of the game that a kind belongs to, in any of its variants. */
  oddsOfGame(kind: string): number {
    return [...this.kinds].reduce((sum, [other, odds]) => sum + (gameOf(other) === gameOf(kind) ? odds : 0), 0);
  }

  get isBlurred(): boolean {
    return this.overall(HEADS.blurred) > 0;
  }

  /** The probability that the lattice must be turned not at all, once, twice and three times to be upright. */
  get turns(): number[] {
    return softmax(range(4, HEADS.quarters).map((channel) => this.overall(channel)));
  }

  /** The logarithm of the odds that a place belongs to the grid. */
  insideAt(place: Point): number {
    return this.scoreAt(HEADS.inside, place);
  }

  classesAt(layer: string, place: Point): Choice {
    const trained = this.photo.networks.classes.layers[layer];
    if (!trained) throw new Failure('unsupported', `The networks were not trained on "${layer}"; see scripts/train.`);
    const odds = softmax(trained.classes.map((_, at) => this.scoreAt(trained.first + at, place)));
    return choice(
      place,
      trained.classes.map((value, at) => [value, -Math.log(Math.max(odds[at]!, 1e-12))]),
    );
  }

  get adjusted(): Adjusted {
    return (this.adjustment ??= this.adjust());
  }

  private adjust(): Adjusted {
    const { width, height, toPicture } = this.lattice;
    const slips: number[] = [];
    const sightings = range((width + 1) * (height + 1)).flatMap((node): Sighting[] => {
      const place: Point = [node % (width + 1), Math.floor(node / (width + 1))];
      if (this.insideAt(place) < 0) return [];
      const [x, y] = [HEADS.across, HEADS.down].map((head) => OFFSET_UNIT * this.scoreAt(head, place)) as Point;
      slips.push(distance([x, y], [0, 0]));
      return [{ place, at: toPicture([place[0] + x, place[1] + y]) }];
    });
    const fitted = sightings.length > width + height + 2 ? fitNodes(sightings) : undefined;
    return fitted
      ? { lattice: { width, height, toPicture: fitted }, slip: quantile(slips, 0.985) }
      : { lattice: this.lattice, slip: 0 };
  }

  private scoreAt(channel: number, [x, y]: Point): number {
    const { width, height, values } = this.outputs;
    return values[(channel * height + Math.round(2 * y) + 2) * width + Math.round(2 * x) + 2]!;
  }

  /** The mean over the lattice's own places. */
  private overall(channel: number): number {
    const { width, height, values } = this.outputs;
    return mean(
      range(2 * this.lattice.height + 1, 2).map((row) => {
        const first = (channel * height + row) * width + 2;
        return mean(values.subarray(first, first + 2 * this.lattice.width + 1));
      }),
    );
  }
}
