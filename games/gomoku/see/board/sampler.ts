import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { STAGE_SIDE_PX } from '../../../../lib/imaging/see.ts';
import { VectorCore } from '../../../../lib/imaging/vector/vector-core.ts';

/** Boards are read from pictures that are no longer than this, so that their stages are drawn to the same scale. */
export const WORKING_SIDE_PX = STAGE_SIDE_PX;
const SCRATCH_BYTES = 16 * 2 ** 20;

let shared: { core: VectorCore; picture: Uint8Array; holds?: Pixels['rgb'] } | undefined;

function sampler() {
  if (shared) return shared;
  const pictureBytes = 3 * WORKING_SIDE_PX ** 2;
  const core = new VectorCore(pictureBytes + SCRATCH_BYTES);
  return (shared = { core, picture: core.bytes(pictureBytes) });
}

/** The routines that read `pixels`. They hold one picture at a time. */
export function samplerOf({ rgb, width, height }: Pixels): VectorCore['routines'] {
  const state = sampler();
  if (state.holds !== rgb) {
    state.picture.set(rgb);
    state.core.routines.usePicture(state.picture.byteOffset, width, height);
    state.holds = rgb;
  }
  return state.core.routines;
}

/** Arrays that those routines can reach, which are made once, on first use. */
export function samplerScratch<Arrays>(make: (core: VectorCore) => Arrays): () => Arrays {
  let arrays: Arrays | undefined;
  return () => (arrays ??= make(sampler().core));
}
