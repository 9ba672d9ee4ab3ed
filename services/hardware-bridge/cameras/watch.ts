import { messageOf } from '../../../contracts/messages/failure.ts';
import { repeatUntilAborted } from '../../../lib/work/waiting.ts';
import type { Source } from './source.ts';

const PAUSE_MS = 2000;
const DEAD_MS = 6000;

/**
 * Checks on a camera whether or not anybody wants its pictures. Gives the same source, whose pictures also count as
 * signs of life, and a way to ask why the camera is taken for dead.
 */
export function watched(source: Source, signal: AbortSignal) {
  const { check } = source;
  let aliveAt = performance.now();
  let complaint: string | undefined;
  let isChecking = false;

  const noting =
    <T>(ask: () => Promise<T>) =>
    async (): Promise<T> => {
      try {
        const answer = await ask();
        [aliveAt, complaint] = [performance.now(), undefined];
        return answer;
      } catch (error) {
        complaint = messageOf(error);
        throw error;
      }
    };
  const [fresh, recent] = [noting(source.fresh), noting(source.recent)];

  if (check) {
    void repeatUntilAborted(PAUSE_MS / 4, signal, async () => {
      if (complaint === undefined && performance.now() - aliveAt < PAUSE_MS) return;
      isChecking = true;
      // After a failure, only a picture will do.
      await (complaint === undefined ? noting(check) : recent)().catch(() => undefined);
      isChecking = false;
    });
  }

  function whyDead(): string | undefined {
    if (!check || performance.now() - aliveAt < DEAD_MS) return undefined;
    return (
      complaint ??
      (isChecking
        ? `The camera has given no picture for ${DEAD_MS / 1000} s; check its cable and its power.`
        : undefined)
    );
  }
  return { ...source, fresh, recent, whyDead };
}
