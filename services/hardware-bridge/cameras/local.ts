// Cameras that are plugged into this computer.
import { execFile } from 'node:child_process';
import { access } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { CameraSettings } from '../../../contracts/rig/cameras.ts';
import { endProcess, findProgram, spawnDependent } from '../../../lib/system/programs.ts';
import { COPY, ENCODE, film, PIPED_JPEGS } from './ffmpeg.ts';
import { endOfProgram, explained, PICTURE_DEADLINE_MS, type Source } from './source.ts';
import { type Picture, streamSource } from './stream.ts';

type Settings<Driver> = Extract<CameraSettings, { driver: Driver }>;

/** A camera's first pictures are dark, until it has found its exposure. */
const WARM_UP_MS = 1000;

async function* warmedUp(pictures: AsyncIterable<Picture>): AsyncGenerator<Picture> {
  let warmAt: number | undefined;
  for await (const picture of pictures) {
    warmAt ??= performance.now() + WARM_UP_MS;
    if (picture.beganAt >= warmAt) yield picture;
  }
}

/** A V4L2 device. */
export function usbSource({ device, size, format, lagMs }: Settings<'usb'>): Source {
  const input = ['-fflags', 'nobuffer', '-f', 'v4l2', '-input_format', format, '-video_size', size, '-i', device];
  // Many webcams leave the Huffman tables out of their JPEGs, and the filter puts them back.
  const codec = format === 'mjpeg' ? [...COPY, '-bsf:v', 'mjpeg2jpeg'] : ENCODE;
  return explained(
    device,
    streamSource(
      (signal) => warmedUp(film([...input, ...codec], signal)),
      lagMs,
      () => access(device),
    ),
  );
}

/** A camera on a Raspberry Pi's ribbon cable, whose V4L2 device gives only raw sensor data. */
export function piSource({ size, lagMs }: Settings<'pi'>): Source {
  return explained(
    "the Pi's ribbon cable",
    streamSource((signal) => warmedUp(filmOnPi(size, signal)), lagMs),
  );
}

async function* filmOnPi(size: string, signal: AbortSignal): AsyncGenerator<Picture> {
  const program = findProgram('rpicam-vid');
  if (!program) {
    const cure = 'install rpicam-apps-lite, or in a container give the address of a program that serves the camera';
    throw new Failure('missing-software', `The Pi camera needs rpicam-vid; ${cure}.`);
  }
  const [width, height] = size.split('x');
  // It focuses once: a lens that followed the head would spoil the calibration.
  const options = `--timeout 0 --nopreview --verbose 0 --codec mjpeg --quality 90 --framerate 15 --autofocus-mode auto --flush`;
  const args = `${options} --width ${width} --height ${height} --output -`.split(' ');
  const child = spawnDependent(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const jpegs = new PassThrough().on('error', () => undefined);
  let complaint = '';
  child.stderr!.on('data', (text: Buffer) => (complaint = text.toString()));
  child.stdout!.pipe(jpegs, { end: false });
  child.on('error', (error) => jpegs.destroy(error)).on('close', () => jpegs.destroy(endOfProgram(complaint)));
  try {
    yield* film(PIPED_JPEGS, signal, jpegs);
  } finally {
    await endProcess(child, 0);
  }
}

export async function hasPiCamera(): Promise<boolean> {
  const program = findProgram('rpicam-vid');
  const listing = program && promisify(execFile)(program, ['--list-cameras'], { timeout: PICTURE_DEADLINE_MS });
  return (
    !!listing &&
    listing.then(
      ({ stdout, stderr }) => /^\d+ : /m.test(stdout + stderr),
      () => false,
    )
  );
}
