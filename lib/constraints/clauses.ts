import { type Clause, END, type Literal, NO, type Trail, YES } from './trail.ts';

/** A record is its length, the next watch of its first literal and of its second, and then its literals. */
const LINKS = 1;
const LITERALS = 3;

/**
 * Clauses, of which only the first two literals are watched. All lie in one array: most puzzles take less time to solve
 * than to allocate a list for each clause and literal. A watch is twice a record's start, and one more for the second.
 */
export class Clauses {
  private records: number[] = [];
  /** By literal. */
  private readonly firstWatch: number[] = [];

  constructor(private readonly trail: Trail) {}

  addVariable(): void {
    this.firstWatch.push(END, END);
  }

  /** Stores the first `length` literals, at least two, and tells where. */
  add(literals: Clause, length = literals.length): number {
    const { records, firstWatch } = this;
    const start = records.length;
    records.push(length, firstWatch[literals[0]!]!, firstWatch[literals[1]!]!);
    firstWatch[literals[0]!] = 2 * start;
    firstWatch[literals[1]!] = 2 * start + 1;
    for (let at = 0; at < length; at++) records.push(literals[at]!);
    return start;
  }

  lengthOf(start: number): number {
    return this.records[start]!;
  }

  literalsOf(start: number): Literal[] {
    return this.records.slice(start + LITERALS, start + LITERALS + this.lengthOf(start));
  }

  /** Draws the conclusions from a literal that has become false, or finds a clause that is. */
  visit(falsified: Literal): Clause | undefined {
    const { records, firstWatch, trail } = this;
    const { value } = trail;
    let link = END;
    for (let watch = firstWatch[falsified]!; watch !== END;) {
      const start = watch >> 1;
      const side = watch & 1;
      const next = records[start + LINKS + side]!;
      const other = records[start + LITERALS + 1 - side]!;
      const end = start + LITERALS + records[start]!;
      let spare = value[other] === YES ? end : start + LITERALS + 2;
      while (spare < end && value[records[spare]!] === NO) spare++;
      if (spare < end) {
        const literal = (records[start + LITERALS + side] = records[spare]!);
        records[spare] = falsified;
        records[start + LINKS + side] = firstWatch[literal]!;
        firstWatch[literal] = watch;
        if (link === END) firstWatch[falsified] = next;
        else records[link] = next;
      } else {
        if (value[other] === NO) return this.literalsOf(start);
        if (value[other] !== YES) trail.assign(other, start);
        link = start + LINKS + side;
      }
      watch = next;
    }
    return undefined;
  }

  /** Drops some clauses, and tells where each of the others has moved to. */
  drop(dropped: Set<number>): Map<number, number> {
    const before = this.records;
    const moved = new Map<number, number>();
    this.records = [];
    this.firstWatch.fill(END);
    for (let start = 0, end; start < before.length; start = end) {
      end = start + LITERALS + before[start]!;
      if (!dropped.has(start)) moved.set(start, this.add(before.slice(start + LITERALS, end)));
    }
    return moved;
  }
}
