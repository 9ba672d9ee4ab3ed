import sharp from 'sharp';
import type { CameraSettings } from '../../../contracts/devices.ts';
import { folderSource } from './folder.ts';
import type { Source } from './source.ts';
import { urlSource } from './url.ts';
import { usbSource } from './usb.ts';

export interface Camera {
  /** A picture that was taken after this call. */
  capture(): Promise<Buffer>;
  /** A small, recent JPEG. Viewers who ask at the same time share one. */
  preview(): Promise<Buffer>;
  close(): void;
}

const PREVIEW_PX = 960;

/** Nothing is opened until a picture is wanted, and a camera that fails is tried again for the next. */
export function openCamera(settings: CameraSettings): Camera {
  const source = sourceOf(settings);
  let preview: Promise<Buffer> | undefined;
  return {
    capture: source.fresh,
    preview() {
      preview ??= source
        .recent()
        .then((bytes) =>
          sharp(bytes)
            .rotate()
            .resize(PREVIEW_PX, PREVIEW_PX, { fit: 'inside', withoutEnlargement: true })
            .jpeg()
            .toBuffer(),
        )
        .finally(() => (preview = undefined));
      return preview;
    },
    close: () => source.close?.(),
  };
}

function sourceOf(settings: CameraSettings): Source {
  if (settings.driver === 'folder') return folderSource(settings.path, settings.replay);
  return settings.driver === 'usb' ? usbSource(settings) : urlSource(settings.url, settings.lagMs);
}
