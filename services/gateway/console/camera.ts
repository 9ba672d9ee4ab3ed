import { request } from './api.ts';
import { element, pause, showText } from './page.ts';

const FRAME_MS = 160;
const RETRY_MS = 1000;

/** Asks for each picture after the last has arrived, so a slow link lowers the rate instead of adding delay. */
export async function showCamera(currentRig: () => string | undefined): Promise<never> {
  const image = element<HTMLImageElement>('camera');
  const note = element('camera-note');
  for (;;) {
    const soonest = pause(FRAME_MS);
    const rig = currentRig();
    try {
      if (rig && !document.hidden) {
        const picture = await (await request(`/api/rigs/${rig}/camera.jpg`)).blob();
        URL.revokeObjectURL(image.src);
        image.src = URL.createObjectURL(picture);
        showText(note, '');
      }
    } catch (error) {
      showText(note, `No live picture. ${(error as Error).message}`);
      await pause(RETRY_MS);
    }
    await soonest;
  }
}
