// The engine's end of the Gomocup protocol, which calls an engine a brain. Lines in, lines out.
import { Failure, messageOf } from '../../../contracts/failure.ts';
import { type Colour, opponentOf, type Point, samePoint } from '../../../contracts/gomoku/board.ts';
import { type Game, newGame, play, requireUnfinished, setUp, withSize } from '../../../contracts/gomoku/game.ts';
import {
  fromCoordinates,
  parseCoordinates,
  parseNumbers,
  printCoordinates,
  ruleOfCode,
} from '../../../contracts/gomoku/gomocup.ts';
import { excerpt, printPoints } from '../../../contracts/gomoku/move-list.ts';
import { VERSION } from '../../runtime/installation.ts';
import type { Engine, Thought } from './engine.ts';
import { thinkAtLevel } from './levels.ts';
import { budgetFor, deadlineFor } from './timing.ts';

/** The protocol names owners, not colours. */
interface Placed extends Point {
  isOurs: boolean;
}

export interface BrainOptions {
  level: number;
  /** Reports each search in a MESSAGE line. */
  verbose?: boolean;
}

const DEFAULT_TURN_MS = 5000;

export class Brain {
  hasEnded = false;
  private size: number | undefined;
  private stones: Placed[] = [];
  /** The lines since BOARD, until DONE. */
  private boardLines: string[] | undefined;
  /** Since the game began, or since the manager last said how much time is left. */
  private spentMs = 0;
  private ruleCode = '0';
  private readonly numbers = new Map<string, number>();

  constructor(
    private readonly engine: Engine,
    private readonly options: BrainOptions,
  ) {}

  /** The lines that answer a line. A command that is refused changes nothing. */
  hear(line: string, heardAt = performance.now()): string[] {
    const [, word = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim())!;
    const command = word.toUpperCase();
    try {
      if (command === '') return [];
      if (!this.boardLines || command === 'DONE' || command === 'END') return this.obey(command, rest, heardAt);
      this.boardLines.push(line);
      return [];
    } catch (error) {
      return [`ERROR ${messageOf(error)}`];
    }
  }

  private obey(command: string, rest: string, heardAt: number): string[] {
    switch (command) {
      case 'START':
        return this.start(parseNumbers(rest, 'a size')[0]!);
      case 'RECTSTART':
        return this.start(withSize({}, ...(parseNumbers(rest, 'width,height') as [number, number])).size);
      case 'RESTART':
        return this.start(this.requireSize());
      case 'INFO':
        return this.note(rest);
      case 'BEGIN':
        if (this.stones.length > 0) throw new Failure('illegal-move', 'BEGIN needs an empty board; send RESTART.');
        return this.move([], heardAt);
      case 'TURN':
        return this.move(this.after(parseCoordinates(rest, this.requireSize())), heardAt);
      case 'BOARD':
        this.boardLines = [];
        return [];
      case 'DONE':
        return this.move(this.takeBoard(), heardAt);
      case 'TAKEBACK':
        return this.takeBack(parseCoordinates(rest, this.requireSize()));
      case 'ABOUT':
        return [`name="Tablehand", version="${VERSION}"`];
      case 'END':
        this.hasEnded = true;
        return [];
      default:
        return [`UNKNOWN ${excerpt(command)} is not a command.`];
    }
  }

  private start(size: number): string[] {
    this.size = newGame({ size }).size;
    this.stones = [];
    this.spentMs = 0;
    this.engine.forget();
    return ['OK'];
  }

  private requireSize(): number {
    if (this.size === undefined) throw new Failure('bad-input', 'There is no board yet; send START first.');
    return this.size;
  }

  private note(info: string): string[] {
    const [key = '', value = ''] = info.toLowerCase().split(/\s+/);
    if (key === 'rule') {
      // A rule that is refused stays in force, so that no move is made under another.
      this.ruleCode = value;
      ruleOfCode(value);
    } else if (/^-?\d+$/.test(value)) {
      this.numbers.set(key, Number(value));
      if (key === 'time_left') this.spentMs = 0;
    }
    return [];
  }

  private takeBoard(): Placed[] {
    const lines = this.boardLines;
    this.boardLines = undefined;
    if (!lines) throw new Failure('bad-input', 'DONE needs a BOARD before it.');
    const size = this.requireSize();
    return lines.map((line) => {
      const [x, y, owner] = parseNumbers(line, 'x,y,owner');
      if (owner !== 1 && owner !== 2) throw new Failure('unsupported', `A stone's owner is 1 or 2, not ${owner}.`);
      return { ...fromCoordinates(x!, y!, size), isOurs: owner === 1 };
    });
  }

  private takeBack(point: Point): string[] {
    const others = this.stones.filter((stone) => !samePoint(stone, point));
    if (others.length === this.stones.length) throw new Failure('bad-input', 'There is no stone to take back there.');
    this.stones = others;
    return ['OK'];
  }

  /** The stones after the opponent's move, if it is legal. */
  private after(point: Point): Placed[] {
    const stones = [...this.stones, { ...point, isOurs: false }];
    const ours = colourToMove(stones);
    play(this.gameOf(this.stones, ours, opponentOf(ours)), point);
    return stones;
  }

  private gameOf(stones: Placed[], ours: Colour, toMove: Colour): Game {
    const coloured = stones.map(({ isOurs, ...point }) => ({ ...point, colour: isOurs ? ours : opponentOf(ours) }));
    return setUp(coloured, toMove, { size: this.requireSize(), rule: ruleOfCode(this.ruleCode) });
  }

  private move(stones: Placed[], heardAt: number): string[] {
    const game = this.gameOf(stones, colourToMove(stones), colourToMove(stones));
    requireUnfinished(game);
    // For every limit but that of the turn, 0 means none.
    const limit = (key: string) => (this.numbers.get(key)! > 0 ? this.numbers.get(key) : undefined);
    const hasClock = this.numbers.get('timeout_match') !== 0;
    const leftMs = (this.numbers.get('time_left') ?? limit('timeout_match') ?? Infinity) - this.spentMs;
    const budgetMs = budgetFor(this.numbers.get('timeout_turn') ?? DEFAULT_TURN_MS, hasClock ? leftMs : Infinity);
    const thought = thinkAtLevel(this.engine, game, this.options.level, {
      deadline: deadlineFor(heardAt, budgetMs),
      maxNodes: limit('max_node'),
      maxDepth: limit('max_depth'),
      inHaste: true,
    });
    this.spentMs += performance.now() - heardAt;
    this.stones = [...stones, { ...thought.move, isOurs: true }];
    return [...(this.options.verbose ? [report(thought)] : []), printCoordinates(thought.move, game.size)];
  }
}

/** It is our move, so we are white if the opponent has more stones. */
const colourToMove = (stones: Placed[]): Colour =>
  2 * stones.filter(({ isOurs }) => isOurs).length < stones.length ? 'white' : 'black';

const report = ({ depth, score, nodes, line }: Thought) =>
  `MESSAGE depth ${depth} score ${score} nodes ${nodes} line ${printPoints(line)}`;
