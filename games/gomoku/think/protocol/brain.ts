// The engine's end of the Gomocup protocol, which calls an engine a brain. Lines in, lines out.
import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { VERSION } from '../../../../lib/system/installation.ts';
import { type Colour, emptyPoints, opponentOf, type Point, type Rule, samePoint } from '../../rules/board.ts';
import {
  fromCoordinates,
  parseCoordinates,
  parseNumbers,
  printCoordinates,
  ruleOfCode,
} from '../../rules/formats/gomocup.ts';
import { excerpt, parsePoint, printPoints } from '../../rules/formats/move-list.ts';
import { forbiddenPoints, type Game, newGame, play, requireUnfinished, setUp, withSize } from '../../rules/game.ts';
import type { Engine, Thought } from '../engine.ts';
import type { Level } from '../../rules/levels.ts';
import { thinkAtLevel } from '../levels.ts';
import { Purse } from '../coach/purse.ts';
import { balancedStones } from '../openings/balance.ts';
import { chooseActs } from '../openings/choices.ts';
import { Allowances } from './allowances.ts';
import { bestAllowed, candidateLines } from './analysis.ts';
import { answerSwap2, type Chooser, yixinSoosyrv, yixinSwap2 } from './openings.ts';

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
  /** For the openings that it offers. */
  random?: Random;
}

/** What is done with the lines of a list, once DONE has ended it. */
type ListTaker = (lines: string[], heardAt: number) => string[];

/** In YXSEARCHDEFEND, which asks for every move that holds. */
const MOST_DEFENCES = 20;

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
  /** The lines since BOARD or the like, until DONE. */
  private list: { lines: string[]; take: ListTaker } | undefined;
  /** Points on which it is not to play. */
  private blocked: Point[] = [];
  /** After YXBOARD, which does not say whose side we are on. */
  private isSideOpen = false;
  /** What may follow a command that we do not know. It has had its one answer. */
  private skipping: 'stones' | 'path' | undefined;
  /** Yixin-Board is known by its START, which has two numbers, and by its own commands. */
  private isYixinBoard = false;
  private ruleCode = '0';
  private showsDetail = false;
  private readonly allowances = new Allowances();
  private readonly random: Random;

  constructor(
    private readonly engine: Engine,
    private readonly options: BrainOptions,
  ) {
    this.random = options.random ?? seededRandom(Math.random() * 2 ** 32);
  }

  /** The lines that answer a line. A command that is refused changes nothing. */
  hear(line: string, heardAt = performance.now()): string[] {
    const [, word = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(line.trim())!;
    const command = word.toUpperCase();
    try {
      if (command === '' || this.skips(line.trim())) return [];
      if (!this.list || ['DONE', 'END', 'INFO'].includes(command)) return this.obey(command, rest, heardAt);
      return this.addToList(line, heardAt);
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
        return this.beginList(rest, heardAt, (lines, at) => this.move(this.stonesIn(lines), at));
      case 'YXBOARD':
        return this.beginList(rest, heardAt, (lines) => this.lay(this.stonesIn(lines)));
      case 'SWAP2BOARD':
        return this.beginList(rest, heardAt, (lines, at) => this.swap2(this.pointsIn(lines), at));
      case 'DONE':
        return this.endList(heardAt);
      // The manager waits for no answer to these, and would take one for that of its next command.
      case 'STOP':
      case 'YXSTOP':
        return [];
      case 'TAKEBACK':
        return this.takeBack(parseCoordinates(rest, this.requireSize()));
      case 'ABOUT':
        return [`name="Tablehand", version="${VERSION}"`];
      case 'END':
        this.hasEnded = true;
        return [];
      default:
        return this.obeyYixin(command, rest, heardAt);
    }
  }

  private obeyYixin(command: string, rest: string, heardAt: number): string[] {
    const number = (absent: number) => (rest === '' ? absent : parseNumbers(rest, 'a number')[0]!);
    const step = Number(command.at(-1));
    switch (command.replace(/(?<=SWAP2STEP)[1-3]$|(?<=SOOSORVSTEP)[1-6]$/, '#')) {
      case 'YXSWAP2STEP#': {
        const points = step === 1 ? [] : this.stones.map(({ column, row }) => ({ column, row }));
        return this.inOpening(heardAt, (choose) => yixinSwap2(step, points, this.variant(), choose));
      }
      case 'YXSOOSORVSTEP#': {
        const answer: ListTaker = (lines, at) =>
          this.inOpening(at, (choose) => yixinSoosyrv(step, number(0), this.pointsIn(lines), this.variant(), choose));
        return step === 1 ? answer([], heardAt) : this.beginList('', heardAt, answer);
      }
      case 'YXNBEST':
        return this.move(withLastOwner(this.stones, false), heardAt, Math.max(1, number(1)));
      case 'YXSEARCHDEFEND':
        return this.move(withLastOwner(this.stones, false), heardAt, MOST_DEFENCES);
      case 'YXBALANCEONE':
      case 'YXBALANCETWO':
        return this.balance(command === 'YXBALANCEONE' ? 1 : 2, number(0), heardAt);
      case 'YXBLOCK':
      case 'YXBLOCKUNDO':
        return this.beginList(rest, heardAt, (lines) => this.block(this.pointsIn(lines), command === 'YXBLOCK'));
      case 'YXBLOCKRESET':
        return this.block(this.blocked, false);
      case 'YXSHOWFORBID':
        return [this.fouls()];
      case 'YXHASHCLEAR':
        this.engine.forget();
        return [];
      case 'YXSHOWINFO':
        return ['MESSAGE INFO MAX_THREAD_NUM 1'];
      default:
        this.skipping = TAKES_A_PATH.test(command) && rest === '' ? 'path' : 'stones';
        return [`UNKNOWN ${excerpt(command)} is not a command.`];
    }
  }

  private start(size: number): string[] {
    this.size = newGame({ size }).size;
    this.stones = [];
    this.isSideOpen = false;
    this.allowances.restart();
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
    } else if (key === 'show_detail') {
      this.showsDetail = value !== '0';
    } else if (/^-?\d+(\.\d+)?$/.test(value)) {
      this.allowances.note(key, Number(value));
    }
    return [];
  }

  private rule(): Rule {
    // To other managers, 2 is a continuous game.
    return this.isYixinBoard && this.ruleCode === '2' ? 'renju' : ruleOfCode(this.ruleCode);
  }

  private variant() {
    return { size: this.requireSize(), rule: this.rule() };
  }

  private beginList(rest: string, heardAt: number, take: ListTaker): string[] {
    this.list = { lines: [], take };
    return this.addToList(rest, heardAt);
  }

  /** Rapfi also takes several stones on a line, and DONE after them. */
  private addToList(text: string, heardAt: number): string[] {
    const words = text
      .trim()
      .split(/(?<=\d)\s+(?=-?\d|DONE$)/i)
      .filter(Boolean);
    const isDone = words.at(-1)?.toUpperCase() === 'DONE';
    for (const word of isDone ? words.slice(0, -1) : words) this.list!.lines.push(word);
    return isDone ? this.endList(heardAt) : [];
  }

  private endList(heardAt: number): string[] {
    const { list } = this;
    this.list = undefined;
    if (!list) throw new Failure('bad-input', 'DONE needs a BOARD before it.');
    return list.take(list.lines, heardAt);
  }

  private stonesIn(lines: string[]): Placed[] {
    const size = this.requireSize();
    return lines.map((line) => {
      const [x, y, owner] = parseNumbers(line, 'x,y,owner');
      if (owner !== 1 && owner !== 2) throw new Failure('unsupported', `A stone's owner is 1 or 2, not ${owner}.`);
      return { ...fromCoordinates(x!, y!, size), isOurs: owner === 1 };
    });
  }

  /** Managers that are made for Rapfi add an owner, which the order tells anyway. */
  private pointsIn(lines: string[]): Point[] {
    return lines.map((line) => parseCoordinates(line.replace(/^([^,]*,[^,]*),\s*[12]$/, '$1'), this.requireSize()));
  }

  private lay(stones: Placed[]): string[] {
    [this.stones, this.isSideOpen] = [stones, true];
    return [];
  }

  private block(points: Point[], isBlocked: boolean): string[] {
    const others = this.blocked.filter((each) => !points.some((point) => samePoint(point, each)));
    this.blocked = isBlocked ? [...others, ...points] : others;
    return [];
  }

  private chooser(heardAt: number, share = 1): Chooser {
    return (opening) => chooseActs(this.purse(heardAt, share), opening, this.random);
  }

  private purse(heardAt: number, share = 1): Purse {
    return new Purse(this.engine, this.allowances.forManySearches(heardAt, share), () => this.isStopped());
  }

  private isStopped(): boolean {
    return STOP.test(this.options.upcoming?.().find((line) => !INFO.test(line)) ?? '');
  }

  private inOpening(heardAt: number, answer: (choose: Chooser) => string[]): string[] {
    const lines = answer(this.chooser(heardAt));
    this.allowances.endTurn(heardAt);
    return lines;
  }

  /** To keep white is to move, so the choice may take only a part of the time. */
  private swap2(points: Point[], heardAt: number): string[] {
    const answer = answerSwap2(points, this.variant(), this.chooser(heardAt, points.length === 0 ? 1 : 0.6));
    const inTurn = (all: Point[]) => all.map((point, index) => ({ ...point, isOurs: index % 2 === 1 }));
    if (answer === 'white') return this.move(inTurn(points), heardAt);
    const added = answer === 'black' ? [] : answer;
    this.lay(inTurn([...points, ...added]));
    this.allowances.endTurn(heardAt);
    return [answer === 'black' ? 'SWAP' : this.printAll(added)];
  }

  /** `bias` is the score to aim at, for the side that is to move now. */
  private balance(count: number, bias: number, heardAt: number): string[] {
    const stones = withLastOwner(this.stones, false);
    const game = this.gameToMoveIn(stones);
    const [places, target] = [Array.from({ length: count }, () => emptyPoints), game.toMove === 'black' ? bias : -bias];
    const points = balancedStones(this.purse(heardAt), game, { places, random: this.random, share: 1, target });
    this.lay([...stones, ...points.map((point, index) => ({ ...point, isOurs: index === 0 }))]);
    return [this.printAll(points)];
  }

  private printAll(points: Point[]): string {
    return points.map((point) => printCoordinates(point, this.requireSize())).join(' ');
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
    return setUp(coloured, toMove, this.variant());
  }

  private gameToMoveIn(stones: Placed[]): Game {
    const game = this.gameOf(stones, colourToMove(stones), colourToMove(stones));
    requireUnfinished(game);
    return game;
  }

  /** With a `count` above 1, it first tells that many of the best moves. */
  private move(stones: Placed[], heardAt: number, count = 1): string[] {
    const game = this.gameToMoveIn(stones);
    const isPlain = count === 1 && this.blocked.length === 0;
    const { move, lines } = isPlain ? this.search(game, heardAt) : this.compare(game, count, heardAt);
    this.allowances.endTurn(heardAt);
    this.stones = [...stones, { ...move, isOurs: true }];
    this.isSideOpen = false;
    return [...lines, printCoordinates(move, game.size)];
  }

  private search(game: Game, heardAt: number) {
    const limits = { ...this.allowances.forOneSearch(heardAt), inHaste: true, isCancelled: () => this.isStopped() };
    const thought = thinkAtLevel(this.engine, game, this.options.level, limits);
    return { move: thought.move, lines: this.options.verbose || this.showsDetail ? [report(thought)] : [] };
  }

  private compare(game: Game, count: number, heardAt: number) {
    const candidates = bestAllowed(this.engine, this.purse(heardAt), game, count, this.blocked);
    return { move: parsePoint(candidates[0]!.move), lines: count > 1 ? candidateLines(candidates, game.size) : [] };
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
