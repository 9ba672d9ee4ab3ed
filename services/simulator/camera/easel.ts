import { isDeepStrictEqual } from 'node:util';
import { rotate } from '../../../contracts/geometry.ts';
import type { Lens } from './lens.ts';
import { blur, blurReach, pack, type Pixels } from './pixels.ts';
import { boundsOf, type Colour, paintOver, type Rows, type Slab, type Texture } from './render.ts';

/** Renders one picture after another, in layers by height, and paints again only the rows that have changed. */
export class Easel {
  private readonly layers: { slabs: Slab[]; pixels: Pixels }[] = [];
  private readonly ground: Pixels;
  private readonly blurred: Pixels;
  private readonly scratch: Pixels;
  private reliefOf?: unknown;

  constructor(
    readonly lens: Lens,
    backdrop: Colour,
    private readonly blurPx: number,
  ) {
    this.ground = new Int32Array(lens.spec.widthPx * lens.spec.heightPx).fill(pack(backdrop));
    this.blurred = this.ground.slice();
    this.scratch = this.ground.slice();
  }

  /**
   * The layers meet at the two heights, and the relief lies on the middle one. The blurred picture may be read until the
   * next is painted.
   */
  paint(
    slabs: Slab[],
    [lowMm, highMm]: [number, number],
    relief?: { of: unknown; paint: (pixels: Pixels) => void },
  ): Pixels {
    const heights = [-Infinity, lowMm, highMm, Infinity];
    let beneath = this.ground;
    const stale = { top: this.lens.spec.heightPx, bottom: 0 };
    for (let level = 0; level < 3; level++) {
      const layer = (this.layers[level] ??= { slabs: [], pixels: this.ground.slice() });
      const within = slabs.filter(({ zMm }) => zMm >= heights[level]! && zMm < heights[level + 1]!);
      for (const slab of [...unlike(within, layer.slabs), ...unlike(layer.slabs, within)]) {
        const { top, bottom } = boundsOf(this.lens, slab);
        [stale.top, stale.bottom] = [Math.min(stale.top, top), Math.max(stale.bottom, bottom)];
      }
      // A relief is painted whole, or not at all.
      const isRaised =
        level === 1 && (!isDeepStrictEqual(relief?.of, this.reliefOf) || (relief && stale.top < stale.bottom));
      if (isRaised) [stale.top, stale.bottom, this.reliefOf] = [0, this.lens.spec.heightPx, relief?.of];
      layer.slabs = within;
      this.rowsOf(layer.pixels, stale).set(this.rowsOf(beneath, stale));
      beneath = paintOver(layer.pixels, this.lens, within, stale);
      if (isRaised) relief?.paint(beneath);
    }
    if (stale.top < stale.bottom) this.blurAgain(beneath, stale);
    return this.blurred;
  }

  /** A change spreads as far as the blur reaches, and those rows take colour from as far again. */
  private blurAgain(sharp: Pixels, stale: Rows): void {
    const reach = blurReach(this.blurPx);
    const worked = this.rowsOf(this.scratch, stale, 2 * reach);
    worked.set(this.rowsOf(sharp, stale, 2 * reach));
    blur(worked, this.lens.spec.widthPx, this.blurPx);
    this.rowsOf(this.blurred, stale, reach).set(this.rowsOf(this.scratch, stale, reach));
  }

  private rowsOf(pixels: Pixels, { top, bottom }: Rows, margin = 0): Pixels {
    const { widthPx } = this.lens.spec;
    return pixels.subarray(Math.max(0, top - margin) * widthPx, (bottom + margin) * widthPx);
  }
}

const unlike = (slabs: Slab[], others: Slab[]) =>
  slabs.flatMap((slab, at) => (isDeepStrictEqual(slab, others[at]) ? [] : (changedStrip(slab, others[at]) ?? slab)));

/** Of a slab that differs from the other only in its texture, the part that does: a tap changes little of a screen. */
function changedStrip(slab: Slab, other?: Slab): Slab | undefined {
  const [now, before] = [slab.paint, other?.paint];
  if (Array.isArray(now) || !before || Array.isArray(before)) return undefined;
  if (
    !isDeepStrictEqual({ ...slab, paint: [now.width, now.height] }, { ...other, paint: [before.width, before.height] })
  )
    return undefined;
  const rowOf = ({ rgba, width }: Texture, row: number) => rgba.subarray(4 * width * row, 4 * width * (row + 1));
  const differs = Array.from(
    { length: now.height },
    (_, row) => Buffer.compare(rowOf(now, row), rowOf(before, row)) !== 0,
  );
  // Sampling blends a row with its neighbours.
  const [first, end] = [differs.indexOf(true) - 1, differs.lastIndexOf(true) + 2];
  const rowMm = slab.heightMm / now.height;
  const [dx, dy] = rotate([0, ((now.height - first - end) / 2) * rowMm], slab.angle ?? 0);
  return { ...slab, centre: [slab.centre[0] + dx, slab.centre[1] + dy], heightMm: (end - first) * rowMm };
}
