// A guest's link to one game. Its ticket follows the "#", which browsers never send by themselves.
import { useEffect, useState } from 'preact/hooks';
import { pause, Refusal, request } from '../../../../../lib/console/lab/api.ts';
import { isAtRest } from '../../../rules/shared-game.ts';
import type { GuestAction, GuestView } from '../../../schemas/guest.ts';

const RETRY_MS = 1000;
/** The gateway answers within 20 s, even if nothing has changed. */
const SILENCE_MS = 30_000;

export const askWithTicket = (path: string, init?: RequestInit): Promise<Response> =>
  request(path, {
    ...init,
    headers: { authorization: `Bearer ${location.hash.slice(1)}`, 'content-type': 'application/json' },
  });

export const send = (action: GuestAction) =>
  askWithTicket('api/game', { method: 'POST', body: JSON.stringify(action) });

export interface Seat {
  view?: GuestView;
  isLost?: boolean;
  /** Why the link is no good. */
  refusal?: string;
}

export function useSeat(): Seat {
  const [seat, setSeat] = useState<Seat>({});
  useEffect(() => {
    addEventListener('hashchange', () => location.reload());
    void (async () => {
      for (let seen = ''; ;) {
        try {
          const response = await askWithTicket(`api/game?seen=${seen}`, { signal: AbortSignal.timeout(SILENCE_MS) });
          const view = (await response.json()) as GuestView;
          setSeat({ view });
          if (isAtRest(view.game)) return;
          seen = view.tag;
        } catch (error) {
          if (error instanceof Refusal && error.problem.code === 'forbidden')
            return setSeat({ refusal: error.message });
          setSeat((before) => ({ ...before, isLost: true }));
          seen = '';
          await pause(RETRY_MS);
        }
      }
    })();
  }, []);
  return seat;
}
