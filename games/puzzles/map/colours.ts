import { median } from '../../../lib/geometry/statistics.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../lib/imaging/opencv.ts';
import { centreOf, EMPTY, innerEdgesOf, mean, range } from '../kit/index.ts';
import { certain, type Choice, likeliest, oddsOf, type Sight, weighed } from '../kit/see.ts';
import { halfAt } from './borders.ts';
import { COLOURS } from './rules.ts';

const FILLS = [EMPTY, ...COLOURS];
/** The cells of a region are seen alike, so all of them together count as so many separate votes. */
const VOTES = 3;
const CELL_PX = 8;
const ROUNDS = 6;
/** Between two patches of one colour, as the square of a distance in RGB. */
const LEAST_SPREAD = 30;

interface Region {
  rgb: number[];
  /** By fill, as the network sees it. */
  odds: number[];
}

const gap = (one: number[], other: number[]) => one.reduce((sum, level, at) => sum + (level - other[at]!) ** 2, 0);
const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
const shares = (weights: number[]) => weights.map((weight) => weight / total(weights));

/** The network sees too little at once to compare two shades, so each region leans to the fill whose others it matches. */
function matched(regions: Region[]): number[][] {
  let beliefs = regions.map(({ odds }) => shares(odds));
  for (let round = 0; round < ROUNDS; round++) {
    const centres = FILLS.map((_, fill) => {
      const weights = shares(beliefs.map((belief) => belief[fill]! ** 2 + Number.MIN_VALUE));
      return range(3).map((channel) => total(regions.map(({ rgb }, at) => weights[at]! * rgb[channel]!)));
    });
    const gaps = regions.map(({ rgb }) => centres.map((centre) => gap(rgb, centre)));
    const spread = LEAST_SPREAD + mean(gaps.map((own, at) => total(own.map((one, fill) => one * beliefs[at]![fill]!))));
    beliefs = regions.map(({ odds }, at) =>
      shares(odds.map((one, fill) => one / (1 + gaps[at]![fill]! / spread) ** 3)),
    );
  }
  return beliefs;
}

/** For each cell, that of its region. */
export function coloursIn(sight: Sight, regionOf: number[], cuts: string[]): Choice[] {
  const { width, height } = sight;
  const halvesOf = new Map(regionOf.map((region) => [region, new Set<number>()]));
  // Both sides of an edge inside a region show its colour, however their cells are cut.
  for (const { cells } of innerEdgesOf(sight)) {
    const [one, other] = cells as [number, number];
    if (regionOf[one] !== regionOf[other]) continue;
    halvesOf
      .get(regionOf[one]!)!
      .add(halfAt(cuts, one, other - one))
      .add(halfAt(cuts, other, one - other));
  }
  const layers = [sight.classes('top'), sight.classes('bottom')];
  const pixels = takeData(
    sight.grid.view({ left: 0, top: 0, right: width, bottom: height }, CELL_PX * width, CELL_PX * height),
  );
  const pixelOf = (half: number) => {
    const [x, y] = centreOf(sight, half >> 1);
    return CELL_PX * (width * Math.floor(CELL_PX * (y + (half % 2 ? 0.3 : -0.3))) + x);
  };
  const regions = [...halvesOf].map(([region, inner]) => {
    const [first, halves] = [regionOf.indexOf(region), [...inner]];
    if (halves.length === 0) halves.push(2 * first);
    const seenAs = (value: string) =>
      mean(halves.map((half) => oddsOf(layers[half % 2]![half >> 1]!, value))) ** Math.min(VOTES, halves.length);
    const rgb = range(3).map((channel) => median(halves.map((half) => pixels[3 * pixelOf(half) + channel]!)));
    return { region, first, rgb, odds: FILLS.map(seenAs), hidden: seenAs(SOMETHING_ELSE) };
  });
  const colours = new Map(
    matched(regions).map((belief, at) => {
      const { region, first, odds, hidden } = regions[at]!;
      const weights = FILLS.map((fill, index) => [fill, belief[index]! * total(odds)] as const);
      return [region, weighed(centreOf(sight, first), [...weights, [SOMETHING_ELSE, hidden]])];
    }),
  );
  // A doubt is raised once, in the region's first cell.
  return regionOf.map((region, cell) => {
    const [colour, place] = [colours.get(region)!, centreOf(sight, cell)];
    return colour.place.join() === place.join() ? colour : certain(place, likeliest(colour));
  });
}
