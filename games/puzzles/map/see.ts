import { Failure } from '../../../contracts/messages/failure.ts';
import { mean } from '../../../lib/geometry/statistics.ts';
import { type Choice, likeliest, marginOf } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { innerEdgesOf } from '../rules/edges.ts';
import { cellName, cellsOf, centreOf, EMPTY } from '../rules/grid.ts';
import { regionOfEach, regionsWithin } from '../rules/regions.ts';
import { WALL, wallsBetween } from '../rules/signs.ts';
import { certain, oddsOf, weighed } from '../see/choices.ts';
import { disc, inCells } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import type { Sight } from '../see/sight.ts';
import { halfAt, joinedUp, uncut } from './borders.ts';
import { COLOURS, parseId, printId } from './rules.ts';
import signs from './signs.ts';

const FILLS = ['#b28066', '#ccb266', '#809966', '#8c7359'];
/** The cells of a region are seen alike, so all of them together count as so many separate votes. */
const VOTES = 3;
/** A cost. The rules cannot check a border. */
const CLEAR_CUT = 3;

/** The region of each cell, and which edges part two. Those of a known puzzle are as its game ID has them. */
function bordersIn(sight: Sight) {
  const [edges, cells] = [innerEdgesOf(sight), sight.width * sight.height];
  const lines = joinedUp(sight, [...sight.classes('cut'), ...sight.classes('edge')]);
  const cuts = lines.slice(0, cells).map(likeliest);
  const gaps = edges.flatMap((edge, at) => (likeliest(lines[cells + at]!) === WALL ? [] : [edge.cells]));
  const unclear = sight.knownId ? undefined : lines.slice(0, cells).find((cut) => marginOf(cut) < CLEAR_CUT);
  const regionOf = sight.knownId ? regionOfEach(parseId(sight.knownId).regions) : uncut(sight, cuts, gaps);
  if (unclear || !regionOf) {
    const where = unclear ? ` at ${cellName(unclear.place)}` : '';
    throw new Failure('no-grid', `Cannot follow the map's borders${where}; take the picture from nearer.`);
  }
  const walls = edges.map(({ middle, cells: [one, other] }, at) =>
    cuts[one!] === EMPTY && cuts[other!] === EMPTY
      ? lines[cells + at]!
      : certain(middle, regionOf[one!] === regionOf[other!] ? EMPTY : WALL),
  );
  return { regionOf, cuts, walls };
}

/** For each cell, that of its region. Both sides of an edge inside a region show it, however their cells are cut. */
function coloursIn(sight: Sight, { regionOf, cuts }: ReturnType<typeof bordersIn>): Choice[] {
  const layers = [sight.classes('top'), sight.classes('bottom')];
  const halves = new Map(regionOf.map((region) => [region, new Set<number>()]));
  for (const { cells } of innerEdgesOf(sight)) {
    const [one, other] = cells as [number, number];
    if (regionOf[one] !== regionOf[other]) continue;
    halves
      .get(regionOf[one]!)!
      .add(halfAt(cuts, one, other - one))
      .add(halfAt(cuts, other, one - other));
  }
  const colours = new Map<number, Choice>();
  return regionOf.map((region, cell) => {
    const place = centreOf(sight, cell);
    // A doubt is raised once, in the region's first cell.
    if (colours.has(region)) return certain(place, likeliest(colours.get(region)!));
    const own = halves.get(region)!.size > 0 ? [...halves.get(region)!] : [2 * cell];
    const shareOf = (value: string) => mean(own.map((half) => oddsOf(layers[half % 2]![half >> 1]!, value)));
    const values = [EMPTY, ...COLOURS, SOMETHING_ELSE];
    colours.set(
      region,
      weighed(
        place,
        values.map((value) => [value, shareOf(value) ** Math.min(VOTES, own.length)]),
      ),
    );
    return colours.get(region)!;
  });
}

export default {
  signs,
  clues(sight) {
    const borders = bordersIn(sight);
    return [...coloursIn(sight, borders), ...borders.walls];
  },
  toId(values, { width, height }) {
    const [size, walls] = [{ width, height }, values.slice(width * height)];
    const regions = regionsWithin(size, (edge) => walls[edge] === WALL);
    const clues = regions.map(([first]) => (COLOURS.includes(values[first!]!) ? values[first!]! : null));
    return wallsBetween(regions, size).join() === walls.join() ? printId({ ...size, regions, clues }) : undefined;
  },
  fromId(id) {
    const { regions, clues, ...size } = parseId(id);
    return [
      ...regionOfEach(regions).map((region) => clues[region] ?? EMPTY),
      ...(wallsBetween(regions, size) as string[]),
    ];
  },
  // A player's colours look just like the clues, so there are marks only where the puzzle is known.
  marks: {
    on: 'free cells',
    read: (sight) =>
      sight.knownId
        ? coloursIn(sight, bordersIn(sight))
        : cellsOf(sight).map((cell) => certain(centreOf(sight, cell), EMPTY)),
  },
  drawAnswers(solution, id) {
    const { regions, clues } = parseId(id);
    const regionOf = regionOfEach(regions);
    return inCells(solution, (colour, cell) => (clues[regionOf[cell]!] ? '' : disc(FILLS[Number(colour)])));
  },
} satisfies PuzzleReader;
