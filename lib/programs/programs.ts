// Programs come and fetch their questions, so the lab never has to reach them, and knows who answers.
import type { z } from 'zod';
import { Failure, validate } from '../../contracts/messages/failure.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { JoinedProgram, ProgramName, QuestionKind } from '../../contracts/programs/program.ts';
import type { nextQuestion } from '../../contracts/subjects/index.ts';
import { unlessAborted } from '../work/waiting.ts';
import { acceptedAnswer, type Check } from './answers.ts';
import { Program } from './program.ts';

/** In a lab without accounts, everyone's count together. */
export const MOST_PROGRAMS = { ofUser: 16, withoutOwner: 256 };

export interface Asking<Kind extends QuestionKind> {
  job: string;
  game: string;
  /** From when the program gets the question. */
  timeMs: number;
  check?: Check<Kind>;
  signal?: AbortSignal;
}

export interface Answered<Kind extends QuestionKind> {
  answer: z.output<Kind['answer']>;
  /** How much of its time the program took. */
  ms: number;
}

const keyOf = ({ owner = '', program }: ProgramName) => `${owner}.${program}`;

/** The programs that have joined the planner. */
export class Programs {
  private readonly byKey = new Map<string, Program>();

  /** Fails with `no-program`, `slow-program`, `bad-answer` or `wrong-reading`. */
  async ask<Kind extends QuestionKind>(
    name: ProgramName,
    kind: Kind,
    given: z.input<Kind['request']>,
    { job, game, timeMs, check, signal }: Asking<Kind>,
  ): Promise<Answered<Kind>> {
    signal?.throwIfAborted();
    const request = validate(kind.request, given, `The question ${kind.kind}`, 'internal');
    let withdraw!: () => void;
    const answered = new Promise<Answered<Kind>>((resolve, fail) => {
      withdraw = this.named(name).put({
        question: { kind: kind.kind, job, game, request },
        timeMs,
        fail,
        async take(reply, ms) {
          const accepting = acceptedAnswer(name.program, kind, reply, check);
          resolve(accepting.then((answer) => ({ answer, ms: rounded(ms, 1) })));
          await accepting;
        },
      });
    });
    return unlessAborted(answered, signal).finally(withdraw);
  }

  /** `owner` is who calls, as the bus knows it. */
  async next(
    owner: string | undefined,
    { program: name, instance, answered, waitMs }: z.output<typeof nextQuestion.request>,
  ): Promise<z.input<typeof nextQuestion.reply>> {
    const program = this.admit({ owner, program: name });
    program.hear(instance);
    const refused = answered && (await program.answer(answered));
    return refused ? { refused } : { question: await program.next(instance, waitMs) };
  }

  leave(name: ProgramName, instance: string): void {
    this.byKey.get(keyOf(name))?.leave(instance);
  }

  list(): JoinedProgram[] {
    const present = [...this.byKey.values()].filter(({ isPresent }) => isPresent);
    return present.map(({ name, isThinking }) => ({ ...name, isThinking }));
  }

  private admit(name: ProgramName): Program {
    const known = this.byKey.get(keyOf(name));
    if (known?.isPresent) return known;
    const most = name.owner === undefined ? MOST_PROGRAMS.withoutOwner : MOST_PROGRAMS.ofUser;
    if (this.list().filter(({ owner }) => owner === name.owner).length < most) return this.named(name);
    throw new Failure('too-many', `${most} of your programs have joined; end one of them first.`);
  }

  private named(name: ProgramName): Program {
    const key = keyOf(name);
    if (!this.byKey.has(key)) {
      for (const [other, { isForgettable }] of this.byKey) if (isForgettable) this.byKey.delete(other);
      this.byKey.set(key, new Program(name));
    }
    return this.byKey.get(key)!;
  }
}
