import { once } from 'node:events';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { CameraSettings } from '../../../contracts/rig/devices.ts';
import { findProgram, spawnDependent } from '../../../lib/system/programs.ts';
import { type Part, partsOf } from './multipart.ts';
import { noPicture, type Source } from './source.ts';
import { streamSource } from './stream.ts';

type Settings = Extract<CameraSettings, { driver: 'usb' }>;

const BOUNDARY = 'tablehand-frame';
/** A webcam's first pictures are dark, until it has found its exposure. */
const WARM_UP_MS = 1000;

/** A V4L2 device, through ffmpeg. */
export function usbSource(settings: Settings): Source {
  const stream = streamSource((signal) => film(settings, signal), settings.lagMs);
  const explain = (error: unknown) => Promise.reject(noPicture(settings.device, error));
  return {
    fresh: () => stream.fresh().catch(explain),
    recent: () => stream.recent().catch(explain),
    close: stream.close,
  };
}

async function* film({ device, size, format }: Settings, signal: AbortSignal): AsyncGenerator<Part> {
  const ffmpeg = findProgram('ffmpeg');
  if (!ffmpeg) throw new Failure('missing-software', 'A USB camera needs ffmpeg; install the package of that name.');
  const input = ['-fflags', 'nobuffer', '-f', 'v4l2', '-input_format', format, '-video_size', size, '-i', device];
  // Many webcams leave the Huffman tables out of their JPEGs, and the filter puts them back.
  const codec = format === 'mjpeg' ? ['-c:v', 'copy', '-bsf:v', 'mjpeg2jpeg'] : ['-c:v', 'mjpeg', '-q:v', '3'];
  const output = ['-f', 'mpjpeg', '-boundary_tag', BOUNDARY, '-flush_packets', '1', '-'];
  const child = spawnDependent(ffmpeg, ['-nostdin', '-loglevel', 'error', ...input, ...codec, ...output], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  signal.addEventListener('abort', () => child.kill('SIGKILL'));
  const ended = once(child, 'close');
  let complaint = 'ffmpeg ended';
  child.stderr!.on('data', (text: Buffer) => (complaint = text.toString().trim().split('\n').at(-1)!));

  let warmAt: number | undefined;
  for await (const part of partsOf(child.stdout!, BOUNDARY)) {
    warmAt ??= part.beganAt + WARM_UP_MS;
    if (part.beganAt >= warmAt) yield part;
  }
  await ended;
  throw new Error(complaint);
}
