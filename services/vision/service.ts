import { drawOverlay, findMarkers, readFrame } from '../../contracts/subjects.ts';
import { loadFrame, storeFrame } from '../runtime/frames.ts';
import type { ServiceContext } from '../runtime/service.ts';
import type { CommonSettings } from '../runtime/settings.ts';
import { oneAtATime } from '../runtime/waiting.ts';
import { findMarkersIn } from './markers/find-markers.ts';
import { loadOpenCv } from './opencv.ts';
import { overlay } from './overlay.ts';
import { readPicture } from './read.ts';

const OVERLAY_SIDE_PX = 1600;

export async function start({ bus, storage, waitFor }: ServiceContext<CommonSettings>): Promise<void> {
  await loadOpenCv(waitFor);
  // One picture at a time bounds memory, and lets the broker be answered in between. More instances add speed.
  const inTurn = oneAtATime();
  bus.serve(readFrame, {}, ({ frame, hints }) =>
    inTurn(async () => ({ scene: await readPicture(await loadFrame(storage, frame.id), hints) })),
  );
  bus.serve(findMarkers, {}, ({ frame }) => inTurn(async () => findMarkersIn(await loadFrame(storage, frame.id))));
  bus.serve(drawOverlay, {}, ({ frame, scene, decision }) =>
    inTurn(async () => {
      const drawn = await overlay(await loadFrame(storage, frame.id), scene, decision, OVERLAY_SIDE_PX);
      return { frame: await storeFrame(storage, await drawn.jpeg({ quality: 88 }).toBuffer()) };
    }),
  );
}
