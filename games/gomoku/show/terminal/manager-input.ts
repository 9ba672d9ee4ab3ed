import { readSync } from 'node:fs';
import { Socket } from 'node:net';
import { decodeText } from '../../../../lib/system/text.ts';

const POLL_MS = 10;

/** The lines that a manager sends on standard input. */
export class ManagerInput {
  private waiting: string[] = [];
  private unfinished = '';
  private polledAt = 0;
  private readonly buffer = Buffer.alloc(4096);
  /** Only there does a read return at once when nothing has come. */
  private readonly canPoll = process.stdin instanceof Socket && !process.stdin.isTTY && process.platform !== 'win32';

  async *lines(): AsyncGenerator<string> {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      this.take(chunk);
      while (this.waiting.length > 0) yield this.waiting.shift()!;
    }
    yield this.unfinished;
  }

  /** The lines that have come and wait their turn. It works during a search, which holds up the event loop. */
  peek(): readonly string[] {
    if (this.canPoll && performance.now() - this.polledAt >= POLL_MS) {
      this.polledAt = performance.now();
      this.take((process.stdin.read() as Buffer | null) ?? this.readPipe());
    }
    return this.waiting;
  }

  private readPipe(): Buffer {
    try {
      return this.buffer.subarray(0, readSync(process.stdin.fd, this.buffer));
    } catch {
      return Buffer.alloc(0); // Nothing has come. The stream reports any other fault.
    }
  }

  /** Commands are ASCII, so a chunk can be decoded by itself. */
  private take(chunk: Buffer): void {
    const lines = (this.unfinished + decodeText(chunk)).split(/[\r\n]/);
    this.unfinished = lines.pop()!;
    this.waiting = this.waiting.concat(lines.filter((line) => line.trim() !== ''));
  }
}
