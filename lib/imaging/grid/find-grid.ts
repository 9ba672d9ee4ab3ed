// The one road to a grid: find its lattice, prove its extent, and let the gate name it.
import { centroid, isConvexClockwise, isInside, type Point, scaledQuad } from '../../../contracts/messages/geometry.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { checkCorners } from '../picture.ts';
import { probe } from '../stages/probe.ts';
import { type Extent, findExtent, isSnug } from './extent.ts';
import { GATE } from './gate.ts';
import { fits, gameOf, type Grid, type Sought } from './grid.ts';
import { areaOf, bendOf, cornersOf, latticeWithin, pitchOf, turned } from './lattice.ts';
import { networkSets } from './network.ts';
import { refusalOf } from './refusals.ts';
import { type Search, searchOf } from './search.ts';
import { Survey } from './survey.ts';
import { readTexts } from './text.ts';
import { surveysWithin } from './within.ts';

const SURELY_UPRIGHT = 0.9;
/** How many times less doubtful another turn must be than the way that a grid lies. */
const CLEARLY = 20;
const SAME_PITCH = 0.15;
const DWARFED = 2.5;
/** A grid that takes less of the picture than this, such as an app's icon, is not what the picture is of. */
const LEAST_SHARE = 0.015;

/** Fails as `no-grid` or `unknown-game`, with the cause. */
export async function findGrid(bytes: Buffer, sought: Sought): Promise<Grid> {
  const searches = await searchesFor(bytes, sought);
  const search = searches[0]!;
  if (sought.within) checkCorners(sought.within.corners, search.photo.picture.original);
  const games = [...new Set(sought.kinds.map(gameOf))];
  const oddsOf = ({ survey }: Extent) => games.reduce((sum, game) => sum + survey.oddsOfGame(game), 0);
  const { scale } = search.photo.picture;
  if (!sought.within) probe?.nodes(search.glance.nodes.map(([x, y]) => [x / scale, y / scale]));

  const seen: Extent[] = [];
  const mayBeIt = (extent: Extent) =>
    extent.edges === 'proved' &&
    fits(sought, extent.survey.lattice) &&
    (sought.isNamed || sought.within !== undefined || shareOfPicture(extent) >= LEAST_SHARE) &&
    !seen.some((other) => {
      const isOfGame = oddsOf(other) >= GATE.sure;
      // One of a size that the game cannot have has run over into its surroundings.
      const isWhole = isSnug(other) && (!isOfGame || fits(sought, other.survey.lattice));
      return (isWhole && isPartOf(extent, other)) || (isOfGame && isDwarfedBy(extent, other));
    });
  for (const extent of inTurn(searches.map((one) => candidates(one, sought)))) {
    // Moire can give a lattice that fits only in part. It stands only if no other is found.
    if (mayBeIt(extent) && oddsOf(extent) >= GATE.sure && (sought.within || isSnug(extent)))
      return gridOf(extent.survey, sought);
    seen.push(extent);
    if (probe) traceRefusal(extent, fits(sought, extent.survey.lattice), oddsOf(extent));
    if (!sought.isNamed && extent.edges === 'proved' && isOtherGame(extent.survey, sought)) break;
  }
  const meritOf = (extent: Extent) =>
    Math.min(oddsOf(extent), GATE.sure) - extent.survey.adjusted.slip - bendOf(extent.survey.lattice) / 10;
  const least = sought.isKnown ? 0 : sought.isNamed ? GATE.plausible : sought.isChecked ? GATE.likely : GATE.sure;
  const [likeliest] = seen
    .filter((one) => mayBeIt(one) && oddsOf(one) >= least)
    .sort((a, b) => meritOf(b) - meritOf(a));
  if (likeliest) return gridOf(likeliest.survey, sought);
  throw refusalOf(seen, sought);
}

/** One for each set of networks that knows a kind that is sought. */
async function searchesFor(bytes: Buffer, { kinds, isNamed }: Sought): Promise<Search[]> {
  const sets = [...networkSets().values()].filter(({ classes }) => kinds.some((kind) => classes.kinds.includes(kind)));
  if (sets.length === 0)
    throw new Failure('unsupported', `No networks were trained on pictures of ${kinds[0]}; see scripts/train.`);
  const searches: Search[] = [];
  for (const networks of sets) searches.push(await searchOf(bytes, networks));
  return !isNamed && searches.length > 1 && searches[0]!.isHeapOfRods ? searches.slice(0, 1) : searches;
}

/** The first of each, then the second of each, since each yields what is quickest to find first. */
function* inTurn<Item>(sources: Iterator<Item>[]): Generator<Item> {
  for (let source = sources.shift(); source; source = sources.shift()) {
    const next = source.next();
    if (next.done) continue;
    yield next.value;
    sources.push(source);
  }
}

const shareOfPicture = ({ survey: { lattice, photo } }: Extent) =>
  areaOf(lattice) / (photo.picture.width * photo.picture.height);

/** Such as the rows above a dialog, which can look whole. */
function isPartOf({ survey: { lattice } }: Extent, { survey: { lattice: whole }, edges }: Extent): boolean {
  return (
    edges === 'proved' &&
    whole.width * whole.height > lattice.width * lattice.height &&
    Math.abs(Math.log(pitchOf(whole) / pitchOf(lattice))) < SAME_PITCH &&
    isInside(centroid(cornersOf(lattice)), cornersOf(whole))
  );
}

/** Such as yesterday's solution, beside a puzzle that is cut off. */
const isDwarfedBy = (extent: Extent, other: Extent) =>
  DWARFED * areaOf(extent.survey.lattice) < areaOf(other.survey.lattice);

function* candidates(search: Search, { within, near }: Sought): Generator<Extent> {
  const { photo } = search;
  const { scale } = photo.picture;
  if (within) {
    for (const survey of surveysWithin(photo, { ...within, corners: scaledQuad(within.corners, scale) }))
      yield { survey, edges: 'proved' };
    return;
  }
  const again =
    near && isConvexClockwise(near.corners) && findExtent(photo, latticeWithin(scaledQuad(near.corners, scale), near));
  if (again) yield again;
  yield* search.grids();
}

const isOtherGame = (survey: Survey, { kinds }: Sought) =>
  survey.knownKinds.some((kind) => !kinds.includes(kind) && survey.kinds.get(kind)! >= GATE.sure);

function gridOf(found: Survey, sought: Sought): Grid {
  const oddsOf = (kind: string) => found.kinds.get(kind) ?? 0;
  const kind = sought.kinds.reduce((best, other) => (oddsOf(other) > oddsOf(best) ? other : best));

  const asGrid = (survey: Survey): Grid => {
    const { photo } = survey;
    const { lattice } = survey.adjusted;
    const { scale, original } = photo.picture;
    return {
      kind,
      confidence: found.oddsOfGame(kind),
      oddsOf: (game) => found.oddsOfGame(game),
      rivals: () => rivalsOf(survey),
      isBlurred: survey.isBlurred,
      width: lattice.width,
      height: lattice.height,
      picture: original,
      corners: scaledQuad(cornersOf(lattice), 1 / scale),
      toPicture: (place) => lattice.toPicture(place).map((px) => px / scale) as Point,
      classesAt: (layer, place) => survey.classesAt(layer, place),
      textsIn: (boxes) => readTexts(photo, lattice.toPicture, boxes),
      view: (box, widthPx, heightPx) => photo.view(lattice.toPicture, box, widthPx, heightPx),
      turned: () => asGrid(turnedBy(survey, 1)),
      mirrored: () =>
        asGrid(new Survey(photo, { ...lattice, toPicture: ([x, y]) => lattice.toPicture([lattice.width - x, y]) })),
    };
  };
  const grid = asGrid(found.photo.networks.classes.kindsWithNoTop.includes(kind) ? found : upright(found));
  probe?.grid(grid);
  return grid;
}

const rivalsOf = ({ photo, adjusted }: Survey) =>
  [...networkSets().values()]
    .filter((networks) => networks !== photo.networks)
    .map((networks) => new Survey(photo.seenBy(networks), adjusted.lattice))
    .flatMap((survey) => survey.knownKinds.filter((kind) => survey.kinds.get(kind)! > GATE.probable).map(gameOf));

const turnedBy = (survey: Survey, quarters: number) =>
  new Survey(survey.photo, turned(survey.adjusted.lattice, quarters));

/** The network knows an upright grid better than it knows which way another lies. One that hardly shows its top stays. */
function upright(found: Survey): Survey {
  const { turns } = found;
  if (turns[0]! >= SURELY_UPRIGHT) return found;
  for (const quarters of [1, 2, 3].sort((a, b) => turns[b]! - turns[a]!)) {
    const survey = turnedBy(found, quarters);
    if (survey.turns[0]! >= SURELY_UPRIGHT && 1 - survey.turns[0]! < (1 - turns[0]!) / CLEARLY) return survey;
  }
  return found;
}

function traceRefusal({ survey: { lattice, photo }, edges }: Extent, hasFittingSize: boolean, odds: number): void {
  const { width, height } = lattice;
  const toPicture = (place: Point) => lattice.toPicture(place).map((px) => px / photo.picture.scale) as Point;
  probe?.lattice({ width, height, toPicture });
  const reasons = {
    'cut-off': 'It runs out of the picture.',
    open: 'It is not clear where it ends.',
    proved: hasFittingSize ? `It is only ${Math.round(100 * odds)} % like what was sought.` : 'Its size does not fit.',
  };
  probe?.refuse(`${width}x${height} cells: ${reasons[edges]}`);
}
