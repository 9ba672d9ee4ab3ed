import { randomInt } from 'node:crypto';
import { Failure } from '../../contracts/failure.ts';
import type { Point } from '../../contracts/geometry.ts';
import { describeId } from '../../contracts/puzzles/notations.ts';
import type { Collision, Deal, Faults, WorldReport } from '../../contracts/simulation.ts';
import { oneAtATime } from '../runtime/waiting.ts';
import { BED_MARKER_PLACES, type Moment } from './camera/scenery.ts';
import { Contact } from './contact.ts';
import { Mechanics } from './machine/mechanics.ts';
import { canvasMmPerPx, isWithin, layPhone, onPhone, type PhonePose, SCREEN } from './phone/body.ts';
import type { Desktop } from './phone/desktop.ts';
import { PRESETS } from './phone/presets.ts';
import { generatePuzzle, PuzzleApp, screenshot } from './phone/puzzle-app.ts';
import { type Random, seededRandom } from './random.ts';

interface Table {
  app: PuzzleApp;
  phone: PhonePose;
  /** Absent while the phone is being swapped, when a touch would land on the next puzzle's window. */
  contact?: Contact;
  touch: (onScreen: Point, isLong: boolean) => void;
  tally: Omit<WorldReport, 'head' | 'pumpIsOn' | 'bedMarkers'>;
}

/** The machine, the phone on its bed, and what happens when they meet. */
export class World {
  readonly mechanics: Mechanics;
  private table?: Table;
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly desktop: Desktop,
    readonly faults: Faults,
    speedUp: number,
    private readonly onCollision: (collision: Collision) => void,
  ) {
    this.mechanics = new Mechanics(speedUp, (tip, machineMs) => this.table?.contact?.follow(tip, machineMs), faults);
  }

  /** A puzzle that the app refuses leaves the table as it was. */
  deal({ game, id: given, seed = randomInt(1_000_000), preset }: Deal) {
    return this.inTurn(async () => {
      if (game === 'gomoku') throw new Failure('unsupported', 'The simulator has no Gomoku board.');
      // An ID is checked and rewritten before it becomes an argument of the app.
      const { id } = describeId(game, given ?? (await generatePuzzle(game, preset ?? PRESETS[game], seed)));
      const fresh = await screenshot(this.desktop, game, id);
      delete this.table?.contact;
      await this.table?.app.close();
      this.table = this.layTable(await PuzzleApp.launch(this.desktop, game, id, fresh), seededRandom(seed));
      this.mechanics.random = seededRandom(~seed);
      return { game, id, seed };
    });
  }

  moment(): Promise<Moment> {
    return this.inTurn(async () => {
      const { app, phone } = this.table!;
      return { canvas: await app.picture(), phone, head: this.mechanics.tip(), faults: { ...this.faults } };
    });
  }

  report(): WorldReport {
    return {
      ...this.table!.tally,
      head: this.mechanics.tip(),
      pumpIsOn: this.mechanics.outputs.pump > 0,
      bedMarkers: BED_MARKER_PLACES,
    };
  }

  /** A person's finger. */
  touch(onTable: Point): Promise<void> {
    return this.inTurn(() => {
      const { phone, touch } = this.table!;
      const at = onPhone(phone, onTable);
      if (isWithin(at, SCREEN)) touch(at, false);
      return Promise.resolve();
    });
  }

  isSolved(): Promise<boolean> {
    return this.inTurn(() => this.table!.app.isSolved());
  }

  async close(): Promise<void> {
    await this.table?.app.close();
  }

  private layTable(app: PuzzleApp, random: Random): Table {
    const phone = layPhone(random);
    const tally: Table['tally'] = { taps: 0, missedTaps: 0, collisions: [] };
    const mmPerPx = canvasMmPerPx(app.canvas);
    const onCanvas = ([x, y]: Point): Point => [
      x / mmPerPx + app.canvas.width / 2,
      y / mmPerPx + app.canvas.height / 2,
    ];
    const touch: Table['touch'] = (at, isLong) => {
      tally.taps++;
      if (random.next() < this.faults.missedTapRate) tally.missedTaps++;
      else app.touch(onCanvas(at), isLong);
    };
    const contact = new Contact(phone, {
      touched: touch,
      collided: (collision) => {
        tally.collisions.push(collision);
        this.onCollision(collision);
      },
    });
    return { app, phone, contact, touch, tally };
  }
}
