import { shippedFile } from '../../system/installation.ts';
import { instantiate, type Memory, PAGE_BYTES } from '../../system/webassembly.ts';

/** See core/. Every address must be that of an array from the same `VectorCore`. */
interface Routines {
  memory: Memory;
  convolve(...addressesAndCounts: number[]): void;
  multiply(...addressesAndCounts: number[]): void;
  spread(...addressesAndCounts: number[]): void;
  gate(errors: number, values: number, count: number): void;
  activate(values: number, rows: number, width: number, biases: number, floor: number): void;
  usePicture(address: number, width: number, height: number): void;
  profile(...placeAndAddresses: number[]): void;
  resample(mesh: number, side: number, levels: number, view: number): void;
  subtractColours(view: number, side: number, colours: number, points: number, places: number, flag: number): void;
}

/** The readers' WebAssembly, with a memory of its own. */
export class VectorCore {
  readonly routines = instantiate<Routines>(shippedFile('dist', 'lib', 'imaging', 'vector', 'core.wasm'));
  private freeAddress = PAGE_BYTES;

  /** Growing later would detach the arrays. Pages that are never touched cost nothing. */
  constructor(mostBytes: number) {
    this.routines.memory.grow(Math.ceil(mostBytes / PAGE_BYTES) + 2);
  }

  bytes(count: number): Uint8Array {
    return new Uint8Array(this.routines.memory.buffer, this.reserve(count), count);
  }

  shorts(count: number): Int16Array {
    return new Int16Array(this.routines.memory.buffer, this.reserve(2 * count), count);
  }

  floats(count: number): Float32Array {
    return new Float32Array(this.routines.memory.buffer, this.reserve(4 * count), count);
  }

  table(count: number, entry: (index: number) => number): Int32Array {
    const table = new Int32Array(this.routines.memory.buffer, this.reserve(4 * count), count);
    for (let index = 0; index < count; index++) table[index] = entry(index);
    return table;
  }

  private reserve(bytes: number): number {
    const address = this.freeAddress;
    this.freeAddress += 16 * Math.ceil(bytes / 16);
    return address;
  }
}
