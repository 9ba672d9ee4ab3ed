import { randomUUID } from 'node:crypto';
import { EventEmitter, on } from 'node:events';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Source } from './source.ts';
import { type Picture, streamSource } from './stream.ts';

/** After this much silence the sender has gone, and another may take over. */
const GONE_MS = 3000;

/**
 * Pictures that a console sends. Each is answered with a turn, which the next must name. So a picture's age is
 * known without trusting the browser's clock, and two browsers cannot mix their views.
 */
export function browserSource(lagMs: number): Source {
  const offers = new EventEmitter<{ part: [Picture] }>();
  const stream = streamSource(async function* (signal) {
    for await (const [part] of on(offers, 'part', { signal })) yield part as Picture;
  }, lagMs);
  let open = { turn: randomUUID(), since: -Infinity };

  const isSending = () => performance.now() - open.since < GONE_MS;
  const noSender = () =>
    new Failure('camera-fault', 'No browser is sending pictures; press "Use this camera" in the console.');
  const orExplain = (picture: Promise<Buffer>) => picture.catch(() => Promise.reject(noSender()));

  return {
    fresh: () => orExplain(stream.fresh()),
    recent: () => (isSending() ? orExplain(stream.recent()) : Promise.reject(noSender())),
    close: stream.close,
    offer(jpeg, turn) {
      if (turn === open.turn) offers.emit('part', { jpeg: () => Promise.resolve(jpeg), beganAt: open.since });
      else if (isSending()) throw new Failure('rig-busy', "Another browser is this rig's camera; turn it off first.");
      open = { turn: randomUUID(), since: performance.now() };
      return open.turn;
    },
  };
}
