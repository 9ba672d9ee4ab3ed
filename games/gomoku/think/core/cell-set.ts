const BYTES = 32 * 4;

/** A bit for each cell. Sets are views of static memory: nothing is allocated. */
@unmanaged
export class CellSet {
  /** The set of that index, in memory that was reserved at 128 bytes a set. */
  static at(sets: usize, index: i32): CellSet {
    return changetype<CellSet>(sets + usize(index * BYTES));
  }

  clear(): void {
    for (let at: usize = 0; at < usize(BYTES); at += 16) v128.store(changetype<usize>(this) + at, i8x16.splat(0));
  }

  row(y: i32): i32 {
    return load<i32>(changetype<usize>(this) + usize(y << 2));
  }

  setRow(y: i32, bits: i32): void {
    store<i32>(changetype<usize>(this) + usize(y << 2), bits);
  }

  addRow(y: i32, bits: i32): void {
    this.setRow(y, this.row(y) | bits);
  }

  add(cell: i32): void {
    this.addRow(cell >> 5, 1 << (cell & 31));
  }

  has(cell: i32): bool {
    return ((this.row(cell >> 5) >> (cell & 31)) & 1) !== 0;
  }
}
