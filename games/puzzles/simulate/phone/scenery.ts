import { isDeepStrictEqual } from 'node:util';
import { BLACK, box, type Scenery } from '../../../../lib/simulation/camera/scenery.ts';
import type { Viewpoint } from '../../../../lib/simulation/facet.ts';
import { PHONE, type PhonePose } from './body.ts';
import { phoneFace } from './face.ts';
import type { Shown } from './screen.ts';

export interface PhoneView extends Shown {
  pose: PhonePose;
}

let drawn: { of: [PhoneView, number]; scenery: Scenery } | undefined;

/** The screen changes a few times a second at most, and the live view asks much more often. */
export async function phoneScenery(view: PhoneView, { pxPerMm }: Viewpoint): Promise<Scenery> {
  if (!drawn || !isDeepStrictEqual([view, pxPerMm], drawn.of))
    drawn = { of: [view, pxPerMm], scenery: await draw(view, pxPerMm) };
  return drawn.scenery;
}

async function draw(view: PhoneView, pxPerMm: number): Promise<Scenery> {
  const { centre, angle } = view.pose;
  const { widthMm, heightMm, thicknessMm } = PHONE;
  const shadow = { angle, cornerMm: 9, softMm: 6, opacity: 0.55 };
  const slabs = [
    box([centre[0] + 2, centre[1] - 2], 0.02, widthMm + 2, heightMm + 2, BLACK, shadow),
    box(centre, 2, widthMm, heightMm, [40, 42, 46], { angle, cornerMm: 8 }),
    { centre, angle, zMm: thicknessMm, widthMm, heightMm, paint: await phoneFace(view.canvas, pxPerMm, view) },
  ];
  return { slabs, tool: 'stylus', topMm: thicknessMm };
}
