import { deepestIn, depthIn } from '../../../lib/geometry/polygons.ts';
import type { Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { distance, Failure, type Point } from '../kit/index.ts';
import { disc } from '../kit/see.ts';
import type { Hints } from '../schemas/scene.ts';
import type { FigureReader } from '../see/figures/figure-reader.ts';
import { BLUENESS, type Drawing, drawingsOn } from './drawing.ts';
import { BLUE, counted, parsePosition, PLAIN, type Position, printPosition, rollsOf, UNKNOWN } from './position.ts';
import { type Cube, inGridUnits, parseId } from './rules.ts';
import { drawnFaces } from './solids.ts';

/** The radius of the smallest patch whose colour can be told. */
const LEAST_RADIUS_PX = 1.3;

export default {
  read(sheet, hints) {
    if (!sheet.hasBlue) return undefined;
    for (const drawing of drawingsOn(sheet, hints)) {
      const { width, height, rowHeight, toPicture } = drawing;
      const puzzle = { ...drawing, blue: [] };
      const seen = coloursOf(sheet, drawing);
      const position = counted(puzzle, remembered(puzzle, seen, hints) ?? seen);
      if (!position)
        throw new Failure('unsure', 'The picture shows Cube, but not as much blue as its solid has faces.');
      const fromGrid = ([x, y]: Point) => toPicture([x, y * rowHeight]);
      return { ...printPosition(puzzle, position), width, height, toPicture: fromGrid, confidence: 1 };
    }
    return undefined;
  },

  drawAnswers(_, id) {
    const puzzle = parseId(id);
    return puzzle.centres.flatMap((centre, cell) =>
      puzzle.blue[cell] ? [{ at: inGridUnits(puzzle, centre), svg: `<g transform="scale(0.5)">${disc()}</g>` }] : [],
    );
  },
} satisfies FigureReader;

function coloursOf(sheet: Sheet, { solid, cells, centres, at, toPicture }: Drawing): Position {
  const faces = drawnFaces(solid, cells[at]!);
  const colourOf = ([place, radius]: [Point, number]) => {
    const pixel = toPicture(place);
    if (radius <= 0 || distance(pixel, toPicture([place[0] + radius, place[1]])) < LEAST_RADIUS_PX) return UNKNOWN;
    const blueness = sheet.bluenessAt(pixel);
    return blueness > BLUENESS.least ? BLUE : blueness < BLUENESS.most ? PLAIN : UNKNOWN;
  };
  const inView = (corners: Point[]) => (place: Point) =>
    Math.min(depthIn(corners, place), ...faces.map((face) => (face ? -depthIn(face, place) : Infinity)));
  return Uint8Array.from([
    at,
    ...faces.map((face) => (face ? colourOf(deepestIn(face)) : UNKNOWN)),
    ...cells.map((corners, cell) => {
      const isClear = distance(centres[cell]!, centres[at]!) > 1.3;
      return colourOf(isClear ? [centres[cell]!, 0.25] : deepestIn(corners, inView(corners)));
    }),
  ]);
}

/** With what is hidden taken from the position before, if the picture shows that or one roll more. */
function remembered(puzzle: Cube, seen: Position, { before }: Hints): Position | undefined {
  const earlier = before && parseId(before.id);
  if (earlier?.solid !== puzzle.solid || String(earlier.sides) !== String(puzzle.sides)) return undefined;
  const position = parsePosition(earlier, before!.marks);
  const { exits, play } = rollsOf(puzzle);
  if (exits[earlier.at]!.includes(puzzle.at)) play(position, puzzle.at);
  const merged = seen.map((colour, at) => (at > 0 && colour === UNKNOWN ? position[at]! : colour));
  const agrees = position.every((colour, at) => colour === merged[at] || (at > 0 && colour === UNKNOWN));
  return agrees ? counted(puzzle, merged) : undefined;
}
