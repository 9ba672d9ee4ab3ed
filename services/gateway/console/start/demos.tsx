// The simulated rig shows off by itself.
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { useKept } from '../../../../lib/console/hooks.ts';
import { allKinds, type Kind, kindOf } from '../../../../lib/console/lab/kinds.ts';
import { isLatched, isPlaying, type Session } from '../../../../lib/console/lab/session.ts';

/** A game with no demo of its own is played with its defaults. */
const demoOf = (kind: Kind) =>
  kind.demo?.(kind.games) ?? { game: kind.games[0], opponent: kind.isForTwo ? 'simulated' : undefined };

function useOwnDemos({ rig, rigName, act, ask, begin, question, isReady }: Session) {
  const [starting, setStarting] = useState<Kind>();
  /** Only a job that this page began may be interrupted for another. */
  const [own, setOwn] = useKept<{ job?: string; ahead: string[] }>('tour', rigName);
  const ahead = allKinds().filter(({ name }) => own?.ahead.includes(name));
  const job = rig?.job;
  const isOwn = !!job && job.job === own?.job;

  async function play([kind, ...later]: Kind[]): Promise<void> {
    setStarting(kind);
    const demo = demoOf(kind!);
    const interrupts = isOwn && isPlaying(job);
    if (interrupts) await act('pause');
    const started = await (interrupts ? ask<Job>('jobs', { ...demo, replaces: job.job }) : begin('jobs', demo));
    setOwn({ job: started?.job, ahead: later.map(({ name }) => name) });
    setStarting(undefined);
  }

  useEffect(() => {
    if (!isOwn || starting || ahead.length === 0) return;
    // Nothing may start by itself after a pause or a stop.
    if (job.state === 'paused' || isLatched(rig)) setOwn({ job: job.job, ahead: [] });
    else if (job.outcome || kindOf(job.game).hasShownEnough?.(job)) void play(ahead);
  }, [job, own, starting, ahead.length]);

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

const Shared = createContext<ReturnType<typeof useOwnDemos>>(undefined!);

/** It stands around every page, so that the tour goes on while a visitor looks at another. */
export const Demos = ({ session, children }: { session: Session; children: ComponentChildren }) => (
  <Shared.Provider value={useOwnDemos(session)}>{children}</Shared.Provider>
);

export const useDemos = () => useContext(Shared);
