// What a picture shows of a tiling that has been laid over it.
import type { Mapping } from '../../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../../contracts/pictures/surroundings.ts';
import { deepestIn } from '../../../../lib/geometry/polygons.ts';
import { median, quantile } from '../../../../lib/geometry/statistics.ts';
import { minus, plus } from '../../../../lib/geometry/vectors.ts';
import type { Sheet } from '../../../../lib/imaging/figures/sheet.ts';
import { Photo } from '../../../../lib/imaging/grid/photo.ts';
import { readTexts } from '../../../../lib/imaging/grid/text.ts';
import { cv, takeData } from '../../../../lib/imaging/opencv.ts';
import { brightness, colourAt } from '../../../../lib/imaging/pixels.ts';
import { between, boxAt, centred, distance, EMPTY, LINE, mean, NO_LINE, range } from '../../kit/index.ts';
import type { Point } from '../../kit/index.ts';
import { certain, type Choice, numbersFrom, renamed } from '../../kit/see.ts';
import type { Tiling } from './tiling.ts';

/** Of the usual dot's darkness. */
const FAINTEST_DOT = 0.3;
/** In tiles from the middle of an edge: across its line, and on the paper beside it. */
const [ACROSS, BESIDE] = [[-0.075, -0.0375, 0, 0.0375, 0.075], 0.17];
const UNDER_DIGIT = range(35).map((at): Point => [((at % 5) - 2) * 0.07, (Math.floor(at / 5) - 3) * 0.06]);
/** Of a cell that is written on: against its paper, and against the usual clue. */
const LEAST_CONTRAST = { ofPaper: 0.1, ofClue: 0.35 };
/** In tiles: a stroke that covers a line and its dots. */
const RUBBER = 0.2;
/** Of the usual line's strength: one that is crossed out has at most the first, and any other at least the second. */
const STRENGTH = { faint: 0.36, full: 0.45 };
/** Of a line's strength: one that is drawn is at most so yellow, and one that is undecided at least so. */
const YELLOW = { drawn: 0.3, undecided: 0.36 };

export function hasEveryDot(sheet: Sheet, { cells }: Tiling, toPicture: Mapping): boolean {
  const darkness = cells.flat().map((corner) => sheet.darknessAt(toPicture(corner)));
  return darkness.every((one) => one > FAINTEST_DOT * median(darkness));
}

/** The colour of an edge's line, and that of the paper beside it. */
function coloursOf(sheet: Sheet, [a, b]: [Point, Point], toPicture: Mapping): { line: Rgb; paper: Rgb } {
  const [x, y] = minus(b, a).map((step) => step / distance(a, b)) as Point;
  const coloursAt = (offsets: number[]) =>
    [0.35, 0.5, 0.65].flatMap((share) =>
      offsets.map((offset) => sheet.colourAt(toPicture(plus(between(a, b, share), [y * offset, -x * offset])))),
    );
  const blend = (colours: Rgb[], pick: (levels: number[]) => number) =>
    [0, 1, 2].map((channel) => pick(colours.map((colour) => colour[channel]!))) as Rgb;
  // A digit may lie beside the line.
  const paper = blend(coloursAt([-BESIDE, BESIDE]), (levels) => quantile(levels, sheet.isDark ? 0.3 : 0.7));
  return { line: blend(coloursAt(ACROSS), mean), paper };
}

const linesOf = ({ edges, toTiles }: Tiling) => edges.map(({ ends }) => ends.map(toTiles) as [Point, Point]);

/** Undefined for an edge that is unclear. */
export function marksOn(sheet: Sheet, tiling: Tiling, toPicture: Mapping): (string | undefined)[] {
  const inks = linesOf(tiling).map((ends) => {
    const { line, paper } = coloursOf(sheet, ends, toPicture);
    const [red, green, blue] = line.map((level, at) => (level - paper[at]!) / (sheet.isDark ? 255 : paper[at]!)) as Rgb;
    const strength = Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
    return { strength, yellow: (Math.min(red, green) - blue) / strength };
  });
  const strong = inks.filter(
    ({ strength }) =>
      strength >
      STRENGTH.faint *
        quantile(
          inks.map((ink) => ink.strength),
          0.8,
        ),
  );
  const undecided = strong.filter(({ yellow }) => yellow > YELLOW.undecided);
  const usual = median((undecided.length > 0 ? undecided : strong).map(({ strength }) => strength));
  return inks.map(({ strength, yellow }) => {
    if (!(strength > STRENGTH.full * usual)) return strength < STRENGTH.faint * usual ? NO_LINE : undefined;
    return yellow > YELLOW.undecided ? EMPTY : yellow < YELLOW.drawn ? LINE : undefined;
  });
}

/** The app writes a clue where its cell has the most room. Places are in tiles. */
export function cluesOn(sheet: Sheet, tiling: Tiling, toPicture: Mapping): Choice[] {
  const photo = withoutLines(sheet, tiling, toPicture);
  const places = tiling.cells.map((corners) => deepestIn(corners)[0]);
  // The network would take the grain of blank paper for strokes.
  const contrasts = places.map((place) => {
    const levels = UNDER_DIGIT.map((way) => brightness(colourAt(photo.picture, toPicture(plus(place, way)))));
    return (Math.max(...levels) - Math.min(...levels)) / (sheet.isDark ? 255 : Math.max(...levels));
  });
  const least = Math.max(LEAST_CONTRAST.ofPaper, LEAST_CONTRAST.ofClue * quantile(contrasts, 0.9));
  const written = range(places.length).filter((cell) => contrasts[cell]! > least);
  const boxes = written.map((cell) => {
    const sides = tiling.cells[cell]!.length;
    return {
      box: boxAt(places[cell]!, centred(sides > 10 ? 0.96 : 0.72, 0.72)),
      allows: (text: string) => numbersFrom(0, sides - 1)(text, 0),
    };
  });
  const texts = readTexts(photo, toPicture, boxes).map((clue) => renamed(clue, (text) => text || EMPTY));
  return places.map((place, cell) => texts[written.indexOf(cell)] ?? certain(place, EMPTY));
}

/** The text network has not learned to look past slanted lines. */
function withoutLines(sheet: Sheet, tiling: Tiling, toPicture: Mapping): Photo {
  const { picture } = sheet.photo;
  const copy = new cv.Mat(picture.rgb, picture.height, picture.width, cv.CV_8UC3);
  for (const [a, b] of linesOf(tiling)) {
    const [from, to] = [a, b].map(toPicture) as [Point, Point];
    const widthPx = Math.ceil((RUBBER * distance(from, to)) / distance(a, b));
    const paper = new cv.Vec3(...coloursOf(sheet, [a, b], toPicture).paper);
    const [start, end] = [from, to].map(([x, y]) => new cv.Point2(Math.floor(x), Math.floor(y)));
    copy.drawLine(start!, end!, paper, widthPx);
  }
  return new Photo({ ...picture, rgb: takeData(copy) });
}
