// SGF for Gomoku (GM[4]). Only the main line of the first game is read.
import { Failure } from '../../../../contracts/messages/failure.ts';
import {
  type Colour,
  DEFAULT_SIZE,
  opponentOf,
  type Point,
  printPoint,
  type Rule,
  RULES,
  samePoint,
  type Stone,
} from '../board.ts';
import {
  type Game,
  type GameRecord,
  isPlayedInTurn,
  newGame,
  play,
  setUp,
  type Variant,
  withSize,
  withTurn,
} from '../game.ts';
import { looksLikeOpening, parseOpening, printOpening, ruleOfOpening } from '../openings/notation.ts';
import type { Opening } from '../openings/opening.ts';
import { isForRenju } from '../openings/steps.ts';
import { RULE_CODES } from './gomocup.ts';
import { excerpt } from './move-list.ts';
import { ruleNamed } from './rule-names.ts';
import { fault, mainLine, type Property } from './sgf-syntax.ts';

const COLOURS = new Map<string, Colour>([
  ['B', 'black'],
  ['W', 'white'],
]);
const letterOf = (colour: Colour) => (colour === 'black' ? 'B' : 'W');

/** Before FF[4], a colour could be a number. */
const PLAYERS = new Map<string, Colour>([...COLOURS, ['1', 'black'], ['2', 'white']]);

/** Each costs a whole position. There is room for a node to every point of the largest board. */
const MAX_SET_UP_NODES = 500;

/** A program that wraps its lines may do so inside a value. */
const unwrapped = (value: string) => value.replace(/\\[\r\n]|\s/g, '').toLowerCase();

function pointIn(value: string, size: number): Point {
  if (!/^[a-z]{2}$/.test(value)) throw fault(`has ${excerpt(value)} for a point`);
  return { column: value.charCodeAt(0) - 97, row: size - 1 - (value.charCodeAt(1) - 97) };
}

/** A value is a point, or a rectangle of them between two corners. Some programs write an empty list as `AB[]`. */
function pointsIn(value: string, size: number): Point[] {
  if (value === '') return [];
  const [first, second = first] = value.split(/:(.*)/, 2).map((corner) => pointIn(corner, size));
  const span = (a: number, b: number) => Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
  return span(first!.column, second!.column).flatMap((column) =>
    span(first!.row, second!.row).map((row) => ({ column, row })),
  );
}

/** From 20x20 on, "tt" is a point. */
const isPass = (value: string, size: number) => value === '' || value === 'pass' || (value === 'tt' && size <= 19);

/** These belong in the root, but are found in the node after it too. */
function valueOf(properties: Property[], wanted: string): string | undefined {
  const values = new Set(properties.flatMap(({ name, value }) => (name === wanted && value) || []));
  const [first, second] = values;
  if (second) throw fault(`has both ${excerpt(first!)} and ${excerpt(second)} for ${wanted}`);
  return first;
}

function ruleIn(properties: Property[], given: Rule | undefined): Rule {
  const [game, name, komi] = ['GM', 'RU', 'KM'].map((wanted) => valueOf(properties, wanted));
  const named = ruleNamed(name ?? game ?? '');
  // Go editors write GM[1] whatever is played on their board.
  if (game && Number(game) !== 4 && !ruleNamed(game) && !(game === '1' && named)) {
    throw new Failure('unsupported', `The SGF is of game ${excerpt(game)}; Gomoku is GM[4].`);
  }
  // c-gomoku-cli writes the number of the Gomocup protocol.
  const rule = given ?? named ?? RULES.find((each) => String(RULE_CODES[each]) === name);
  if (rule) return rule;
  if (name) throw new Failure('unsupported', `The SGF has the unknown rule ${excerpt(name)}; name one instead.`);
  if (!game && Number(komi)) throw new Failure('unsupported', 'The SGF has komi, as Go does; Gomoku is GM[4].');
  return 'freestyle';
}

function sizeIn(properties: Property[], given: Variant): number {
  const side = valueOf(properties, 'SZ');
  if (!side) return given.size ?? DEFAULT_SIZE;
  const [, width, height = width] = /^\+?(\d+)(?:[:x](\d+))?$/.exec(unwrapped(side)) ?? [];
  if (!width) throw fault(`has ${excerpt(side)} for a size`);
  return withSize(given, Number(width), Number(height)).size;
}

const setsUp = ({ name }: Property) => name === 'AB' || name === 'AW' || name === 'AE';

/** A node's set-up replaces whatever was on its points. */
function afterSetUp(game: Game, node: Property[]): Game {
  const changed = new Map<string, Stone | undefined>();
  for (const { name, value } of node.filter(setsUp)) {
    const colour = COLOURS.get(name[1]!);
    for (const point of pointsIn(unwrapped(value), game.size)) {
      if (changed.size > game.size ** 2) throw fault('sets up more stones than the board has points');
      const place = printPoint(point);
      if (changed.has(place)) throw new Failure('illegal-move', `The SGF sets up ${place} twice in one node.`);
      changed.set(place, colour && { ...point, colour });
    }
  }
  const kept = game.stones.filter((stone) => !changed.has(printPoint(stone)));
  const stones = [...kept, ...[...changed.values()].filter((stone) => stone !== undefined)];
  const blacks = stones.filter(({ colour }) => colour === 'black').length;
  return setUp(stones, 2 * blacks > stones.length ? 'white' : 'black', game);
}

/** ON is SGF's place for a word on the opening. It must tell of the game's own first moves. */
function openingIn(properties: Property[], game: Game): Opening | undefined {
  const text = properties.find(({ name, value }) => name === 'ON' && looksLikeOpening(value))?.value;
  if (!text) return undefined;
  const rule = isForRenju(ruleOfOpening(text)!) ? 'renju' : game.rule;
  const opening = parseOpening(text, { size: game.size, rule });
  const isPlayed = opening.game.stones.every((stone, at) => game.stones[at] && samePoint(stone, game.stones[at]));
  if (!isPlayed) throw fault('has an opening that differs from its moves');
  return opening;
}

/** A rule that is given outranks the file's. */
export function parseSgfRecord(text: string, given: Variant = {}): GameRecord & { opening?: Opening } {
  const nodes = mainLine(text);
  if (nodes.filter((node) => node.some(setsUp)).length > MAX_SET_UP_NODES) {
    throw new Failure('too-large', `The SGF sets up stones in over ${MAX_SET_UP_NODES} nodes.`);
  }
  const properties = nodes.flat();
  let game = newGame({ rule: ruleIn(properties, given.rule), size: sizeIn(properties, given) });
  let lastMover: Colour | undefined;
  let due: Colour | undefined;
  let setUpStones = 0;
  for (const node of nodes) {
    if (node.some(setsUp)) {
      game = afterSetUp(game, node);
      [lastMover, setUpStones] = [undefined, game.stones.length];
    }
    for (const { name, value } of node) {
      const player = name === 'PL' && PLAYERS.get(value.charAt(0).toUpperCase());
      if (player) [due, lastMover] = [player, undefined];
      const colour = COLOURS.get(name);
      const move = unwrapped(value);
      if (!colour || move === 'resign') continue;
      if (colour === lastMover) throw fault(`gives ${colour} two moves in a row`);
      if (!isPass(move, game.size)) game = play(withTurn(game, colour), pointIn(move, game.size));
      [due, lastMover] = [opponentOf(colour), colour];
    }
  }
  const opening = openingIn(properties, game);
  return {
    game: withTurn(game, due ?? game.toMove),
    played: game.stones.length - setUpStones,
    ...(opening && { opening }),
  };
}

export const parseSgf = (text: string, given?: Variant): Game => parseSgfRecord(text, given).game;

/** What is said of one move. */
export interface SgfNote {
  properties: Record<string, string>;
  /** Each begins in place of the move. */
  variations: { points: Point[]; comment: string }[];
}

export interface SgfDetails {
  /** How many of the last stones are moves. The others are written as set up. */
  played?: number;
  resignedBy?: Colour;
  opening?: Opening;
  /** More properties of the root, such as PB and DT. */
  about?: Record<string, string>;
  /** For each of the moves. */
  notes?: SgfNote[];
}

const printProperties = (properties: Record<string, string | number>) =>
  Object.entries(properties)
    .map(([name, text]) => `${name}[${String(text).replace(/[\\\]]/g, '\\$&')}]`)
    .join('');

export function printSgf(game: Game, details: SgfDetails = {}): string {
  const { size, rule, stones, outcome } = game;
  const { played = isPlayedInTurn(game) ? stones.length : 0, resignedBy, opening, about = {}, notes = [] } = details;
  const [added, moves] = [stones.slice(0, stones.length - played), stones.slice(stones.length - played)];
  const value = ({ column, row }: Point) => `[${String.fromCharCode(97 + column, 97 + size - 1 - row)}]`;
  const ending = outcome && (outcome === 'draw' ? '0' : `${letterOf(outcome)}+`);
  const result = resignedBy ? `${letterOf(opponentOf(resignedBy))}+R` : ending;
  const addedOf = (colour: Colour) => {
    const values = added.filter((stone) => stone.colour === colour).map(value);
    return values.length > 0 ? `A${letterOf(colour)}${values.join('')}` : '';
  };
  const first = moves[0]?.colour ?? game.toMove;
  const node = (colour: Colour, point: Point) => `;${letterOf(colour)}${value(point)}`;
  const tree = moves.reduceRight((rest, stone, index) => {
    const { colour } = stone;
    const { properties = {}, variations = [] } = notes[index] ?? {};
    // A pass is written out, since two moves in a row are a fault.
    const pass = moves[index - 1]?.colour === colour ? `;${letterOf(opponentOf(colour))}[]` : '';
    const main = node(colour, stone) + printProperties(properties) + rest;
    const others = variations.map(({ points, comment }) => {
      const [head, ...tail] = points.map((point, ply) => node(ply % 2 ? opponentOf(colour) : colour, point));
      return `\n(${head}${printProperties({ C: comment })}${tail.join('')})`;
    });
    return pass + (others.length > 0 ? `\n(${main})${others.join('')}` : main);
  }, '');
  const parts = [
    printProperties({
      FF: 4,
      GM: 4,
      SZ: size,
      RU: rule,
      ...(opening && { ON: printOpening(opening) }),
      ...about,
      ...(result && { RE: result }),
    }),
    added.length > 0 || first !== 'black' ? `${addedOf('black')}${addedOf('white')}PL[${letterOf(first)}]` : '',
    tree,
  ];
  return `(;${parts.join('')})\n`;
}
