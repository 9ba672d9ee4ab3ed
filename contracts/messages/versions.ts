import { type ErrorCode, Failure } from './failure.ts';

/** Comes before a schema, which would blame the fields of a later format one by one. `what` starts the sentence. */
export function refuseLaterVersion(
  stored: unknown,
  known: number,
  what: string,
  code: ErrorCode = 'unsupported',
): void {
  // An envelope calls it `v`.
  const { v, version = v } = (stored ?? {}) as { v?: unknown; version?: unknown };
  if (typeof version !== 'number' || version <= known) return;
  throw new Failure(
    code,
    `${what} is of version ${version}, and this release reads up to ${known}; upgrade Tablehand.`,
  );
}
