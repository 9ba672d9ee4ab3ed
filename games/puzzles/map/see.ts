import { marginOf } from '../../../lib/imaging/grid/choice.ts';
import { cellName, cellsOf, centreOf, EMPTY, Failure, innerEdgesOf, WALL, wallsBetween } from '../kit/index.ts';
import type { Point } from '../kit/index.ts';
import { certain, disc, inCells, likeliest, type PuzzleReader, type Sight } from '../kit/see.ts';
import { regionOfEach, regionsWithin } from '../rules/regions.ts';
import { joinedUp, uncut } from './borders.ts';
import { coloursIn } from './colours.ts';
import { COLOURS, parseId, printId } from './rules.ts';
import signs from './signs.ts';

const FILLS = ['#b28066', '#ccb266', '#809966', '#8c7359'];
/** A cost. The rules cannot check a border. */
const CLEAR_CUT = 3;

/** Each cell's colour, and which edges part two regions. Those of a known puzzle are as its game ID has them. */
function mapIn(sight: Sight) {
  const [edges, cells] = [innerEdgesOf(sight), sight.width * sight.height];
  // The app cuts no cell beside the frame.
  const isInner = ([x, y]: Point) => Math.min(x, y, sight.width - x, sight.height - y) > 1;
  const seenCuts = sight.classes('cut').map((cut) => (isInner(cut.place) ? cut : certain(cut.place, EMPTY)));
  const lines = joinedUp(sight, [...seenCuts, ...sight.classes('edge')]);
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
  return { colours: coloursIn(sight, regionOf, cuts), walls };
}

export default {
  signs,
  clues(sight) {
    const { colours, walls } = mapIn(sight);
    return [...colours, ...walls];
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
      sight.knownId ? mapIn(sight).colours : cellsOf(sight).map((cell) => certain(centreOf(sight, cell), EMPTY)),
  },
  assumes: () => "A player's colours look just like the clues, so every coloured region is taken as a clue.",
  drawAnswers(solution, id) {
    const { regions, clues } = parseId(id);
    const regionOf = regionOfEach(regions);
    return inCells(solution, (colour, cell) => (clues[regionOf[cell]!] ? '' : disc(FILLS[Number(colour)])));
  },
} satisfies PuzzleReader;
