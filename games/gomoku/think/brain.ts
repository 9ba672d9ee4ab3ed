// The engine's end of the Gomocup protocol, which calls an engine a brain. Lines in, lines out.
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { VERSION } from '../../../lib/system/installation.ts';
import { type Colour, opponentOf, type Point, type Rule, samePoint } from '../rules/board.ts';
import {
  fromCoordinates,
  parseCoordinates,
  parseNumbers,
  printCoordinates,
  ruleOfCode,
} from '../rules/formats/gomocup.ts';
import { excerpt, printPoints } from '../rules/formats/move-list.ts';
import { forbiddenPoints, type Game, newGame, play, requireUnfinished, setUp, withSize } from '../rules/game.ts';
import type { Engine, Thought } from './engine.ts';
import type { Level } from '../rules/levels.ts';
import { thinkAtLevel } from './levels.ts';
import { budgetFor, deadlineFor } from './timing.ts';

/** The protocol names owners, not colours. A pass is kept as a stone at -1,-1, since colours are told by counting. */
interface Placed extends Point {
  isOurs: boolean;
}

export interface BrainOptions {
  level: Level;
  /** Reports each search in a MESSAGE line. */
  verbose?: boolean;
  /** The lines that have come since the one being answered. A stop among them ends the search. */
  upcoming?: () => readonly string[];
}

const DEFAULT_TURN_MS = 5000;

const STOP = /^\s*(YX)?STOP\s*$/i;
const INFO = /^\s*INFO\b/i;
const COORDINATES = /^-?\d+\s*,/;
/** Commands of Yixin and Rapfi whose next line is a file's name. */
const TAKES_A_PATH =
  /^(YX(HASH(DUMP|LOAD)|SETDATABASE|DBTO(TXT(ALL)?|POS|LIB)|(TXT|LIB)TODB|DB(SPLIT|MERGE))|RELOADCONFIG|(LOAD|EXPORT)MODEL)$/;

export class Brain {
  hasEnded = false;
  private size: number | undefined;
  private stones: Placed[] = [];
  /** The lines since BOARD or YXBOARD, until DONE. */
  private board: { lines: string[]; wantsMove: boolean } | undefined;
  /** After YXBOARD, which does not say whose side we are on. */
  private isSideOpen = false;
  /** What may follow a command that we do not know. It has had its one answer. */
  private skipping: 'stones' | 'path' | undefined;
  /** Yixin-Board is known by its START, which has two numbers, and by its own commands. */
  private isYixinBoard = false;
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
      if (command === '' || this.skips(line.trim())) return [];
      if (!this.board || ['DONE', 'END', 'INFO'].includes(command)) return this.obey(command, rest, heardAt);
      return this.addToBoard(line, heardAt);
    } catch (error) {
      return [`ERROR ${messageOf(error)}`];
    }
  }

  private skips(line: string): boolean {
    const { skipping } = this;
    if (skipping === 'stones' && COORDINATES.test(line)) return true;
    this.skipping = undefined;
    return skipping === 'path' || (skipping === 'stones' && line.toUpperCase() === 'DONE');
  }

  private obey(command: string, rest: string, heardAt: number): string[] {
    // c-gomoku-cli sends YXSTOP too.
    if (command.startsWith('YX') && command !== 'YXSTOP') this.isYixinBoard = true;
    switch (command) {
      case 'START':
        if (!/^\d+\s+\d+$/.test(rest)) return this.start(parseNumbers(rest, 'a size')[0]!);
        this.isYixinBoard = true;
        return this.start(sideOf(rest));
      case 'RECTSTART':
        return this.start(sideOf(rest));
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
      case 'YXBOARD':
        this.board = { lines: [], wantsMove: command === 'BOARD' };
        return this.addToBoard(rest, heardAt);
      case 'DONE':
        return this.takeBoard(heardAt);
      case 'YXNBEST':
        return this.move(withLastOwner(this.stones, false), heardAt);
      case 'YXSHOWFORBID':
        return [this.fouls()];
      // The manager waits for no answer to these, and would take one for that of its next command.
      case 'YXHASHCLEAR':
        this.engine.forget();
        return [];
      case 'STOP':
      case 'YXSTOP':
      case 'YXSHOWINFO':
        return [];
      case 'TAKEBACK':
        return this.takeBack(parseCoordinates(rest, this.requireSize()));
      case 'ABOUT':
        return [`name="Tablehand", version="${VERSION}"`];
      case 'END':
        this.hasEnded = true;
        return [];
      default:
        this.skipping = TAKES_A_PATH.test(command) && rest === '' ? 'path' : 'stones';
        return [`UNKNOWN ${excerpt(command)} is not a command.`];
    }
  }

  private start(size: number): string[] {
    this.size = newGame({ size }).size;
    this.stones = [];
    this.isSideOpen = false;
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
      // INFO is never answered: a rule that we lack is refused when a move is asked for.
      this.ruleCode = value;
    } else if (/^-?\d+(\.\d+)?$/.test(value)) {
      this.numbers.set(key, Number(value));
      if (key === 'time_left') this.spentMs = 0;
    }
    return [];
  }

  private rule(): Rule {
    // To other managers, 2 is a continuous game.
    return this.isYixinBoard && this.ruleCode === '2' ? 'renju' : ruleOfCode(this.ruleCode);
  }

  /** Rapfi also takes several stones on a line, and DONE after them. */
  private addToBoard(text: string, heardAt: number): string[] {
    const words = text
      .trim()
      .split(/(?<=\d)\s+(?=-?\d|DONE$)/i)
      .filter(Boolean);
    const isDone = words.at(-1)?.toUpperCase() === 'DONE';
    for (const word of isDone ? words.slice(0, -1) : words) this.board!.lines.push(word);
    return isDone ? this.takeBoard(heardAt) : [];
  }

  private takeBoard(heardAt: number): string[] {
    const { board } = this;
    this.board = undefined;
    if (!board) throw new Failure('bad-input', 'DONE needs a BOARD before it.');
    const size = this.requireSize();
    const stones = board.lines.map((line) => {
      const [x, y, owner] = parseNumbers(line, 'x,y,owner');
      if (owner !== 1 && owner !== 2) throw new Failure('unsupported', `A stone's owner is 1 or 2, not ${owner}.`);
      return { ...fromCoordinates(x!, y!, size), isOurs: owner === 1 };
    });
    if (board.wantsMove) return this.move(stones, heardAt);
    [this.stones, this.isSideOpen] = [stones, true];
    return [];
  }

  private takeBack(point: Point): string[] {
    const index = this.stones.findLastIndex((stone) => samePoint(stone, point));
    if (index < 0) throw new Failure('bad-input', 'There is no stone to take back there.');
    this.stones = this.stones.toSpliced(index, 1);
    return ['OK'];
  }

  /** The stones after the opponent's move, if it is legal. */
  private after(point: Point): Placed[] {
    const before = this.isSideOpen ? withLastOwner(this.stones, true) : this.stones;
    const stones = [...before, { ...point, isOurs: false }];
    const ours = colourToMove(stones);
    if (!this.isPass(point)) play(this.gameOf(before, ours, opponentOf(ours)), point);
    return stones;
  }

  private isPass(point: Point): boolean {
    return samePoint(point, fromCoordinates(-1, -1, this.requireSize()));
  }

  /** As Yixin gives them: two digits for x and two for y, and none unless black is to move. */
  private fouls(): string {
    const stones = withLastOwner(this.stones, false);
    const game = this.gameOf(stones, colourToMove(stones), colourToMove(stones));
    const points = game.toMove === 'black' ? forbiddenPoints(game) : [];
    const numbers = points.flatMap((point) => printCoordinates(point, game.size).split(','));
    return `FORBID ${numbers.map((number) => number.padStart(2, '0')).join('')}.`;
  }

  private gameOf(stones: Placed[], ours: Colour, toMove: Colour): Game {
    const coloured = stones
      .filter((stone) => !this.isPass(stone))
      .map(({ isOurs, ...point }) => ({ ...point, colour: isOurs ? ours : opponentOf(ours) }));
    return setUp(coloured, toMove, { size: this.requireSize(), rule: this.rule() });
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
      isCancelled: () => STOP.test(this.options.upcoming?.().find((line) => !INFO.test(line)) ?? ''),
    });
    this.spentMs += performance.now() - heardAt;
    this.stones = [...stones, { ...thought.move, isOurs: true }];
    this.isSideOpen = false;
    return [...(this.options.verbose ? [report(thought)] : []), printCoordinates(thought.move, game.size)];
  }
}

function sideOf(sides: string): number {
  const [width, height] = parseNumbers(sides.replace(/(?<=\d)\s+(?=\d)/, ','), 'width,height');
  return withSize({}, width!, height!).size;
}

/** The same game, from the side that did or did not make the last move. */
const withLastOwner = (stones: Placed[], isOurs: boolean): Placed[] =>
  stones.at(-1)?.isOurs === isOurs ? stones : stones.map((stone) => ({ ...stone, isOurs: !stone.isOurs }));

/** It is our move, so we are white if the opponent has more stones. */
const colourToMove = (stones: Placed[]): Colour =>
  2 * stones.filter(({ isOurs }) => isOurs).length < stones.length ? 'white' : 'black';

const report = ({ depth, score, nodes, line }: Thought) =>
  `MESSAGE depth ${depth} score ${score} nodes ${nodes} line ${printPoints(line)}`;
