import { pluginOf, setUpOf } from '../../contracts/games/installed.ts';
import { loadFacet } from '../../lib/games/facets.ts';
import type { Moment } from '../../lib/simulation/camera/shoot.ts';
import type { Simulation, Tabletop } from '../../lib/simulation/facet.ts';
import { randomInt } from 'node:crypto';
import {
  type Collision,
  type Deal,
  type Errand,
  type Faults,
  Linger,
  type SomeFaults,
  type WorldReport,
} from '../../contracts/lab/simulation.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { seededRandom } from '../../lib/geometry/random.ts';
import { BED_MARKER_PLACES } from '../../lib/simulation/camera/scenery.ts';
import { Hand } from '../../lib/simulation/hand.ts';
import { BED_MM, type Build, Mechanics } from '../../lib/simulation/mechanics.ts';
import { oneAtATime } from '../../lib/work/waiting.ts';

/** A tool that has risen this far has left the table, and its touch has been felt. */
const CLEAR_MM = 1;

/** The machine, what lies on its bed, and what happens when they meet. */
export class World {
  readonly mechanics: Mechanics;
  /** The last deal, whose game's tool is on the head. */
  dealt?: Deal;
  tabletop?: Tabletop;
  private hand?: Hand;
  /** While the things are swapped, the tool would act on some that are gone. */
  private isSwapping = false;
  private collisions: Collision[] = [];
  private isTouching = false;
  private coming?: { touchesLeft: number; changes: SomeFaults };
  private readonly inTurn = oneAtATime();

  constructor(
    readonly faults: Faults,
    speedUp: number,
    private readonly onCollision: (collision: Collision) => void,
    build?: Build,
  ) {
    this.mechanics = new Mechanics(speedUp, (tip, ms) => this.follow(tip, ms), faults, build);
  }

  /** Changes that are held back take the place of any that were. */
  inject({ afterTouches, ...changes }: SomeFaults): Faults {
    if (afterTouches) {
      this.coming = { touchesLeft: afterTouches, changes };
      return this.faults;
    }
    const { speed = this.mechanics.speedUp, ...faults } = changes;
    this.mechanics.speedUp = speed;
    return Object.assign(this.faults, faults);
  }

  /** A deal that is refused leaves the table as it was. */
  deal({ seed = randomInt(1_000_000), ...asked }: Deal) {
    return this.inTurn(async () => {
      const deal = { ...asked, game: setUpOf(asked) };
      const { game } = deal;
      const plugin = pluginOf(game);
      const simulation = plugin && (await loadFacet<Simulation>(plugin, 'simulate'));
      if (!simulation) throw new Failure('unsupported', `The simulator has no table for ${game}.`);
      const dealt = await simulation.deal({ ...deal, seed });
      const { mechanics, faults } = this;
      const collided = (collision: Collision) => {
        this.collisions.push(collision);
        this.onCollision(collision);
      };
      this.isSwapping = true;
      await this.close();
      this.tabletop = await dealt.lay({ mechanics, faults, random: seededRandom(seed), collided });
      this.hand = this.tabletop.hand ?? new Hand(mechanics, seededRandom(seed));
      this.dealt = deal;
      this.isSwapping = false;
      this.collisions = [];
      Object.assign(mechanics, { random: seededRandom(~seed), zSlips: 0 });
      return { game, id: dealt.id, seed };
    });
  }

  moment(): Promise<Moment> {
    return this.inTurn(async () => ({
      game: this.dealt!.game,
      table: await this.tabletop!.view(),
      head: this.mechanics.tip(),
      hand: this.hand!.pose(),
      faults: { ...this.faults },
    }));
  }

  report(): WorldReport {
    const { mechanics, collisions } = this;
    return {
      collisions,
      head: mechanics.tip(),
      pumpIsOn: mechanics.outputs.pump > 0,
      bedMarkers: BED_MARKER_PLACES,
      machineMs: mechanics.odometer().machineMs,
      travelledMm: mechanics.odometer().travelledMm,
      zSlips: mechanics.zSlips,
      hand: this.hand!.report(),
      ...this.tabletop!.report?.(),
    };
  }

  /** Resolves once the hand has left. */
  run(errand: Errand): Promise<void> {
    if (this.tabletop!.run) return this.tabletop!.run(errand);
    if (errand.type === 'leave') return this.hand!.leave();
    const linger = Linger.strict().safeParse(errand).data;
    if (linger) return this.hand!.linger([BED_MM / 2, BED_MM / 2], linger.ms);
    throw new Failure('unsupported', `The simulated table is laid for ${this.dealt!.game}, which has no such errand.`);
  }

  /** Uses what lies on the bed, while no deal or picture does. */
  using<T>(use: (tabletop: Tabletop) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => use(this.tabletop!));
  }

  async close(): Promise<void> {
    this.hand?.withdraw(new Failure('cancelled', 'The simulated table was taken away.'));
    await this.tabletop?.close?.();
  }

  private follow(tip: Pose, clockMs: number): void {
    if (this.isSwapping || !this.tabletop) return;
    this.tabletop.follow(tip, clockMs);
    const wasTouching = this.isTouching;
    this.isTouching = tip.zMm <= this.tabletop.surfaceMm + (wasTouching ? CLEAR_MM : 0);
    if (!wasTouching || this.isTouching || !this.coming || --this.coming.touchesLeft > 0) return;
    this.inject(this.coming.changes);
    this.coming = undefined;
  }
}
