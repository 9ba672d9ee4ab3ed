import { shuffled } from '../../../lib/geometry/random.ts';
import { mixed } from '../../../lib/specimens/colours.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import { type Samples, savedPlace } from '../bench/sample-parts.ts';
import { EMPTY } from '../kit/index.ts';
import { aheadOf, labelAfter, parseId, parseLabels, printLabels } from './rules.ts';
import { pathOf } from './think.ts';

// prettier-ignore
const CHAIN_COLOURS: Rgb[] = [[255, 160, 122], [152, 251, 152], [127, 255, 212], [147, 112, 219], [255, 165, 0], [135, 206, 250], [255, 255, 0]];

export default {
  ids: ['5x5:1e7egffedeehehhegcccf9abbag25a', '6x4:dgedggdacggeccb7bdg1bhac24a4g'],
  hardest: ['7x7c'],
  pictured: ['4x4c', '5x5', '7x7c'],
  night: { 3: '666666', 7: '999999', 9: '888888', 10: 'aaaaff', 11: '4444ee', 12: '000000', 28: '555555' },
  // Labels depend on the order of the moves. Here numbers grow from the clues, and then each chain takes the next letter.
  played(id, { share, mistakeRate = 0, noteRate = 0 }, random) {
    const puzzle = parseId(id);
    const [path, labels] = [pathOf(puzzle, () => {}), parseLabels(puzzle)];
    const placeOf = (cell: number) => savedPlace(puzzle, cell);
    const moves: string[] = [];
    const extend = (from: number, label: string) => {
      const free = aheadOf(puzzle, from).filter((next) => labels[next] === EMPTY);
      const to = free.find((next) => next === path[path.indexOf(from) + 1] || random.next() < mistakeRate);
      if (to === undefined || random.next() >= Math.sqrt(share)) return undefined;
      [labels[from], labels[to]] = [label, labelAfter(label)];
      moves.push(`L${placeOf(from)}-${placeOf(to)}`);
      return to;
    };
    for (let number = 1; number < path.length; number++) {
      const from = labels.indexOf(String(number));
      if (from >= 0 && !labels.includes(String(number + 1))) extend(from, String(number));
    }
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    for (const first of shuffled(path, random)) {
      if (labels[first] !== EMPTY || letters.length === 0 || random.next() > share + noteRate) continue;
      for (let at = extend(first, letters[0]!); at !== undefined;) at = extend(at, labels[at]!);
      if (labels[first] !== EMPTY) letters.shift();
    }
    return {
      moves,
      marks: printLabels(
        puzzle,
        labels.map((label, cell) => (puzzle.numbers[cell] ? EMPTY : label)),
      ),
    };
  },
  look: {
    presets: ['4x4c', '4x4', '5x5c', '5x5', '6x6c', '6x6', '7x7c', '7x7c', '4x6', '7x5c', '6x8c'],
    colours({ paper, ink, faint, error, paint, wash, white, shade, isDark }) {
      const numbered = isDark ? shade(0.12) : paper[1] > 245 ? shade(0.15) : white;
      const tint = (at: number) => mixed(paper, wash(CHAIN_COLOURS[at % 7]!), isDark ? 0.4 : 1);
      const grounds = [numbered, ...Array.from({ length: 15 }, (_, at) => tint(at))];
      const given = paint(isDark ? [170, 170, 255] : [0, 0, 230]);
      const inks = [paper, paper, paper, faint, ink, error, ink, ink, ink, ink, given, mixed(numbered, given, 0.35)];
      return [...inks, ...grounds, ...grounds.map((ground) => mixed(ground, ink, 0.35))];
    },
    originPx: (tile) => Math.floor(tile / 2),
    hasSmallPrint: true,
  },
} satisfies Samples;
