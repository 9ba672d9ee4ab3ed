// SGF for Gomoku (GM[4]). Only the main line of the first game is read.
import { Failure } from '../failure.ts';
import { type Colour, DEFAULT_SIZE, opponentOf, type Point, type Rule, type Stone } from './board.ts';
import { type Game, isPlayedInTurn, play, setUp, type Variant, withSize } from './game.ts';
import { excerpt } from './move-list.ts';

type SgfNode = Map<string, string[]>;

const COLOURS = new Map<string, Colour>([
  ['B', 'black'],
  ['W', 'white'],
]);
const letterOf = (colour: Colour) => (colour === 'black' ? 'B' : 'W');

/** Besides the names, the numbers of the Gomocup protocol, which c-gomoku-cli writes. */
const RULE_NAMES: [Rule, RegExp][] = [
  ['freestyle', /^(free-?style|0)$/i],
  ['standard', /^(standard|1)$/i],
  ['renju', /^(renju|rif|4)$/i],
];

/** Many times what a full board takes, with a comment between every two moves. */
const MAX_NODES = 10_000;

const fault = (what: string) => new Failure('bad-input', `The SGF ${what}.`);

export const looksLikeSgf = (text: string): boolean => /^\s*\(\s*;/.test(text);

function mainLine(text: string): SgfNode[] {
  if (!looksLikeSgf(text)) throw fault('does not begin with "(;"');
  const token = /\s*(?:([();])|([A-Za-z]+)|\[([^\\\]]*(?:\\.[^\\\]]*)*)\])/sy;
  const nodes: SgfNode[] = [];
  let values: string[] | undefined;
  for (;;) {
    const at = token.lastIndex;
    const [match, mark, name, value] = token.exec(text) ?? [];
    if (!match || (value !== undefined && !values)) {
      const rest = text.slice(at).trim();
      throw fault(rest === '' ? 'ends before its closing bracket' : `cannot be read at ${excerpt(rest)}`);
    }
    // The first variation is the main line, so the first closing bracket ends it.
    if (mark === ')') return nodes;
    if (mark === ';' && nodes.push(new Map()) > MAX_NODES) {
      throw new Failure('too-large', `The SGF has over ${MAX_NODES} nodes in its main line.`);
    }
    if (value !== undefined) {
      values!.push(value.trim());
    } else {
      values = name ? (nodes.at(-1)!.get(name.toUpperCase()) ?? []) : undefined;
      if (name) nodes.at(-1)!.set(name.toUpperCase(), values!);
    }
  }
}

function pointIn(value: string, size: number): Point {
  if (!/^[a-z]{2}$/i.test(value)) throw fault(value === '' ? 'has a pass' : `has ${excerpt(value)} for a point`);
  const [column, fromTop] = [0, 1].map((at) => value.toLowerCase().charCodeAt(at) - 97);
  return { column: column!, row: size - 1 - fromTop! };
}

/** A value is a point, or a rectangle of them between two corners. */
function pointsIn(value: string, size: number): Point[] {
  const [first, second = first] = value.split(':').map((corner) => pointIn(corner, size));
  const span = (a: number, b: number) => Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
  return span(first!.column, second!.column).flatMap((column) =>
    span(first!.row, second!.row).map((row) => ({ column, row })),
  );
}

function variantIn(root: SgfNode, given: Variant): Required<Variant> {
  const [game = '4', side, ruleName] = ['GM', 'SZ', 'RU'].map((name) => root.get(name)?.[0]);
  if (game !== '4') throw new Failure('unsupported', `The SGF is of game ${excerpt(game)}; Gomoku is GM[4].`);
  const [width, height = width] = side?.split(':').map(Number) ?? [given.size ?? DEFAULT_SIZE];
  if (Number.isNaN(width! + height!)) throw fault(`has ${excerpt(side!)} for a size`);
  const rule = given.rule ?? (ruleName ? RULE_NAMES.find(([, names]) => names.test(ruleName))?.[0] : 'freestyle');
  if (!rule) throw new Failure('unsupported', `The SGF has the unknown rule ${excerpt(ruleName!)}; name one instead.`);
  return { rule, size: withSize(given, width!, height!).size };
}

/** A rule that is given outranks the file's. */
export function parseSgf(text: string, given: Variant = {}): Game {
  const nodes = mainLine(text);
  const { size, rule } = variantIn(nodes[0]!, given);
  const added: Stone[] = [];
  const moves: Stone[] = [];
  let first: Colour | undefined;
  for (const node of nodes) {
    if (node.has('AE') || (moves.length > 0 && (node.has('AB') || node.has('AW')))) {
      throw new Failure('unsupported', 'The SGF removes stones, or adds them after the first move.');
    }
    if (moves.length === 0) first = COLOURS.get(node.get('PL')?.[0]?.toUpperCase() ?? '') ?? first;
    for (const [letter, colour] of COLOURS) {
      for (const value of node.get(`A${letter}`) ?? []) {
        if (added.length > size * size) throw fault('sets up more stones than the board has points');
        for (const point of pointsIn(value, size)) added.push({ ...point, colour });
      }
      for (const value of node.get(letter) ?? []) moves.push({ ...pointIn(value, size), colour });
    }
  }
  const blacks = added.filter(({ colour }) => colour === 'black').length;
  const start = setUp(added, moves[0]?.colour ?? first ?? (2 * blacks > added.length ? 'white' : 'black'), {
    size,
    rule,
  });
  return moves.reduce((game, move) => {
    if (move.colour !== game.toMove) throw fault(`gives ${move.colour} two moves in a row`);
    return play(game, move);
  }, start);
}

export interface SgfDetails {
  /** How many of the last stones are moves. The others are written as set up. */
  played?: number;
  resignedBy?: Colour;
  /** More properties of the root, such as PB and DT. Their values need no escaping. */
  about?: Record<string, string>;
}

export function printSgf(game: Game, details: SgfDetails = {}): string {
  const { size, rule, stones, outcome } = game;
  const { played = isPlayedInTurn(game) ? stones.length : 0, resignedBy, about = {} } = details;
  const [added, moves] = [stones.slice(0, stones.length - played), stones.slice(stones.length - played)];
  const value = ({ column, row }: Point) => `[${String.fromCharCode(97 + column, 97 + size - 1 - row)}]`;
  const ending = outcome && (outcome === 'draw' ? '0' : `${letterOf(outcome)}+`);
  const result = resignedBy ? `${letterOf(opponentOf(resignedBy))}+R` : ending;
  const addedOf = (colour: Colour) => {
    const values = added.filter((stone) => stone.colour === colour).map(value);
    return values.length > 0 ? `A${letterOf(colour)}${values.join('')}` : '';
  };
  const first = moves[0]?.colour ?? game.toMove;
  const root = Object.entries({ FF: 4, GM: 4, SZ: size, RU: rule, ...about, ...(result && { RE: result }) });
  const parts = [
    ...root.map(([name, text]) => `${name}[${text}]`),
    added.length > 0 || first !== 'black' ? `${addedOf('black')}${addedOf('white')}PL[${letterOf(first)}]` : '',
    ...moves.map((stone) => `;${letterOf(stone.colour)}${value(stone)}`),
  ];
  return `(;${parts.join('')})\n`;
}
