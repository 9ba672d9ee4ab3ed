import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { answerQuestions } from '../../../lib/phone/answering.ts';
import type { Click, Dealt, Surroundings, Tabletop } from '../../../lib/simulation/facet.ts';
import { describeId } from '../rules/notations.ts';
import { puzzleOf } from '../schemas/names.ts';
import { touchRulesOf } from './apps.ts';
import { isWithin, layPhone, onPhone, PHONE, type PhonePose, SCREEN } from './phone/body.ts';
import { Browser } from './phone/browser.ts';
import { Contact } from './phone/contact.ts';
import type { Desktop } from './desktop.ts';
import { type Display, DozingApp } from './dozing.ts';
import type { PhoneDeal, PhoneFaults } from './fields.ts';
import { generatePuzzle, PuzzleApp, screenshot } from './puzzle-app.ts';
import type { PhoneView } from './phone/scenery.ts';
import { Screen } from './phone/screen.ts';

const FINGER_MS = 80;

export async function dealPuzzle(display: Display, deal: PhoneDeal & { seed: number }): Promise<Dealt<PhoneView>> {
  const { game, preset = puzzleOf(game).preset, seed } = deal;
  // An ID is checked and rewritten before it becomes an argument of the app.
  const { id, ...size } = describeId(game, deal.id ?? (await generatePuzzle(game, preset, seed)));
  const held = display.hold();
  const fresh = await held
    .then((desktop) => screenshot(desktop, game, id))
    .catch(async (error: unknown) => {
      await display.release();
      throw error;
    });
  const launch = (desktop: Desktop) => PuzzleApp.launch(desktop, game, id, fresh);
  return {
    id,
    async lay(surroundings: Surroundings<PhoneFaults>) {
      const app = new DozingApp(await launch(await held), display, launch);
      return new PhoneTable(new Screen(app, touchRulesOf(game, { ...size, id }), surroundings.faults), surroundings);
    },
  };
}

/** A phone that runs a puzzle, under a stylus. */
export class PhoneTable implements Tabletop<PhoneView> {
  readonly surfaceMm = PHONE.thicknessMm;
  private readonly pose: PhonePose;
  private readonly contact: Contact;
  private readonly tally = { taps: 0, missedTaps: 0, strayTaps: 0, longPresses: 0, longestContactMs: 0 };
  private isUnderStylus = false;
  private browser?: Browser;

  constructor(
    private readonly screen: Screen,
    private readonly surroundings: Surroundings<PhoneFaults>,
  ) {
    const { random, faults, collided } = surroundings;
    const { centre, angle } = layPhone(random);
    this.pose = {
      angle,
      get centre(): Point {
        return [centre[0] + (faults.phoneShiftMm ?? 0), centre[1]];
      },
    };
    this.contact = new Contact(this.pose, {
      touched: (at, isLong, heldMs) => {
        if (this.browser) return this.browser.released(at, heldMs);
        this.tally.longPresses += Number(isLong);
        this.tally.longestContactMs = Math.max(this.tally.longestContactMs, Math.round(heldMs));
        this.mayRegister(() => screen.touch(at, isLong));
      },
      dragged: screen.takesDrags ? (from, to) => this.mayRegister(() => screen.drag(from, to)) : undefined,
      collided,
    });
  }

  follow(tip: Pose, clockMs: number): void {
    this.isUnderStylus = isWithin(onPhone(this.pose, [tip.xMm, tip.yMm]), PHONE);
    this.contact.follow(tip, clockMs);
  }

  async view(): Promise<PhoneView> {
    return { ...(await this.screen.shown(!this.isUnderStylus)), pose: this.pose, page: this.browser?.shown };
  }

  report() {
    return this.tally;
  }

  /** A person's finger. */
  touch(click: Click): void {
    const at = onPhone(this.pose, click.at);
    if (this.browser) this.browser.released(at, FINGER_MS);
    else if (isWithin(at, SCREEN)) this.mayRegister(() => this.screen.touch(at, false));
  }

  /** In front of the app, until the measurement is over or the phone is taken away. */
  async openPage(exchange: Parameters<typeof answerQuestions>[1]): Promise<void> {
    if (this.browser) return;
    const { random, faults } = this.surroundings;
    const isAwake = () => faults.screen !== 'asleep';
    const feels = () => isAwake() && random.next() >= faults.missedTapRate;
    const browser = (this.browser = new Browser(() => this.contact.restsAt, feels));
    await answerQuestions(browser, (report) =>
      this.browser === browser && isAwake() ? exchange(report) : Promise.reject(new Error('The page is gone.')),
    ).finally(() => (this.browser = undefined));
  }

  isSolved(): Promise<boolean> {
    return this.screen.isSolved();
  }

  close(): Promise<void> {
    this.browser = undefined;
    return this.screen.close();
  }

  private mayRegister(touch: () => void): void {
    const { random, faults } = this.surroundings;
    this.tally.taps++;
    if (!this.screen.showsPuzzle) this.tally.strayTaps++;
    if (random.next() < faults.missedTapRate) this.tally.missedTaps++;
    else touch();
  }
}
