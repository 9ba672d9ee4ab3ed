import { randomInt } from 'node:crypto';
import type { Collision, Deal, Errand, Faults, WorldReport } from '../../contracts/lab/simulation.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { BoardTable, dealBoard } from '../../games/gomoku/simulate/table.ts';
import type { Desktop } from '../../games/puzzles/simulate/desktop.ts';
import { dealPuzzle, PhoneTable } from '../../games/puzzles/simulate/table.ts';
import { dealPile, PileTable } from '../../games/sticks/simulate/table.ts';
import { seededRandom } from '../../lib/geometry/random.ts';
import { BED_MARKER_PLACES } from '../../lib/simulation/camera/scenery.ts';
import { Hand } from '../../lib/simulation/hand.ts';
import { BED_MM, type Build, Mechanics } from '../../lib/simulation/mechanics.ts';
import type { Moment, Table } from '../../lib/simulation/table.ts';
import { oneAtATime } from '../../lib/work/waiting.ts';

/** The machine, what lies on its bed, and what happens when they meet. */
export class World {
  readonly mechanics: Mechanics;
  /** The game that was last dealt, whose tool is on the head. */
  game?: Game;
  private table?: Table;
  private hand?: Hand;
  /** While a phone is swapped, a touch would land on the next puzzle's window. */
  private isSwapping = false;
  private collisions: Collision[] = [];
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly desktop: Desktop,
    readonly faults: Faults,
    speedUp: number,
    private readonly onCollision: (collision: Collision) => void,
    build?: Build,
  ) {
    this.mechanics = new Mechanics(speedUp, (tip, ms) => this.isSwapping || this.table?.follow(tip, ms), faults, build);
  }

  get surfaceMm(): number {
    return this.table!.surfaceMm;
  }

  /** A deal that is refused leaves the table as it was. */
  deal({ game, seed = randomInt(1_000_000), ...deal }: Deal) {
    return this.inTurn(async () => {
      const dealt =
        game === 'gomoku'
          ? dealBoard(deal)
          : game === 'sticks'
            ? await dealPile({ ...deal, seed })
            : await dealPuzzle(this.desktop, { ...deal, game, seed });
      const { mechanics, faults } = this;
      const collided = (collision: Collision) => {
        this.collisions.push(collision);
        this.onCollision(collision);
      };
      this.isSwapping = true;
      await this.close();
      this.table = await dealt.lay({ mechanics, faults, random: seededRandom(seed), collided });
      this.hand = this.board()?.hand ?? new Hand(mechanics, seededRandom(seed));
      this.game = game;
      this.isSwapping = false;
      this.collisions = [];
      Object.assign(mechanics, { random: seededRandom(~seed), zSlips: 0 });
      return { game, id: dealt.id, seed };
    });
  }

  moment(): Promise<Moment> {
    return this.inTurn(async () => ({
      table: await this.table!.view(),
      head: this.mechanics.tip(),
      hand: this.hand!.pose(),
      faults: { ...this.faults },
    }));
  }

  report(): WorldReport {
    const { mechanics, collisions } = this;
    return {
      taps: 0,
      missedTaps: 0,
      collisions,
      head: mechanics.tip(),
      pumpIsOn: mechanics.outputs.pump > 0,
      bedMarkers: BED_MARKER_PLACES,
      machineMs: mechanics.odometer().machineMs,
      travelledMm: mechanics.odometer().travelledMm,
      zSlips: mechanics.zSlips,
      hand: this.hand!.report(),
      ...this.table!.report(),
    };
  }

  /** What a hand can do over any table; undefined for an errand that needs a board. */
  wave(errand: Errand): Promise<void> | undefined {
    if (this.board()) return undefined;
    if (errand.type === 'leave') return this.hand!.leave();
    return errand.type === 'linger' && !errand.point
      ? this.hand!.linger([BED_MM / 2, BED_MM / 2], errand.ms)
      : undefined;
  }

  board(): BoardTable | undefined {
    return this.table instanceof BoardTable ? this.table : undefined;
  }

  pile(): PileTable | undefined {
    return this.table instanceof PileTable && !this.isSwapping ? this.table : undefined;
  }

  /** Uses the phone, while no deal or picture does. */
  phone<T>(use: (phone: PhoneTable) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      if (this.table instanceof PhoneTable) return use(this.table);
      throw new Failure('unsupported', 'No phone lies on the simulated bed; deal a puzzle first.');
    });
  }

  async close(): Promise<void> {
    this.hand?.withdraw(new Failure('cancelled', 'The simulated table was taken away.'));
    await this.table?.close?.();
  }
}
