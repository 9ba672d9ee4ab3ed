import { Failure, messageOf } from '../../../contracts/messages/failure.ts';

/** One kind of camera. */
export interface Source {
  /** A picture that was taken after this call. */
  fresh: () => Promise<Buffer>;
  /** One that may be a moment old. */
  recent: () => Promise<Buffer>;
  /** Fails if the camera has gone, at less cost than a picture where that can be. Absent if it may come and go. */
  check?: () => Promise<unknown>;
  /** Takes a picture from a camera that sends by itself, and returns the turn that its next must name. */
  offer?: (jpeg: Buffer, turn?: string) => string;
  close?: () => void;
}

export const PICTURE_DEADLINE_MS = 8000;
export const MAX_PICTURE_BYTES = 32 * 1024 * 1024;

const CURES: [cause: RegExp, cure: string][] = [
  [
    /status 40[13]|40[13] (Unauthorized|Forbidden)/,
    'it needs another user or password; write user:password@ before its host',
  ],
  [/status 404|404 Not Found/, 'it has nothing at that path; check the end of the address'],
  [/status 50[23]/, 'its server has no camera; check the cable, and that the program that serves it runs'],
  [/ECONNREFUSED|Connection refused/, 'nothing listens there; check the port, and that the camera is on'],
  [
    /ENOTFOUND|EAI_AGAIN|UNREACH|resolve hostname|No route/,
    'the host cannot be reached; check its name and the network',
  ],
  [/is no picture/, 'what it sent is no picture; give the address of the snapshot or stream, not of its page'],
  [
    /resource busy|failed to acquire/i,
    'another program has it; end that, or give the address at which it serves the camera',
  ],
  [/Permission denied/, 'permission is denied; add this user to the group video, and log in again'],
  [/No such file or|no cameras available/i, 'there is no such camera; plug it in'],
  [/Inappropriate ioctl|Not a video capture/, 'that is no camera; try the next device, such as /dev/video2'],
  [/Cannot find a proper format/, 'it does not offer that format; try the other of mjpeg and yuyv422'],
  [/No such device/, 'it has been unplugged; plug it in'],
  [/operation was aborted|timed out/, 'it did not answer in time'],
];

export function noPicture(place: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { code, cause } = error as NodeJS.ErrnoException;
  // An address may hold a password.
  const said = messageOf(error).replace(/\w+:\/\/\S+/g, 'its address');
  const known = CURES.find(([pattern]) => pattern.test([said, code, cause].join(' ')));
  return new Failure('camera-fault', `The camera at ${place} gave no picture (${known?.[1] ?? said}).`);
}

/** What ffmpeg or rpicam-vid says is for `CURES` to match, and not for a person to read. */
export const endOfProgram = (complaints: string): Error =>
  complaints.trim() === ''
    ? new Error('its stream ended')
    : new Error('what it sends cannot be read as pictures; check its address and its format', { cause: complaints });

/** With its errors put down to the camera at `place`. */
export function explained(place: string, { fresh, recent, check = recent, close }: Source): Source {
  const explain = (error: unknown) => Promise.reject(noPicture(place, error));
  return {
    fresh: () => fresh().catch(explain),
    recent: () => recent().catch(explain),
    check: () => check().catch(explain),
    close,
  };
}
