import type { Errand } from '../../../contracts/lab/simulation.ts';
import { validate } from '../../../contracts/messages/failure.ts';
import { type Point, rectangle, rounded } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { isInArea } from '../../../contracts/rig/rig.ts';
import { type Random, seededRandom } from '../../../lib/geometry/random.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import type { Chore, Click, Dealt, Surroundings, Tabletop, Turn } from '../../../lib/simulation/facet.ts';
import { Hand } from '../../../lib/simulation/hand.ts';
import { BED_MM } from '../../../lib/simulation/mechanics.ts';
import { type Colour, COLOURS, type Point as BoardPoint, printPoint, samePoint } from '../rules/board.ts';
import { parseMoveList, printMoveList } from '../rules/formats/move-list.ts';
import { type Layout, layOut } from '../rules/layout.ts';
import { MatchSettings } from '../schemas/match.ts';
import { Cup } from './cup.ts';
import { runErrand } from './errands.ts';
import { type BoardDeal, BoardErrand, type BoardTruth, type CupFaults } from './fields.ts';
import { oblige, touch } from './person.ts';
import type { BoardView } from './scenery.ts';
import { inAnyDirection, laySheet, nearestPoint, placeOf, type Sheet } from './sheet.ts';
import { type LyingStone, scatterInTray, STONE_HEIGHT_MM, Stones, stonesForTray } from './stones.ts';

/** How far from its point a person puts a stone, in pitches. */
const IMPRECISION = [0.04, 0.1] as const;

export function dealBoard(deal: BoardDeal): Dealt<BoardView> {
  const { start, size = start?.size, rule, inSquares, colour, opening } = deal.gomoku ?? MatchSettings.parse({});
  const game = parseMoveList(deal.id ?? '', { size, rule });
  const layout = layOut({ size: game.size, bedMm: [BED_MM, BED_MM], stoneMm: deal.stoneMm, inSquares });
  const trayStones = stonesForTray(layout, deal.trayStones);
  return {
    id: printMoveList(game),
    lay(surroundings: Surroundings<CupFaults>) {
      const table = new BoardTable(layout, colour, deal.supply, surroundings);
      table.holdsBothColours = !!opening;
      for (const stone of game.stones) table.place(stone, stone.colour);
      table.refill(trayStones);
      return table;
    },
  };
}

/** A Gomoku board and a supply of the robot's stones, under a suction cup. */
export class BoardTable implements Tabletop<BoardView> {
  readonly surfaceMm = STONE_HEIGHT_MM / 2;
  readonly sheet: Sheet;
  readonly hand: Hand;
  helps = 0;
  /** In the tray, as under an opening rule. */
  holdsBothColours = false;
  private readonly stones: Stones;
  private readonly cup: Cup;
  /** The person's, so that what the person does leaves the machine's luck as it is. */
  private readonly random: Random;

  constructor(
    layout: Layout,
    readonly robotColour: Colour,
    private readonly supply: BoardDeal['supply'],
    private readonly surroundings: Surroundings<CupFaults>,
  ) {
    this.random = seededRandom(surroundings.random.next() * 2 ** 32);
    this.sheet = laySheet(layout, this.random);
    this.hand = new Hand(surroundings.mechanics, this.random);
    this.stones = new Stones(layout.stoneMm);
    this.cup = new Cup(this.stones, surroundings);
  }

  follow(tip: Pose): void {
    const wasHolding = this.cup.held !== undefined;
    this.cup.follow(tip);
    if (wasHolding && !this.cup.held) this.feed();
  }

  run(errand: Errand): Promise<void> {
    return runErrand(this, validate(BoardErrand, errand, 'The errand', 'bad-input'));
  }

  touch(click: Click): Promise<void> {
    return touch(this, click);
  }

  oblige(turn: Turn): Chore[] {
    return oblige(this, turn);
  }

  /** As a person does it, unless the offset is given. */
  place(point: BoardPoint, colour: Colour, offsetMm?: Point): void {
    const { sheet, random } = this;
    const offset = offsetMm ?? inAnyDirection(random.between(...IMPRECISION) * sheet.pitchMm, random);
    this.stones.put(colour, plus(placeOf(sheet, point), offset));
  }

  stonesOn(point: BoardPoint): LyingStone[] {
    return this.onBoard().flatMap((lying) => (samePoint(lying.point, point) ? lying.stone : []));
  }

  onBoard(): { stone: LyingStone; point: BoardPoint }[] {
    return [...this.stones.all].flatMap((stone) => {
      const point = nearestPoint(this.sheet, stone.at);
      return point ? { stone, point } : [];
    });
  }

  lift(stone: LyingStone): void {
    this.stones.all.delete(stone);
  }

  /** Leaves that many in the tray. */
  refill(count: number, isMixed = this.holdsBothColours): void {
    if (this.supply === 'feed') return this.feed();
    for (const stone of this.inTray()) this.lift(stone);
    scatterInTray(this.sheet, count, this.random).forEach((at, index) =>
      this.stones.put(isMixed ? COLOURS[index % 2]! : this.robotColour, at),
    );
  }

  view(): BoardView {
    const hanging = this.cup.hanging(this.surroundings.mechanics.tip());
    const lying = [...this.stones.all].map((stone) => ({ ...stone, zMm: 0 }));
    return { sheet: this.sheet, stones: hanging ? [...lying, hanging] : lying };
  }

  report(): { gomoku: BoardTruth } {
    const { sheet, cup, helps } = this;
    const { size, stoneMm, pitchMm } = sheet;
    const cells = Array.from({ length: size }, () => Array<string>(size).fill('.'));
    const stones = [...this.stones.all].map(({ colour, at }) => {
      const point = nearestPoint(sheet, at);
      if (!point) return { colour, at };
      cells[size - 1 - point.row]![point.column] = colour === 'black' ? 'X' : 'O';
      const offsetMm = minus(at, placeOf(sheet, point)).map((mm) => rounded(mm, 3)) as Point;
      return { colour, at, point: printPoint(point), offsetMm };
    });
    const corners = rectangle(size - 1, size - 1).map(([column, down]) =>
      placeOf(sheet, { column, row: size - 1 - down }),
    );
    const rows = cells.map((row) => row.join(''));
    const held = cup.held && { colour: cup.held.colour, offsetMm: cup.held.offsetMm };
    const counts = { inTray: this.inTray().length, ...cup.tally, helps };
    return { gomoku: { size, stoneMm, pitchMm, corners, stones, rows, held, ...counts, hand: this.hand.report() } };
  }

  private inTray(): LyingStone[] {
    return [...this.stones.all].filter(({ at: [xMm, yMm] }) => isInArea({ xMm, yMm }, this.sheet.tray));
  }

  /** The next stone slides up once the last has been put down. */
  private feed(): void {
    const { feed } = this.sheet;
    if (this.supply === 'feed' && this.stones.hasRoomAt(feed)) this.stones.put(this.robotColour, feed);
  }
}
