import type { Errand } from '../../../../contracts/lab/simulation.ts';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import type { GomokuJob } from '../../schemas/match.ts';
import type { Content } from '../../schemas/messages.ts';

/** The simulator's hand. What it has done is remembered until the camera has seen the board again. */
export function useHand({ rig, act }: Session) {
  const job: GomokuJob | undefined = rig?.job;
  const look = `${job?.frame?.id} ${job?.match?.moves.length}`;
  const [handled = {}, setHandled] = useStateWithin<Record<string, Content>>(look);

  const send = (errand: Errand) => act('gomoku/hand', errand);

  async function put(point: string, content: Content, isTaken: boolean): Promise<void> {
    setHandled({ ...handled, [point]: content });
    const isFree = !isTaken || (await send({ type: 'remove', point }));
    const isDone = isFree && (content === 'empty' || (await send({ type: 'place', point, colour: content })));
    if (!isDone) setHandled(handled);
  }

  return { handled, put, refill: () => send({ type: 'refill' }) };
}
