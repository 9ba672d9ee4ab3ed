// OctoPrint's WebSocket. Its events come at once, but the lines of its terminal only twice a second.
import { z } from 'zod';
import { Temperatures } from './state.ts';

/** Lines that the session puts among the firmware's own. */
export const SIGNS = {
  /** The firmware has reported its position. With it comes the feed rate of the last G1 that OctoPrint has sent. */
  position: '@position',
  suppressed: '@suppressed',
  unconnected: '@unconnected',
  /** From the terminal: this command went out. */
  sent: '@sent',
  /** The same, if it is ours and no other with its text is on the way. */
  sentLast: '@last',
};

export type Message =
  | { type: 'history' | 'current'; state: string; terminal: string[]; temperatures?: z.infer<typeof Temperatures> }
  | { type: 'state'; state: string }
  | { type: 'position' | 'error' | 'suppressed'; text: string }
  | { type: 'signed-out' };

const Snapshot = z.object({
  state: z.object({ text: z.string() }),
  logs: z.array(z.string()).default([]),
  temps: z.array(Temperatures).default([]),
});

const event = <Type extends string, Payload extends z.ZodType>(type: Type, payload: Payload) =>
  z.object({ type: z.literal(type), payload });

const Pushed = z.object({
  history: Snapshot.optional(),
  current: Snapshot.optional(),
  reauthRequired: z.object({}).optional(),
  event: z
    .discriminatedUnion('type', [
      event('CommandSuppressed', z.object({ command: z.string() })),
      event('PrinterStateChanged', z.object({ state_string: z.string() })),
      event('PositionUpdate', z.object({ x: z.number(), y: z.number(), z: z.number(), f: z.number().nullish() })),
      event('Error', z.object({ error: z.string(), reason: z.literal('firmware') })),
    ])
    .optional(),
});

/** Undefined for the many messages that do not matter here. */
export function parseMessage(json: unknown): Message | undefined {
  const { history, current, reauthRequired, event } = Pushed.safeParse(json).data ?? {};
  const snapshot = history ?? current;
  if (snapshot) {
    const { state, logs, temps } = snapshot;
    return { type: history ? 'history' : 'current', state: state.text, terminal: logs, temperatures: temps.at(-1) };
  }
  if (reauthRequired) return { type: 'signed-out' };
  if (event?.type === 'CommandSuppressed') return { type: 'suppressed', text: event.payload.command };
  if (event?.type === 'PrinterStateChanged') return { type: 'state', state: event.payload.state_string };
  if (event?.type === 'Error') return { type: 'error', text: event.payload.error };
  if (event?.type !== 'PositionUpdate') return undefined;
  const { x, y, z: height, f } = event.payload;
  return {
    type: 'position',
    text: `X:${x.toFixed(3)} Y:${y.toFixed(3)} Z:${height.toFixed(3)} F${f?.toFixed(3) ?? ''}`,
  };
}
