import fc from 'fast-check';
import { RULES } from '../../rules/board.ts';
import { isLegal, newGame, play, setUp } from '../../rules/game.ts';

/** A position from rows of X (black), O (white) and dots, drawn in the board's top left corner. */
export function drawn(picture, { toMove = 'black', size = 15, rule = 'freestyle' } = {}) {
  const stones = picture
    .split(/\s+/)
    .flatMap((line, fromTop) =>
      [...line].flatMap((mark, column) =>
        /[XO]/.test(mark) ? { column, row: size - 1 - fromTop, colour: mark === 'X' ? 'black' : 'white' } : [],
      ),
    );
  return setUp(stones, toMove, { size, rule });
}

/** The point that a picture marks with a star. */
export function starIn(picture, size = 15) {
  const lines = picture.split(/\s+/);
  const fromTop = lines.findIndex((line) => line.includes('*'));
  return { column: lines[fromTop].indexOf('*'), row: size - 1 - fromTop };
}

/** Unfinished games whose stones crowd into a patch, anywhere on the board, so that threats are common. */
export function crowdedGames({ rules = RULES, maxSize = 22, whiteStrays = false } = {}) {
  const offsets = fc.array(fc.tuple(fc.nat(999), fc.nat(999)), { minLength: 12, maxLength: 70, size: 'max' });
  return fc
    .tuple(fc.integer({ min: 5, max: maxSize }), fc.constantFrom(...rules), fc.nat(99), fc.nat(99), offsets)
    .map(([size, rule, left, bottom, steps]) =>
      steps.reduce((game, [x, y]) => {
        const side = whiteStrays && game.toMove === 'white' ? size : Math.min(size, 8);
        const point = {
          column: (left % (size - side + 1)) + (x % side),
          row: (bottom % (size - side + 1)) + (y % side),
        };
        const next = isLegal(game, point) ? play(game, point) : game;
        return next.outcome ? game : next;
      }, newGame({ size, rule })),
    );
}

const STEPS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The rules, word for word and slowly. It shares nothing with the contracts or the engine. */
export class Referee {
  constructor({ size, rule, stones }) {
    Object.assign(this, { size, rule });
    this.grid = Array.from({ length: size }, () => Array(size).fill('.'));
    for (const { column, row, colour } of stones) this.grid[row][column] = colour === 'black' ? 'X' : 'O';
  }

  empties() {
    return this.grid.flatMap((line, row) => line.flatMap((mark, column) => (mark === '.' ? { column, row } : [])));
  }

  after({ column, row }, mark, question) {
    this.grid[row][column] = mark;
    const answer = question();
    this.grid[row][column] = '.';
    return answer;
  }

  /** The four lines through a point, which stands at index 6 of each. */
  lines({ column, row }) {
    return STEPS.map(([dx, dy]) => {
      const pointAt = (index) => ({ column: column + (index - 6) * dx, row: row + (index - 6) * dy });
      let text = '';
      for (let step = -6; step <= 6; step++) text += this.grid[row + step * dy]?.[column + step * dx] ?? '#';
      return { text, pointAt };
    });
  }

  wins(point, mark) {
    const isExact = this.rule === 'standard' || (this.rule === 'renju' && mark === 'X');
    return this.after(point, mark, () =>
      this.lines(point).some(({ text }) => fiveStarts(text, mark, isExact).length > 0),
    );
  }

  isFoul(point) {
    if (this.rule !== 'renju' || this.wins(point, 'X')) return false;
    return this.after(point, 'X', () => {
      const lines = this.lines(point);
      if (lines.some(({ text }) => text.slice(1, 12).includes('XXXXXX'))) return true;
      if (lines.flatMap(({ text }) => [...foursIn(text).keys()]).length > 1) return true;
      const extensions = lines.map(({ text, pointAt }) =>
        gapsIn(text)
          .filter((gap) =>
            [...foursIn(filled(text, gap))].some(([four, ways]) => ways === 2 && four.split(',').includes(`${gap}`)),
          )
          .map(pointAt),
      );
      if (extensions.filter(({ length }) => length > 0).length < 2) return false;
      return extensions.filter((points) => points.some((at) => !this.wins(at, 'X') && !this.isFoul(at))).length > 1;
    });
  }

  allows(point, mark) {
    return this.grid[point.row]?.[point.column] === '.' && !(mark === 'X' && this.isFoul(point));
  }

  fives(mark) {
    return this.empties().filter((point) => this.wins(point, mark));
  }
}

export const markOf = (colour) => (colour === 'black' ? 'X' : 'O');
export const otherMark = (mark) => (mark === 'X' ? 'O' : 'X');

const filled = (text, at) => `${text.slice(0, at)}X${text.slice(at + 1)}`;
const gapsIn = (text) => [2, 3, 4, 5, 7, 8, 9, 10].filter((at) => text[at] === '.');

const fiveStarts = (text, mark, isExact) =>
  [2, 3, 4, 5, 6].filter(
    (at) =>
      text.startsWith(mark === 'X' ? 'XXXXX' : 'OOOOO', at) &&
      !(isExact && (text[at - 1] === mark || text[at + 5] === mark)),
  );

/** Each set of four black stones through the centre that one more makes a five, and in how many ways. */
function foursIn(text) {
  const fours = new Map();
  for (const gap of gapsIn(text)) {
    for (const start of fiveStarts(filled(text, gap), 'X', true)) {
      const four = [0, 1, 2, 3, 4]
        .map((at) => start + at)
        .filter((at) => at !== gap)
        .join();
      fours.set(four, (fours.get(four) ?? 0) + 1);
    }
  }
  return fours;
}
