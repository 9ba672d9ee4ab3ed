import { useState } from 'preact/hooks';
import type { Errand } from '../../../../contracts/lab/simulation.ts';
import type { Session } from '../../../../lib/console/session.ts';
import type { Content } from '../../schemas/messages.ts';

/** The simulator's hand. What it has done is remembered until the camera has seen the board again. */
export function useHand({ rig, act }: Session) {
  const look = `${rig?.job?.frame?.id} ${rig?.job?.match?.moves.length}`;
  const [done, setDone] = useState<{ look: string; contents: Record<string, Content> }>({ look, contents: {} });
  const handled = done.look === look ? done.contents : {};

  const send = (errand: Errand) => act('gomoku/hand', errand);

  async function put(point: string, content: Content, isTaken: boolean): Promise<void> {
    setDone({ look, contents: { ...handled, [point]: content } });
    const isFree = !isTaken || (await send({ type: 'remove', point }));
    const isDone = isFree && (content === 'empty' || (await send({ type: 'place', point, colour: content })));
    if (!isDone) setDone(done);
  }

  return { handled, put, refill: () => send({ type: 'refill' }) };
}
