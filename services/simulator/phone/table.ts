import type { Point } from '../../../contracts/geometry.ts';
import type { Pose } from '../../../contracts/motion.ts';
import type { PuzzleName } from '../../../contracts/names.ts';
import { describeId } from '../../../contracts/puzzles/notations.ts';
import type { Deal } from '../../../contracts/simulation.ts';
import type { Dealt, Surroundings, Table } from '../table.ts';
import { canvasMmPerPx, isWithin, layPhone, onPhone, PHONE, type PhonePose, SCREEN } from './body.ts';
import { Contact } from './contact.ts';
import type { Desktop } from './desktop.ts';
import { PRESETS } from './presets.ts';
import { generatePuzzle, PuzzleApp, screenshot } from './puzzle-app.ts';
import type { PhoneView } from './scenery.ts';

export async function dealPuzzle(desktop: Desktop, deal: Deal & { game: PuzzleName; seed: number }): Promise<Dealt> {
  const { game, preset = PRESETS[game], seed } = deal;
  // An ID is checked and rewritten before it becomes an argument of the app.
  const { id } = describeId(game, deal.id ?? (await generatePuzzle(game, preset, seed)));
  const fresh = await screenshot(desktop, game, id);
  return {
    id,
    lay: async (surroundings) => new PhoneTable(await PuzzleApp.launch(desktop, game, id, fresh), surroundings),
  };
}

/** A phone that runs a puzzle, under a stylus. */
export class PhoneTable implements Table {
  readonly surfaceMm = PHONE.thicknessMm;
  private readonly pose: PhonePose;
  private readonly contact: Contact;
  private readonly tally = { taps: 0, missedTaps: 0 };

  constructor(
    private readonly app: PuzzleApp,
    private readonly surroundings: Surroundings,
  ) {
    this.pose = layPhone(surroundings.random);
    const { collided } = surroundings;
    this.contact = new Contact(this.pose, { touched: (at, isLong) => this.tap(at, isLong), collided });
  }

  follow(tip: Pose, machineMs: number): void {
    this.contact.follow(tip, machineMs);
  }

  async view(): Promise<PhoneView> {
    return { kind: 'phone', canvas: await this.app.picture(), pose: this.pose };
  }

  report() {
    return this.tally;
  }

  /** A person's finger. */
  touch(onTable: Point): void {
    const at = onPhone(this.pose, onTable);
    if (isWithin(at, SCREEN)) this.tap(at, false);
  }

  isSolved(): Promise<boolean> {
    return this.app.isSolved();
  }

  close(): Promise<void> {
    return this.app.close();
  }

  private tap([x, y]: Point, isLong: boolean): void {
    const { random, faults } = this.surroundings;
    const { canvas } = this.app;
    const mmPerPx = canvasMmPerPx(canvas);
    this.tally.taps++;
    if (random.next() < faults.missedTapRate) this.tally.missedTaps++;
    else this.app.touch([x / mmPerPx + canvas.width / 2, y / mmPerPx + canvas.height / 2], isLong);
  }
}
