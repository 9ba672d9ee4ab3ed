import { EventEmitter } from 'node:events';
import type { WebSocket } from '@fastify/websocket';
import type { Bus } from '../../../lib/bus/bus.ts';
import { decodeEnvelope } from '../../../lib/bus/envelopes.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';
import type { Narrator } from '../history/narrator.ts';

/** Events cannot be skipped as pictures can, so a listener that falls this far behind is dropped, and must catch up. */
const MAX_BACKLOG_BYTES = 256 * 1024;

/** Passes messages of the bus to WebSockets. Those that want the same subject share a subscription and its bytes. */
export class Relay extends EventEmitter<{ drop: [] }> {
  private readonly audiences = new Map<string, { sockets: Set<WebSocket>; unsubscribe: () => void }>();

  constructor(
    private readonly bus: Bus,
    private readonly narrator: Narrator,
  ) {
    super();
  }

  get audience(): number {
    return new Set([...this.audiences.values()].flatMap(({ sockets }) => [...sockets])).size;
  }

  add(socket: WebSocket, subject: string): void {
    const { sockets, unsubscribe } = this.audiences.get(subject) ?? this.open(subject);
    sockets.add(socket);
    socket.once('close', () => {
      sockets.delete(socket);
      if (sockets.size > 0) return;
      unsubscribe();
      this.audiences.delete(subject);
    });
  }

  private open(subject: string) {
    const sockets = new Set<WebSocket>();
    const inTurn = oneAtATime();
    const unsubscribe = this.bus.listen(subject, (message) => {
      const envelope = decodeEnvelope(message);
      void inTurn(async () => {
        const told = await this.narrator.tellLive(message.subject, envelope);
        const bytes = Buffer.from(JSON.stringify({ subject: message.subject, ...envelope, ...told }));
        for (const socket of sockets) this.send(socket, bytes);
      });
    });
    this.audiences.set(subject, { sockets, unsubscribe });
    return { sockets, unsubscribe };
  }

  private send(socket: WebSocket, bytes: Buffer): void {
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount <= MAX_BACKLOG_BYTES) return socket.send(bytes, { binary: false });
    socket.terminate();
    this.emit('drop');
  }
}
