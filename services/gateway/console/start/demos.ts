// The simulated rig shows off by itself.
import { useEffect, useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { type Kind, kindOf } from '../../../../lib/console/job.tsx';
import { isLatched, isPlaying, type Session } from '../../../../lib/console/session.ts';

const DEMOS: Record<Kind, object> = {
  puzzles: { game: 'unruly', preset: '6x6dn' },
  gomoku: { game: 'gomoku', id: 'e5 e4 g4 f5', gomoku: { size: 9, level: 2, colour: 'black' }, opponent: 'simulated' },
  sticks: { game: 'sticks', sticks: { count: 6 } },
};
const TOUR: Kind[] = ['puzzles', 'gomoku', 'sticks'];

/** Enough to see the idea, and little enough for three games in a minute. */
const hasShownEnough = ({ match, gesturesMade, outcome }: Job) =>
  !!outcome || (match ? match.moves.length > 0 : gesturesMade >= 6);

export function useDemos({ rig, act, ask, begin, question, isReady }: Session) {
  const [starting, setStarting] = useState<Kind>();
  /** Only a job that this page began may be interrupted for another. */
  const [own, setOwn] = useState<{ job?: string; ahead: Kind[] }>({ ahead: [] });
  const job = rig?.job;
  const isOwn = !!job && job.job === own.job;

  async function play([kind, ...ahead]: Kind[]): Promise<void> {
    setStarting(kind);
    const demo = DEMOS[kind!];
    const interrupts = isOwn && isPlaying(job);
    if (interrupts) await act('pause');
    const started = await (interrupts ? ask<Job>('jobs', { ...demo, replaces: job.job }) : begin('jobs', demo));
    setOwn({ job: started?.job, ahead });
    setStarting(undefined);
  }

  useEffect(() => {
    if (!isOwn || starting || own.ahead.length === 0) return;
    // Nothing may start by itself after a pause or a stop.
    if (job.state === 'paused' || isLatched(rig)) setOwn({ ...own, ahead: [] });
    else if (hasShownEnough(job)) void play(own.ahead);
  }, [job, own, starting]);

  const dealing = question ? undefined : starting;
  return {
    showing: dealing ?? (job && isPlaying(job) ? kindOf(job.game) : undefined),
    isStarting: !!dealing,
    canPlay: isReady && !starting && (isOwn || !isPlaying(job)),
    play: (kind: Kind) => void play([kind]),
    tour: () => void play(TOUR),
  };
}
