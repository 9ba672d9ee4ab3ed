import { Failure } from '../../../contracts/messages/failure.ts';
import type { CameraSettings } from '../../../contracts/rig/cameras.ts';
import { withPicture } from '../../../lib/decoding/pictures.ts';
import { browserSource } from './browser.ts';
import { folderSource } from './folder.ts';
import { piSource, usbSource } from './local.ts';
import { rtspSource } from './rtsp.ts';
import type { Source } from './source.ts';
import { urlSource } from './url.ts';
import { watched } from './watch.ts';

export interface Camera {
  /** A picture that was taken after this call. */
  capture(): Promise<Buffer>;
  /** A small, recent JPEG. If `quick`, a light one is passed on as it is: shrinking costs more than sending. */
  preview(quick?: boolean): Promise<Buffer>;
  offer(jpeg: Buffer, turn?: string): string;
  /** Why it is taken for dead, if it is watched. */
  whyDead(): string | undefined;
  close(): void;
}

const PREVIEW_PX = 960;
const LIGHT_BYTES = 200_000;

/** A camera that fails is tried again for the next picture. With `watching`, it is checked on until that fires. */
export function openCamera(settings: CameraSettings, watching = AbortSignal.abort()): Camera {
  const source = watched(sourceOf(settings), watching);
  const recent = shared(source.recent);
  const small = shared(async () => shrunk(await recent()));
  return {
    capture: source.fresh,
    async preview(quick) {
      if (!quick) return small();
      const bytes = await recent();
      return bytes.length <= LIGHT_BYTES && bytes[0] === 0xff && bytes[1] === 0xd8 ? bytes : shrunk(bytes);
    },
    offer(jpeg, turn) {
      if (source.offer) return source.offer(jpeg, turn);
      throw new Failure(
        'unsupported',
        `This rig has a ${settings.driver} camera; its profile must say "driver: browser".`,
      );
    },
    whyDead: source.whyDead,
    close: () => source.close?.(),
  };
}

/** Callers who ask at the same time get one answer. */
function shared(ask: () => Promise<Buffer>): () => Promise<Buffer> {
  let asked: Promise<Buffer> | undefined;
  return () => (asked ??= ask().finally(() => (asked = undefined)));
}

const shrunk = (bytes: Buffer) =>
  withPicture(bytes, (image) =>
    image
      .resize(PREVIEW_PX, PREVIEW_PX, { fit: 'inside', withoutEnlargement: true })
      .jpeg({ optimiseCoding: false })
      .toBuffer(),
  );

function sourceOf(settings: CameraSettings): Source {
  if (settings.driver === 'browser') return browserSource(settings.lagMs);
  if (settings.driver === 'folder') return folderSource(settings.path, settings.replay);
  if (settings.driver === 'usb') return usbSource(settings);
  if (settings.driver === 'pi') return piSource(settings);
  return (/^rtsp/i.test(settings.url) ? rtspSource : urlSource)(settings.url, settings.lagMs);
}
