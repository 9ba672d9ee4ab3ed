import { MAX_OFFER_BYTES, type Turn } from '../../../../contracts/pictures/browser-camera.ts';
import { pause, post, Refusal } from '../../../../lib/console/lab/api.ts';

const FRAME_MS = 200;
const RETRY_MS = 1000;
const QUALITIES = [0.88, 0.7, 0.5];

const EXPLANATIONS: Record<string, string> = {
  NotAllowedError: 'The browser was not allowed to use the camera; allow it in the settings of this site.',
  NotFoundError: 'This device has no camera.',
  NotReadableError: 'The camera cannot be opened; another program may be using it.',
};

async function openCamera(): Promise<MediaStream> {
  if (!isSecureContext) throw new Error('Browsers lend their camera only to localhost, or over HTTPS.');
  const video = { facingMode: 'environment', width: { ideal: 1920 }, height: { ideal: 1080 } };
  return navigator.mediaDevices.getUserMedia({ video }).catch((error: DOMException) => {
    throw new Error(EXPLANATIONS[error.name] ?? error.message);
  });
}

async function jpegOf(video: HTMLVideoElement, canvas: HTMLCanvasElement): Promise<Blob> {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext('2d')!.drawImage(video, 0, 0);
  for (const quality of QUALITIES) {
    const jpeg = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', quality));
    if (jpeg && jpeg.size <= MAX_OFFER_BYTES) return jpeg;
  }
  throw new Error("The camera's pictures are too large to send.");
}

/** Sends this device's pictures to a rig until `signal` fires. It outlasts a gateway or a bridge that restarts. */
export async function sendCamera(rig: string, signal: AbortSignal): Promise<void> {
  const stream = await openCamera();
  const track = stream.getVideoTracks()[0]!;
  try {
    const video = Object.assign(document.createElement('video'), { srcObject: stream, muted: true, playsInline: true });
    const canvas = document.createElement('canvas');
    await video.play();
    let turn: string | undefined;
    let hasSent = false;
    while (!signal.aborted) {
      if (track.readyState === 'ended') throw new Error('The camera was unplugged, or taken away.');
      // A camera that the system has put to sleep repeats its last picture, which must not pass for a new one.
      if (!track.muted && !video.paused) {
        const jpeg = await jpegOf(video, canvas);
        try {
          ({ turn } = await post<Turn>(`/api/rigs/${rig}/camera${turn ? `?turn=${turn}` : ''}`, jpeg));
          hasSent = true;
        } catch (error) {
          if (!hasSent && error instanceof Refusal) throw error;
          await pause(RETRY_MS);
        }
      }
      await pause(FRAME_MS);
    }
  } finally {
    track.stop();
  }
}
