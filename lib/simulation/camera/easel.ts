import { isDeepStrictEqual } from 'node:util';
import { rotate } from '../../../contracts/messages/geometry.ts';
import type { Lens } from './lens.ts';
import { pack, type Pixels } from './pixels.ts';
import { boundsOf, Canvas, type Colour, type Slab, type Texture } from './render.ts';

const LAYERS = 3;

/** Renders one picture after another, in layers by height, and paints again only the rows that have changed. */
export class Easel {
  private readonly canvas: Canvas;
  private readonly layers: Slab[][] = [];
  private reliefOf?: unknown;

  constructor(
    readonly lens: Lens,
    private readonly backdrop: Colour,
  ) {
    this.canvas = new Canvas(lens, backdrop, LAYERS);
  }

  /** The layers meet at the two heights, and the relief lies on the middle one. The picture lasts until the next. */
  paint(
    slabs: Slab[],
    [lowMm, highMm]: [number, number],
    relief?: { of: unknown; paint: (pixels: Pixels) => void },
  ): Pixels {
    const { canvas } = this;
    const heights = [-Infinity, lowMm, highMm, Infinity];
    const stale = { top: this.lens.spec.heightPx, bottom: 0 };
    for (let level = 0; level < LAYERS; level++) {
      const before = this.layers[level] ?? [];
      const within = slabs.filter(({ zMm }) => zMm >= heights[level]! && zMm < heights[level + 1]!);
      for (const slab of [...unlike(within, before), ...unlike(before, within)]) {
        const { top, bottom } = boundsOf(this.lens, slab);
        [stale.top, stale.bottom] = [Math.min(stale.top, top), Math.max(stale.bottom, bottom)];
      }
      // A relief is painted whole, or not at all.
      const isRaised =
        level === 1 && (!isDeepStrictEqual(relief?.of, this.reliefOf) || (relief && stale.top < stale.bottom));
      if (isRaised) [stale.top, stale.bottom, this.reliefOf] = [0, this.lens.spec.heightPx, relief?.of];
      this.layers[level] = within;
      if (level === 0) canvas.pixels(level, stale).fill(pack(this.backdrop));
      else canvas.pixels(level, stale).set(canvas.pixels(level - 1, stale));
      canvas.paint(level, within, stale);
      if (isRaised) relief?.paint(canvas.pixels(level));
    }
    return canvas.pixels(LAYERS - 1);
  }
}

const unlike = (slabs: Slab[], others: Slab[]) =>
  slabs.flatMap((slab, at) => (isDeepStrictEqual(slab, others[at]) ? [] : (changedStrip(slab, others[at]) ?? slab)));

/** Of a slab that differs from the other only in its texture, the part that does: a move changes little of it. */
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
