// The grids of one picture. Each game asks in turn, so what has been found is kept for the next.
import { loadOpenCv, cv } from '../opencv.ts';
import { decodePicture } from '../picture.ts';
import { type Extent, findExtent, isSnug } from './extent.ts';
import { GATE } from './gate.ts';
import { type Box, gameOf } from './grid.ts';
import { boxRound, cornersOf, type Lattice, pitchOf } from './lattice.ts';
import { linkNodes } from './link.ts';
import { basicNetworks, type Networks } from './network.ts';
import { type Glance, glanceAt, scaleFor, USUAL_AREA_PX, wholeOf } from './nodes.ts';
import { Photo } from './photo.ts';

const WORKING_SIDE_PX = 1600;
/** Shrinking a picture this little would cost time and detail. */
const WEBCAM_SIDE_PX = 1920;
const MOST_LATTICES_A_GLANCE = 4;
/** In the finder's pixels: the cells that it sees best, and the smallest that it is sure to tell apart. */
const PITCH_PX = { best: 20, least: 10 };
const MOST_AREA_PX = 4 * USUAL_AREA_PX;
/** How far round a lattice a closer look reaches, as a share of its size. It may be a small part of its grid. */
const SURROUNDINGS = 0.3;
/** Squares on rods. With `some` and no lattice, a picture is not worth a slow look; with a `heap`, it is no drawing. */
const ON_RODS = { some: 40, heap: 400 };

export class Search {
  private first?: Glance;
  /** At the first glance, unless its cells were too small to tell. */
  largest?: Lattice;
  private readonly found: Extent[] = [];
  private readonly finder = this.find();

  /** With the search of other networks, whose lattice is tried first, since that often saves running the finder. */
  constructor(
    readonly photo: Photo,
    private readonly earlier?: Search,
  ) {}

  /** At the whole picture. */
  get glance(): Glance {
    const whole = wholeOf(this.photo);
    return (this.first ??= glanceAt(this.photo, whole, scaleFor(whole, USUAL_AREA_PX)));
  }

  get isHeapOfRods(): boolean {
    return this.squaresOnRods > ON_RODS.heap;
  }

  /** Of the grids that have been found so far. */
  get clearGames(): string[] {
    return this.found
      .filter((extent) => extent.edges === 'proved' && isSnug(extent))
      .flatMap(({ survey }) => survey.knownKinds.filter((kind) => survey.kinds.get(kind)! > GATE.certain).map(gameOf));
  }

  private get squaresOnRods(): number {
    return this.glance.rods.filter((odds) => odds > 0.9).length;
  }

  /** The quickest to find come first. */
  *grids(): Generator<Extent> {
    for (let at = 0; ; at++) {
      if (at === this.found.length) {
        const next = this.finder.next();
        if (next.done) return;
        this.found.push(next.value);
      }
      yield this.found[at]!;
    }
  }

  private *find(): Generator<Extent, void> {
    if (this.earlier?.largest) yield* this.extentsOf([this.earlier.largest]);
    const { photo, glance } = this;
    const lattices = latticesIn(glance);
    const [largest] = lattices;
    const isSmall = largest && pitchOf(largest) * glance.scale < PITCH_PX.least;
    if (!isSmall) this.largest = largest;
    if (isSmall) yield* this.extentsOf(this.closerTo(largest));
    yield* this.extentsOf(lattices);
    if (largest && !isSmall) yield* this.extentsOf(this.closerTo(largest));
    if (!largest && this.squaresOnRods > ON_RODS.some) return;

    const whole = wholeOf(photo);
    for (const areaPx of [USUAL_AREA_PX / 4, MOST_AREA_PX]) {
      const scale = scaleFor(whole, areaPx);
      if (Math.abs(Math.log(scale / glance.scale)) > 0.2)
        yield* this.extentsOf(latticesIn(glanceAt(photo, whole, scale)));
    }
  }

  private closerTo(lattice: Lattice): Lattice[] {
    const [round, whole] = [boxRound(cornersOf(lattice)), wholeOf(this.photo)];
    const margin = SURROUNDINGS * Math.max(round.right - round.left, round.bottom - round.top);
    const box: Box = {
      left: Math.max(0, round.left - margin),
      top: Math.max(0, round.top - margin),
      right: Math.min(whole.right, round.right + margin),
      bottom: Math.min(whole.bottom, round.bottom + margin),
    };
    const scale = Math.min(PITCH_PX.best / pitchOf(lattice), scaleFor(box, MOST_AREA_PX));
    return scale > 0 ? latticesIn(glanceAt(this.photo, box, scale)) : [];
  }

  private *extentsOf(lattices: Lattice[]): Generator<Extent> {
    for (const lattice of lattices) {
      const extent = findExtent(this.photo, lattice);
      if (extent) yield extent;
    }
  }
}

export const latticesIn = ({ nodes, scale }: Glance): Lattice[] =>
  linkNodes(nodes, scale).slice(0, MOST_LATTICES_A_GLANCE);

export async function photoOf(bytes: Buffer): Promise<Photo> {
  const [picture] = await Promise.all([
    decodePicture(bytes, WORKING_SIDE_PX, WEBCAM_SIDE_PX),
    cv ? Promise.resolve() : loadOpenCv(),
  ]);
  return new Photo(picture);
}

let latest: { bytes: Buffer; photo: Photo; searches: Map<Networks, Search> } | undefined;

export async function searchOf(bytes: Buffer, networks = basicNetworks()): Promise<Search> {
  if (latest?.bytes !== bytes) {
    latest = undefined;
    latest = { bytes, photo: await photoOf(bytes), searches: new Map() };
  }
  const { photo, searches } = latest;
  if (!searches.has(networks)) searches.set(networks, new Search(photo.seenBy(networks), [...searches.values()][0]));
  return searches.get(networks)!;
}

/** The games that any search of this picture has so far found beyond doubt. */
export const clearGamesIn = (bytes: Buffer): string[] =>
  latest?.bytes === bytes ? [...latest.searches.values()].flatMap(({ clearGames }) => clearGames) : [];
