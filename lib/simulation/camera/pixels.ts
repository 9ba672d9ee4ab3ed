import { shippedFile } from '../../system/installation.ts';
import { instantiate, type Memory, PAGE_BYTES } from '../../system/webassembly.ts';

/** A pixel is one word, with red in its lowest byte and opacity in its highest. */
export type Pixels = Int32Array;

export const pack = ([red, green, blue]: readonly [number, number, number]): number =>
  Math.round(red) | (Math.round(green) << 8) | (Math.round(blue) << 16) | (255 << 24);

/** See core/. */
interface Routines {
  memory: Memory;
  loadBrush(...shapeAndPaint: number[]): void;
  paintRow(row: number, slopes: number, step: number, left: number, right: number): void;
  blurRow(above: number, row: number, below: number, spare: number, to: number, width: number, share: number): void;
  exposeRow(row: number, gains: number, grain: number, rgb: number, width: number): void;
}

/** The routines work in whole vectors, and so run a little past the end. */
const SLACK_BYTES = 32;

/** The camera's WebAssembly, with a memory of its own. A view of that memory lasts until more of it is asked for. */
export class PixelCore {
  readonly routines = instantiate<Routines>(shippedFile('dist', 'lib', 'simulation', 'camera', 'core.wasm'));
  private freeAddress = PAGE_BYTES;

  /** Returns their address. */
  reserve(bytes: number): number {
    const address = this.borrow(bytes);
    this.freeAddress += 16 * Math.ceil(bytes / 16) + SLACK_BYTES;
    return address;
  }

  /** The same, but only until the next call of either. */
  borrow(bytes: number): number {
    const { memory } = this.routines;
    const lacking = this.freeAddress + bytes + SLACK_BYTES - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return this.freeAddress;
  }

  /** Returns the address of a copy. */
  keep({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.reserve(byteLength);
    this.bytes(address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  bytes(address: number, count: number): Uint8Array {
    return new Uint8Array(this.routines.memory.buffer, address, count);
  }

  pixels(address: number, count: number): Pixels {
    return new Int32Array(this.routines.memory.buffer, address, count);
  }
}
