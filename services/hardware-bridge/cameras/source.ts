import { Failure, messageOf } from '../../../contracts/messages/failure.ts';

/** One kind of camera. */
export interface Source {
  /** A picture that was taken after this call. */
  fresh: () => Promise<Buffer>;
  /** One that may be a moment old. */
  recent: () => Promise<Buffer>;
  /** Takes a picture from a camera that sends by itself, and returns the turn that its next must name. */
  offer?: (jpeg: Buffer, turn?: string) => string;
  close?: () => void;
}

export const PICTURE_DEADLINE_MS = 8000;
export const MAX_PICTURE_BYTES = 32 * 1024 * 1024;

export function noPicture(place: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const cause = messageOf((error as Error).cause ?? error);
  return new Failure('camera-fault', `The camera at ${place} gave no picture (${cause}).`);
}
