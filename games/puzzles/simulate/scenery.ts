import { BLACK, box, type Scenery } from '../../../lib/simulation/camera/scenery.ts';
import { PHONE, type PhonePose } from './body.ts';
import { phoneFace } from './face.ts';
import type { Shown } from './screen.ts';

export interface PhoneView extends Shown {
  kind: 'phone';
  pose: PhonePose;
}

export async function phoneScenery(view: PhoneView, pxPerMm: number): Promise<Scenery> {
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
