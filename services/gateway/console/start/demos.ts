// The simulated rig shows off by itself.
import { useEffect, useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { allKinds, type Kind, kindOf } from '../../../../lib/console/lab/kinds.ts';
import { isLatched, isPlaying, type Session } from '../../../../lib/console/lab/session.ts';

/** A game with no demo of its own is played with its defaults. */
const demoOf = (kind: Kind) =>
  kind.demo?.(kind.games) ?? { game: kind.games[0], opponent: kind.isForTwo ? 'simulated' : undefined };

export function useDemos({ rig, act, ask, begin, question, isReady }: Session) {
  const [starting, setStarting] = useState<Kind>();
  /** Only a job that this page began may be interrupted for another. */
  const [own, setOwn] = useState<{ job?: string; ahead: Kind[] }>({ ahead: [] });
  const job = rig?.job;
  const isOwn = !!job && job.job === own.job;

  async function play([kind, ...ahead]: Kind[]): Promise<void> {
    setStarting(kind);
    const demo = demoOf(kind!);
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
    else if (job.outcome || kindOf(job.game).hasShownEnough?.(job)) void play(own.ahead);
  }, [job, own, starting]);

  const toured = allKinds().filter((kind) => 'demo' in kind);
  const dealing = question ? undefined : starting;
  return {
    showing: dealing ?? (job && isPlaying(job) ? kindOf(job.game) : undefined),
    isStarting: !!dealing,
    canPlay: isReady && !starting && (isOwn || !isPlaying(job)),
    play: (kind: Kind) => void play([kind]),
    tour: toured.length > 0 ? () => void play(toured) : undefined,
  };
}
