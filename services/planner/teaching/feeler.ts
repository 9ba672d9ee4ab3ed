import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Felt } from '../../../contracts/rig/phone.ts';
import type { Head } from '../../../lib/head/head.ts';
import type { Ask } from './phone-link.ts';

/** Screens miss a touch now and then. */
const TAP_TRIES = 3;

export interface Contact {
  /** In the page's pixels. */
  onPage: Point;
  /** Of the carriage. */
  mm: Point;
  zMm: number;
  heldMs?: number;
}

export const wrongTouch = (what: string): Failure => new Failure('wrong-touch', what);

/** A stylus over a phone that says what it feels. The tip never goes lower before the phone has answered. */
export class Feeler {
  private constructor(
    public head: Head,
    private readonly ask: Ask,
    private felt: Felt,
  ) {}

  static async begin(head: Head, ask: Ask): Promise<Feeler> {
    const felt = await ask();
    if (felt.latest && felt.latest.heldMs === undefined)
      throw wrongTouch('Something rests on the screen; take it off, or lift the stylus.');
    return new Feeler(head, ask, felt);
  }

  get pageSize(): Point {
    return this.felt.size;
  }

  /** Undefined if the phone has felt nothing by `lowestZMm`. The tip stays down. */
  async descend(lowestZMm: number, stepMm: number): Promise<Contact | undefined> {
    for (;;) {
      const contact = await this.newContact();
      const mm = rounded(Math.min(stepMm, this.head.pose.zMm - lowestZMm), 3);
      if (contact || mm <= 0) return contact;
      await this.head.move('feel for the screen', [{ type: 'jog', zMm: -mm }]);
    }
  }

  async goTo(place: Point, zMm: number): Promise<void> {
    const lift = { type: 'move', zMm: this.head.geometry.tool.hoverZMm } as const;
    await this.head.move('go to the next place on the screen', [lift, { ...lift, ...this.head.aimAt(place), zMm }]);
  }

  /** Undefined if the phone feels none of several. */
  async tap(): Promise<Contact | undefined> {
    for (let tries = 0; tries < TAP_TRIES; tries++) {
      await this.head.move('try a tap', [{ type: 'tap' }]);
      const contact = await this.newContact();
      if (contact) return contact;
    }
    return undefined;
  }

  async show(disc?: Parameters<Ask>[0]): Promise<Felt> {
    const felt = await this.ask(disc);
    if (distance(felt.size, this.felt.size) < 1) return felt;
    throw wrongTouch("The page has changed its shape; lock the phone's rotation, and measure again.");
  }

  private async newContact(): Promise<Contact | undefined> {
    const before = this.felt.touches;
    const { touches, latest } = (this.felt = await this.show());
    if (touches === before || !latest) return undefined;
    return { onPage: latest.at, heldMs: latest.heldMs, mm: this.head.carriage, zMm: this.head.pose.zMm };
  }
}
