// The manager's end of the Gomocup protocol.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import { rounded } from '../../../../contracts/messages/geometry.ts';
import { mean } from '../../../../lib/geometry/statistics.ts';
import { endProcess } from '../../../../lib/system/programs.ts';
import { sleep, unlessAborted } from '../../../../lib/work/waiting.ts';
import type { Point } from '../../rules/board.ts';
import { parseCoordinates, printCoordinates, RULE_CODES } from '../../rules/formats/gomocup.ts';
import type { Game } from '../../rules/game.ts';

export interface Terms {
  turnMs: number;
  maxNodes?: number;
  /** A move that is later than this loses the game. */
  graceMs: number;
}

const START_MS = 60_000;
/** Some engines drop a command that comes just after their move. */
const PAUSE_MS = 5;
const UNLIMITED_MS = 2 ** 31 - 1;

/** An engine in a process of its own, which is started again after a fault. */
export class ProtocolPlayer {
  private running: { child: ChildProcessByStdio<Writable, Readable, null>; lines: AsyncIterator<string> } | undefined;
  private knowsGame = false;
  private readonly times: number[] = [];

  /** The command is run by the shell. */
  constructor(
    private readonly command: string,
    private readonly terms: Terms,
  ) {}

  async begin({ size, rule }: Game): Promise<void> {
    const { turnMs, maxNodes } = this.terms;
    await sleep(PAUSE_MS);
    // RESTART is optional: an engine that refuses it is closed, and so started afresh.
    if (this.running) await this.ask(['RESTART'], /^OK$/i, START_MS).catch(() => undefined);
    if (!this.running) {
      await this.ask([`START ${size}`], /^OK$/i, START_MS).catch((error: unknown) => {
        throw new Error(`"${this.command}" did not start. ${messageOf(error)}`);
      });
    }
    const info = {
      rule: RULE_CODES[rule],
      timeout_turn: turnMs,
      timeout_match: 0,
      time_left: UNLIMITED_MS,
      thread_num: 1,
    };
    this.send(
      Object.entries({ ...info, ...(maxNodes && { max_node: maxNodes }) }).map((pair) => `INFO ${pair.join(' ')}`),
    );
    this.knowsGame = false;
  }

  async move({ stones, size, toMove }: Game): Promise<Point> {
    const board = stones.map((stone) => `${printCoordinates(stone, size)},${stone.colour === toMove ? 1 : 2}`);
    const whole = stones.length === 0 ? ['BEGIN'] : ['BOARD', ...board, 'DONE'];
    const request = this.knowsGame ? [`TURN ${printCoordinates(stones.at(-1)!, size)}`] : whole;
    this.knowsGame = true;
    await sleep(PAUSE_MS);
    const began = performance.now();
    const answer = await this.ask(request, /^-?\d+\s*,\s*-?\d+$/, this.terms.turnMs + this.terms.graceMs);
    this.times.push(performance.now() - began);
    return parseCoordinates(answer, size);
  }

  /** As the manager saw them, pipes included. */
  timing() {
    const { times } = this;
    return {
      moves: times.length,
      meanMs: rounded(mean(times), 1),
      worstMs: rounded(
        times.reduce((worst, ms) => Math.max(worst, ms), 0),
        1,
      ),
      overruns: times.filter((ms) => ms > this.terms.turnMs).length,
    };
  }

  async close(): Promise<void> {
    const child = this.running?.child;
    this.running = undefined;
    child?.stdin.end('END\n');
    if (child) await endProcess(child, 1000);
  }

  private send(lines: string[]) {
    if (!this.running) {
      const child = spawn('/bin/sh', ['-c', `exec ${this.command}`], { stdio: ['pipe', 'pipe', 'inherit'] });
      // An engine that has gone is noticed by its silence.
      child.stdin.on('error', () => undefined);
      this.running = { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
    }
    this.running.child.stdin.write(`${lines.join('\n')}\n`);
    return this.running.lines;
  }

  /** Skips whatever else the engine says before its answer. */
  private async ask(request: string[], expected: RegExp, withinMs: number): Promise<string> {
    const lines = this.send(request);
    const late = AbortSignal.timeout(withinMs);
    try {
      for (;;) {
        const next = await unlessAborted(lines.next(), late);
        if (next.done) throw new Error('The engine ended.');
        const line = next.value.trim();
        if (expected.test(line)) return line;
        if (/^(ERROR|UNKNOWN)\b/i.test(line)) throw new Error(`The engine said: ${line}`);
      }
    } catch (error) {
      const cause = late.aborted ? new Error(`No answer came in ${withinMs} ms.`) : error;
      await this.close();
      throw cause;
    }
  }
}
