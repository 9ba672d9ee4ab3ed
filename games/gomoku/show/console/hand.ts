import { useRef, useState } from 'preact/hooks';
import type { Errand } from '../../../../contracts/lab/simulation.ts';
import { useKept } from '../../../../lib/console/hooks.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import type { GomokuJob } from '../../schemas/match.ts';
import type { Content } from '../../schemas/messages.ts';

type Handled = Record<string, Content>;

/**
 * The simulator's hand, which does one thing after another. What it has done is remembered until the camera has seen
 * the board again.
 */
export function useHand({ rig, act }: Session) {
  const job: GomokuJob | undefined = rig?.job;
  const [done = {}, setDone] = useKept<Handled>('hand', `${job?.job} ${job?.frame?.id} ${job?.match?.moves.length}`);
  const [waiting, setWaiting] = useState<[point: string, content: Content][]>([]);
  /** By the time that an errand's turn comes, the camera may have looked again. */
  const now = useRef({ done, setDone, job });
  now.current = { done, setDone, job };
  const lastErrand = useRef<Promise<unknown>>(Promise.resolve());

  const send = (errand: Errand) => act('gomoku/hand', errand);
  const inTurn = (errand: () => Promise<unknown>) => void (lastErrand.current = lastErrand.current.then(errand));

  function put(point: string, content: Content, isTaken: boolean): void {
    setWaiting((before) => [...before, [point, content]]);
    inTurn(async () => {
      const { done: before, setDone: keep, job: current } = now.current;
      setWaiting((all) => all.slice(1));
      if (current?.state === 'ended') return;
      keep((now.current.done = { ...before, [point]: content }));
      const isFree = !isTaken || (await send({ type: 'remove', point }));
      const isDone = isFree && (content === 'empty' || (await send({ type: 'place', point, colour: content })));
      if (!isDone) keep((now.current.done = before));
    });
  }

  return {
    handled: { ...done, ...Object.fromEntries(waiting) },
    put,
    refill: () => inTurn(() => send({ type: 'refill' })),
  };
}
