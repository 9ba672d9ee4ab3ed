import type { BoardTruth, Deal } from '../../../contracts/lab/simulation.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rectangle, rounded } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { isInArea } from '../../../contracts/rig/rig.ts';
import { type Random, seededRandom } from '../../../lib/geometry/random.ts';
import { Hand } from '../../../lib/simulation/hand.ts';
import { BED_MM } from '../../../lib/simulation/mechanics.ts';
import type { Dealt, Surroundings, Table } from '../../../lib/simulation/table.ts';
import { type Colour, type Point as BoardPoint, printPoint, samePoint } from '../rules/board.ts';
import { parseMoveList, printMoveList } from '../rules/formats/move-list.ts';
import { type Layout, layOut } from '../rules/layout.ts';
import { MatchSettings } from '../schemas/match.ts';
import { Cup } from './cup.ts';
import type { BoardView } from './scenery.ts';
import { inAnyDirection, laySheet, minus, nearestPoint, placeOf, plus, type Sheet } from './sheet.ts';
import { type LyingStone, scatterInTray, STONE_HEIGHT_MM, Stones, trayCapacity } from './stones.ts';

const USUAL_TRAY_STONES = 60;
/** How far from its point a person puts a stone, in pitches. */
const IMPRECISION = [0.04, 0.1] as const;

type BoardDeal = Omit<Deal, 'game'>;

export function dealBoard(deal: BoardDeal): Dealt {
  const { size, rule, inSquares, colour } = deal.gomoku ?? MatchSettings.parse({});
  const game = parseMoveList(deal.id ?? '', { size, rule });
  const layout = layOut({ size: game.size, bedMm: [BED_MM, BED_MM], stoneMm: deal.stoneMm, inSquares });
  const trayStones = stonesForTray(layout, deal.trayStones);
  return {
    id: printMoveList(game),
    lay(surroundings) {
      const table = new BoardTable(layout, colour, deal, surroundings);
      for (const stone of game.stones) table.place(stone, stone.colour);
      table.refill(trayStones);
      return table;
    },
  };
}

export function stonesForTray(layout: Layout, wanted?: number): number {
  const capacity = trayCapacity(layout);
  if (wanted === undefined) return Math.min(capacity, USUAL_TRAY_STONES);
  if (wanted <= capacity) return wanted;
  throw new Failure('bad-input', `The tray holds ${capacity} stones of ${layout.stoneMm} mm, not ${wanted}.`);
}

/** A Gomoku board and a supply of the robot's stones, under a suction cup. */
export class BoardTable implements Table {
  readonly surfaceMm = STONE_HEIGHT_MM / 2;
  readonly sheet: Sheet;
  readonly hand: Hand;
  helps = 0;
  private readonly stones: Stones;
  private readonly cup: Cup;
  /** The person's, so that what the person does leaves the machine's luck as it is. */
  private readonly random: Random;

  constructor(
    layout: Layout,
    readonly robotColour: Colour,
    readonly deal: Pick<Deal, 'supply' | 'opponent'>,
    private readonly surroundings: Surroundings,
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
  refill(count: number): void {
    if (this.deal.supply === 'feed') return this.feed();
    for (const stone of this.inTray()) this.lift(stone);
    for (const at of scatterInTray(this.sheet, count, this.random)) this.stones.put(this.robotColour, at);
  }

  view(): BoardView {
    const hanging = this.cup.hanging(this.surroundings.mechanics.tip());
    const lying = [...this.stones.all].map((stone) => ({ ...stone, zMm: 0 }));
    return { kind: 'gomoku', sheet: this.sheet, stones: hanging ? [...lying, hanging] : lying };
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
    if (this.deal.supply === 'feed' && this.stones.hasRoomAt(feed)) this.stones.put(this.robotColour, feed);
  }
}
