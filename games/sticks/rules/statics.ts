// How rigid sticks rest on each other. At the small slopes of a pile, the heights of their ends are those of least
// potential energy that keep each stick above those it lies on. That is a linear programme, whose dual variables are
// the contact forces. The simplex method runs on the forces, so that a changed pile is solved from the last answer.
import { distance } from '../../../contracts/messages/geometry.ts';
import { distanceTo, lengthOf, meetingOf, pointOn, type Segment } from './segments.ts';

/** At these shares of their lengths, `top` is at least `gap` thicknesses above `bottom`. */
export interface Contact {
  top: number;
  bottom: number;
  onTop: number;
  onBottom: number;
  gap: number;
}

/** A contact gives way at this many sticks' weights, so that a pile that was misread still has an answer. */
const MAX_FORCE = 25;
/** The gap of a contact that is switched off. */
const OPEN = -1000;
const TINY = 1e-7;
/** As a share of a stick's length, so that one as thin as a hair is not walked along for ever. */
const LEAST_STEP = 0.002;

/** Sticks that cross at a shallow angle can touch anywhere along their overlap. */
export function contactsOf(sticks: Segment[], top: number, bottom: number, thickness: number): Contact[] {
  const [upper, lower] = [sticks[top]!, sticks[bottom]!];
  const meeting = meetingOf(upper, lower);
  const gapAt = (apart: number) => Math.sqrt(Math.max(0, 1 - (apart / thickness) ** 2));
  const contacts = [{ top, bottom, onTop: meeting.onFirst, onBottom: meeting.onSecond, gap: gapAt(meeting.apart) }];
  for (const way of [-1, 1]) {
    const step = way * Math.max(LEAST_STEP, (2 * thickness) / lengthOf(upper));
    const isOver = (share: number) =>
      share >= 0 && share <= 1 && distanceTo(lower, pointOn(upper, share)) < thickness / 2;
    let onTop = meeting.onFirst;
    while (isOver(onTop + step)) onTop += step;
    if (onTop === meeting.onFirst) continue;
    const point = pointOn(upper, onTop);
    const onBottom = Math.min(1, distance(lower.a, point) / lengthOf(lower));
    contacts.push({ top, bottom, onTop, onBottom, gap: gapAt(distanceTo(lower, point)) });
  }
  return contacts;
}

/** Four for each force: the ends that it acts on, and its share on each. */
interface Levers {
  ends: Int32Array;
  arms: Float64Array;
}

function leversOf(ends: number, contacts: readonly Contact[]): Levers {
  const size = 4 * (ends + contacts.length);
  const levers = { ends: new Int32Array(size), arms: new Float64Array(size) };
  for (let end = 0; end < ends; end++) [levers.ends[4 * end], levers.arms[4 * end]] = [end, 1];
  contacts.forEach(({ top, bottom, onTop, onBottom }, index) => {
    levers.ends.set([2 * top, 2 * top + 1, 2 * bottom, 2 * bottom + 1], 4 * (ends + index));
    levers.arms.set([1 - onTop, onTop, onBottom - 1, -onBottom], 4 * (ends + index));
  });
  return levers;
}

/** A pile at rest. Forces are numbered: first the table's, under each end, then the contacts'. */
export class Statics {
  /** Of the undersides of each stick's two ends, in thicknesses. */
  readonly heights: Float64Array;
  private readonly ends: number;

  private constructor(
    private readonly weights: readonly number[],
    private readonly contacts: readonly Contact[],
    private readonly levers: Levers,
    private readonly gaps: Float64Array,
    private readonly forces: Float64Array,
    /** The forces that hold the balance, one for each end, and the inverse of their matrix. */
    private readonly basis: Int32Array,
    private readonly inverse: Float64Array,
    checkTime?: () => void,
  ) {
    this.ends = 2 * weights.length;
    this.heights = new Float64Array(this.ends);
    this.settle(checkTime);
  }

  /** A tangle takes thousands of steps to settle. `checkTime` is called at each, and may throw. */
  static of(
    weights: readonly number[],
    contacts: readonly Contact[],
    isOn: (contact: Contact) => boolean = () => true,
    checkTime?: () => void,
  ): Statics {
    const ends = 2 * weights.length;
    const gaps = new Float64Array(ends + contacts.length);
    contacts.forEach((contact, index) => (gaps[ends + index] = isOn(contact) ? contact.gap : OPEN));
    const forces = gaps.map((_, force) => (force < ends ? weights[force >> 1]! / 2 : 0));
    const basis = Int32Array.from({ length: ends }, (_, end) => end);
    const inverse = new Float64Array(ends * ends);
    for (const end of basis) inverse[end * ends + end] = 1;
    return new Statics(weights, contacts, leversOf(ends, contacts), gaps, forces, basis, inverse, checkTime);
  }

  /** The pile as it rests once contacts are switched on or off; those for which `isOn` is undefined stay as they are. */
  with(isOn: (contact: Contact) => boolean | undefined, checkTime?: () => void): Statics {
    const gaps = this.gaps.slice();
    this.contacts.forEach((contact, index) => {
      const on = isOn(contact);
      if (on !== undefined) gaps[this.ends + index] = on ? contact.gap : OPEN;
    });
    return new Statics(
      this.weights,
      this.contacts,
      this.levers,
      gaps,
      this.forces.slice(),
      this.basis.slice(),
      this.inverse.slice(),
      checkTime,
    );
  }

  without(stick: number, checkTime?: () => void): Statics {
    return this.with(({ top, bottom }) => (top === stick || bottom === stick ? false : undefined), checkTime);
  }

  /** In weights times thicknesses, with the work of contacts that gave way. */
  get energy(): number {
    const { forces, gaps } = this;
    let energy = 0;
    for (let at = 0; at < forces.length; at++) if (forces[at]! > TINY) energy += forces[at]! * gaps[at]!;
    return energy;
  }

  /** The contacts that carry weight. */
  loaded(): { contact: Contact; force: number }[] {
    const loaded = [];
    for (let index = 0; index < this.contacts.length; index++) {
      const force = this.forces[this.ends + index]!;
      if (force > TINY) loaded.push({ contact: this.contacts[index]!, force });
    }
    return loaded;
  }

  heightOf(stick: number, share: number): number {
    return this.heights[2 * stick]! * (1 - share) + this.heights[2 * stick + 1]! * share;
  }

  private settle(checkTime?: () => void): void {
    const { ends, gaps, forces, basis, inverse, heights } = this;
    for (let row = 0; row < ends; row++) {
      const gap = gaps[basis[row]!]!;
      if (gap !== 0) for (let end = 0; end < ends; end++) heights[end]! += gap * inverse[row * ends + end]!;
    }
    // The limit ends the rare cycle among ties.
    for (let round = 0; round < 50 * ends; round++) {
      let [entering, worst] = [-1, 0];
      for (let force = 0; force < gaps.length; force++) {
        if (gaps[force] === OPEN && forces[force]! <= TINY) continue;
        const overlap = gaps[force]! - this.dot(force, heights, 0);
        const canHelp = overlap > 0 ? forces[force]! < MAX_FORCE - TINY : forces[force]! > TINY;
        if (canHelp && Math.abs(overlap) > Math.max(1e-6, Math.abs(worst))) [entering, worst] = [force, overlap];
      }
      if (entering < 0) return;
      checkTime?.();
      this.press(entering, worst);
    }
  }

  /** Raises a force where sticks overlap, or eases it where they are apart, until some force reaches a limit. */
  private press(entering: number, overlap: number): void {
    const { ends, forces, basis, inverse, heights } = this;
    const way = Math.sign(overlap);
    const rates = new Float64Array(ends);
    let [leaving, amount] = [-1, entering < ends ? Infinity : MAX_FORCE];
    for (let row = 0; row < ends; row++) {
      const rate = way * (rates[row] = this.dot(entering, inverse, row * ends));
      const force = basis[row]!;
      const room = rate > 0 ? forces[force]! : force < ends ? Infinity : MAX_FORCE - forces[force]!;
      if (Math.abs(rate) > TINY && room / Math.abs(rate) < amount) [leaving, amount] = [row, room / Math.abs(rate)];
    }
    forces[entering]! += way * amount;
    for (let row = 0; row < ends; row++) forces[basis[row]!]! -= way * amount * rates[row]!;
    if (leaving < 0) return;

    basis[leaving] = entering;
    const pivot = leaving * ends;
    for (let end = 0; end < ends; end++) heights[end]! += overlap * (inverse[pivot + end]! /= rates[leaving]!);
    for (let row = 0; row < ends; row++) {
      const rate = rates[row]!;
      if (row === leaving || Math.abs(rate) < 1e-12) continue;
      for (let end = 0, at = row * ends; end < ends; end++, at++) inverse[at]! -= rate * inverse[pivot + end]!;
    }
  }

  /** A force's lever arms on the ends, times one value for each end. */
  private dot(force: number, values: Float64Array, from: number): number {
    const { ends, arms } = this.levers;
    const at = 4 * force;
    const upper = values[from + ends[at]!]! * arms[at]! + values[from + ends[at + 1]!]! * arms[at + 1]!;
    return upper + values[from + ends[at + 2]!]! * arms[at + 2]! + values[from + ends[at + 3]!]! * arms[at + 3]!;
  }
}
