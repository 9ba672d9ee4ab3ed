// Reads the short texts of a grid: digits, numbers and signs.
import type { Mapping, Point } from '../../../contracts/messages/geometry.ts';
import { mean, range, softmax } from '../../geometry/statistics.ts';
import { cv } from '../opencv.ts';
import { choice, type Choice } from './choice.ts';
import { type Box, SOMETHING_ELSE } from './grid.ts';
import type { Photo } from './photo.ts';

export const STRIP_HEIGHT_PX = 24;
export const STRIP_LEVELS = { mean: 128, spread: 64 };
/** Keeps the grain of blank paper from being stretched into strokes. */
const LEAST_CONTRAST = 12;
const BEAM = 12;
const NEGLIGIBLE = 1e-5;
/** A text that cannot be there is mostly a slip of the network, and sometimes the sign of another game. */
const TRUST_IN_THE_IMPOSSIBLE = 0.05;

const BEYOND_DOUBT = 0.97;
/** In cells. */
const ASIDE: Point[] = [
  [0.025, 0.025],
  [-0.025, -0.025],
];

type Spelling = [text: string, probability: number];

export interface TextBox {
  box: Box;
  allows: (text: string) => boolean;
}

export const stripWidthOf = ({ left, top, right, bottom }: Box): number =>
  right - left > 1.8 * (bottom - top) ? 64 : 32;

/** A box in grey, stretched to the full range of levels. */
export function stripOf(photo: Photo, toPicture: Mapping, box: Box): Buffer {
  const grey = photo.view(toPicture, box, stripWidthOf(box), STRIP_HEIGHT_PX).cvtColor(cv.COLOR_RGB2GRAY).getData();
  const usual = mean(grey);
  let contrast = 0;
  for (const level of grey) contrast = Math.max(contrast, Math.abs(level - usual));
  const gain = 127 / (contrast + LEAST_CONTRAST);
  for (let at = 0; at < grey.length; at++) grey[at] = STRIP_LEVELS.mean + 0.5 + gain * (grey[at]! - usual);
  return grey;
}

/** A text that is in doubt is read again from a little aside, since the network errs elsewhere then. */
export function readTexts(photo: Photo, toPicture: Mapping, boxes: TextBox[]): Choice[] {
  const first = spellingsIn(photo, toPicture, boxes);
  const doubtful = range(boxes.length).filter((index) => first[index]![0]![1] < BEYOND_DOUBT);
  const again = doubtful.map((index) => boxes[index]!);
  const looks = ASIDE.map(([across, down]) => spellingsIn(photo, ([x, y]) => toPicture([x + across, y + down]), again));
  return boxes.map((box, index) => {
    const at = doubtful.indexOf(index);
    const all = at < 0 ? [first[index]!] : [first[index]!, ...looks.map((look) => look[at]!)];
    return choiceAmong(
      all.flat().map(([text, probability]) => [text, probability / all.length]),
      box,
    );
  });
}

function spellingsIn(photo: Photo, toPicture: Mapping, boxes: TextBox[]): Spelling[][] {
  const spellings: Spelling[][] = [];
  for (const widthPx of new Set(boxes.map(({ box }) => stripWidthOf(box)))) {
    const indexes = range(boxes.length).filter((index) => stripWidthOf(boxes[index]!.box) === widthPx);
    const strips = indexes.map((index) => stripOf(photo, toPicture, boxes[index]!.box));
    const pictures = strips.map((strip) => new cv.Mat(strip, STRIP_HEIGHT_PX, widthPx, cv.CV_8UC1));
    const { channels, width, values } = photo.networks.run('text', pictures, STRIP_LEVELS);
    indexes.forEach((index, strip) => {
      const steps = range(width).map((step) =>
        softmax(range(channels).map((channel) => values[(strip * channels + channel) * width + step]!)),
      );
      spellings[index] = spellingsOf(steps, photo.networks.classes.characters);
    });
  }
  return spellings;
}

/**
 * The likeliest texts, with their probabilities. Each step has the probability of no character, and then of each
 * character. A character may last several steps, so two alike need a gap between them.
 */
export function spellingsOf(steps: number[][], characters: string): Spelling[] {
  let beam: [text: string, odds: { inGap: number; inCharacter: number }][] = [['', { inGap: 1, inCharacter: 0 }]];
  for (const odds of steps) {
    const next = new Map<string, { inGap: number; inCharacter: number }>();
    const oddsOf = (text: string) => next.get(text) ?? next.set(text, { inGap: 0, inCharacter: 0 }).get(text)!;
    for (const [text, { inGap, inCharacter }] of beam) {
      oddsOf(text).inGap += (inGap + inCharacter) * odds[0]!;
      for (let index = 1; index < odds.length; index++) {
        const [character, probability] = [characters[index - 1]!, odds[index]!];
        if ((inGap + inCharacter) * probability < NEGLIGIBLE) continue;
        const isRepeat = text.endsWith(character);
        if (isRepeat) oddsOf(text).inCharacter += inCharacter * probability;
        oddsOf(text + character).inCharacter += (isRepeat ? inGap : inGap + inCharacter) * probability;
      }
    }
    beam = [...next].sort(([, a], [, b]) => b.inGap + b.inCharacter - a.inGap - a.inCharacter).slice(0, BEAM);
  }
  return beam.map(([text, { inGap, inCharacter }]) => [text, inGap + inCharacter]);
}

function choiceAmong(spellings: Spelling[], { box, allows }: TextBox): Choice {
  const odds = new Map([
    ['', NEGLIGIBLE ** 2],
    [SOMETHING_ELSE, NEGLIGIBLE ** 2],
  ]);
  const add = (text: string, probability: number) => odds.set(text, (odds.get(text) ?? 0) + probability);
  let unexplained = 1;
  for (const [text, probability] of spellings) {
    if (text.includes(SOMETHING_ELSE)) add(SOMETHING_ELSE, probability);
    else if (text === '' || allows(text)) add(text, probability);
    else continue;
    unexplained -= probability;
  }
  add(SOMETHING_ELSE, TRUST_IN_THE_IMPOSSIBLE * Math.max(0, unexplained));
  const total = [...odds.values()].reduce((sum, probability) => sum + probability);
  const middle: Point = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return choice(
    middle,
    [...odds].flatMap(([text, probability]) =>
      probability > 0 ? [[text, -Math.log(probability / total)] as const] : [],
    ),
  );
}
