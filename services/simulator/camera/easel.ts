import { isDeepStrictEqual } from 'node:util';
import type { Lens } from './lens.ts';
import { blur, pack, type Pixels } from './pixels.ts';
import { type Colour, paintOver, type Slab } from './render.ts';

/** Renders one picture after another, in layers by height, and paints again only from the lowest that has changed. */
export class Easel {
  private readonly layers: { slabs?: Slab[]; pixels: Pixels }[] = [];
  private readonly ground: Pixels;
  private readonly copy: Pixels;

  constructor(
    readonly lens: Lens,
    backdrop: Colour,
    private readonly blurPx: number,
  ) {
    this.ground = new Int32Array(lens.spec.widthPx * lens.spec.heightPx).fill(pack(backdrop));
    this.copy = this.ground.slice();
  }

  /** The layers meet at the two heights. The blurred picture is the caller's until the next is painted. */
  paint(slabs: Slab[], [lowMm, highMm]: [number, number]): Pixels {
    const heights = [-Infinity, lowMm, highMm, Infinity];
    let beneath = this.ground;
    let hasChanged = false;
    for (let level = 0; level < 3; level++) {
      const layer = (this.layers[level] ??= { pixels: this.ground.slice() });
      const within = slabs.filter(({ zMm }) => zMm >= heights[level]! && zMm < heights[level + 1]!);
      hasChanged ||= !isDeepStrictEqual(within, layer.slabs);
      if (hasChanged) {
        layer.slabs = within;
        layer.pixels.set(beneath);
        paintOver(layer.pixels, this.lens, within);
      }
      beneath = layer.pixels;
    }
    if (hasChanged) blur(beneath, this.lens.spec.widthPx, this.blurPx);
    this.copy.set(beneath);
    return this.copy;
  }
}
