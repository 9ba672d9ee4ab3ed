import { mean, range } from '../../../../lib/geometry/statistics.ts';
import { boxAround, type Cells } from '../grid/cells.ts';
import { Classifier } from './classifier.ts';
import { featuresOf, WINDOW } from './features.ts';
import { type Ink, inkPatch } from './ink.ts';
import { CHARACTERS, JUNK } from './network.ts';

/** What may be written somewhere. */
export interface Vocabulary {
  characters: string;
  longest: number;
  allows(text: string): boolean;
}

export const wordsOf = (words: string[]): Vocabulary => ({
  characters: [...new Set(words.join(''))].join(''),
  longest: Math.max(...words.map(({ length }) => length)),
  allows: (text) => words.includes(text),
});

export const numbersFrom = (least: number, most: number): Vocabulary =>
  wordsOf(range(most - least + 1, least).map(String));

/** Each text's cost: the negative logarithm of its odds. */
export type Costs = Map<string, number>;

// Lengths are in heights of the line.
const WIDEST_CHARACTER = 0.95;
const STRIDE = 0.13;
const SPACING = { least: 0.55, most: 1.3 };
/** The middle of the first character, and of the last, lies this near to the end of the ink. */
const END = 0.62;
const BEAM = 8;
const WORST_COST = 12;
const NO_GAP_COST = 4;

let classifier: Classifier | undefined;

export function readText(cells: Cells, ink: Ink, vocabulary: Vocabulary): Costs {
  const { left, top, right, bottom } = ink.box;
  const height = bottom - top;
  const length = (right - left) / height;
  const costsAt = (places: number[]) =>
    classify(
      cells,
      ink,
      places.map((place) => left + place * height),
      vocabulary.characters,
    );
  const texts: Costs = new Map();
  const note = (text: string, cost: number) => {
    if (vocabulary.allows(text) && cost < (texts.get(text) ?? WORST_COST)) texts.set(text, cost);
  };
  if (vocabulary.longest === 1 || length < 2 * END) costsAt([length / 2])[0]!.forEach((cost, text) => note(text, cost));
  if (vocabulary.longest === 1 || length < WIDEST_CHARACTER || length > SPACING.most * vocabulary.longest) return texts;

  // A window slides along the line. A text is a chain of its places, spaced as characters are, with gaps between.
  const places = range(Math.floor(length / STRIDE) + 1).map((step) => step * STRIDE);
  const windows = costsAt(places);
  const costAt = (at: number, character: string, most: number) => Math.min(most, windows[at]?.get(character) ?? 0);
  const gapBetween = (first: number, last: number) =>
    mean([Math.floor, Math.ceil].map((round) => costAt(round((first + last) / 2), JUNK, NO_GAP_COST)));
  const chains: [text: string, cost: number][][] = [];
  places.forEach((place, at) => {
    const starts = chains.flatMap((chain, before) => {
      const spacing = place - places[before]!;
      if (spacing < SPACING.least || spacing > SPACING.most) return [];
      const gap = gapBetween(before, at);
      return chain.map(([text, cost]) => [text, cost + gap] as const);
    });
    if (place < END) starts.push(['', 0]);
    // One window that is off centre can see any character, but its neighbours then disagree.
    const characters = [...vocabulary.characters].map((next) => {
      const [before, after] = [costAt(at - 1, next, WORST_COST), costAt(at + 1, next, WORST_COST)];
      const here = costAt(at, next, WORST_COST);
      return [next, 0.6 * here + 0.35 * Math.min(before, after) + 0.05 * Math.max(before, after)] as const;
    });
    const longer = extended(
      starts.filter(([text]) => text.length < vocabulary.longest),
      characters,
    );
    if (place > length - END) for (const [text, cost] of longer) note(text, cost);
    chains.push([...longer].sort((a, b) => a[1] - b[1]).slice(0, BEAM));
  });
  return texts;
}

/** Each start with each character after it, at the least cost that it can be had for. */
function extended(starts: (readonly [string, number])[], characters: (readonly [string, number])[]): Costs {
  const cheapest: Costs = new Map();
  for (const [text, cost] of starts) if (cost < (cheapest.get(text) ?? WORST_COST)) cheapest.set(text, cost);
  const longer: Costs = new Map();
  cheapest.forEach((cost, text) => {
    for (const next of characters) if (cost + next[1] < WORST_COST) longer.set(text + next[0], cost + next[1]);
  });
  return longer;
}

/** Through a window at each of `xs` along the ink's line. */
function classify(cells: Cells, { box, isLight }: Ink, xs: number[], characters: string): Costs[] {
  const { columns, rows, lineHeight } = WINDOW;
  const step = (box.bottom - box.top) / lineHeight;
  const windows = xs.map((x) => {
    const window = boxAround([x, (box.top + box.bottom) / 2], (step * columns) / 2, (step * rows) / 2);
    return featuresOf(inkPatch(cells, window, columns, rows, isLight).data);
  });
  // Where no letter can be, a 6 that looks like a b is a 6.
  const isRuledOut = CHARACTERS.map(
    (character) => character >= 'a' && character <= 'z' && !characters.includes(character),
  );
  const wanted = [...characters, JUNK].map((character) => [character, CHARACTERS.indexOf(character)] as const);
  return (classifier ??= new Classifier()).run(windows).map((odds) => {
    const total = odds.reduce((sum, odd, at) => sum + (isRuledOut[at] ? 0 : odd), 1e-3);
    return new Map(wanted.map(([character, at]) => [character, -Math.log(odds[at]! / total)]));
  });
}
