import { EventEmitter, once } from 'node:events';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Felt, NextQuestion, PhoneQuestion, PhoneReport } from '../../../contracts/rig/phone.ts';

const HOLD_MS = 2000;
const SILENCE_MS = 5000;

export type Ask = (disc?: PhoneQuestion['disc']) => Promise<Felt>;

/** The planner's end of one rig's measuring page. The page keeps asking what is wanted of it. */
export class PhoneLink {
  private readonly news = new EventEmitter().setMaxListeners(0);
  private readonly heardAt = new Map<string, number>();
  private wanted?: { page: string; question: PhoneQuestion };
  private questions = 0;

  get isListening(): boolean {
    return this.pages().length > 0;
  }

  async exchange({ page, answer }: PhoneReport): Promise<NextQuestion> {
    this.heardAt.set(page, performance.now());
    if (answer && this.wanted?.page === page && this.wanted.question.id === answer.to) {
      this.wanted = undefined;
      this.news.emit('answer', answer);
    }
    if (this.wanted?.page !== page)
      await once(this.news, 'question', { signal: AbortSignal.timeout(HOLD_MS) }).catch(() => undefined);
    if (this.wanted?.page !== page) return {};
    if (this.wanted.question.isLast) this.heardAt.delete(page);
    return { question: this.wanted.question };
  }

  /** With the one page that is open. Each answer was given after its question, so a slow network only slows the work. */
  converse(signal: AbortSignal): { ask: Ask; dismiss: () => void } {
    const [page, ...others] = this.pages();
    if (!page)
      throw new Failure('no-phone', 'No phone shows the measuring page; open its link, and keep the screen on.');
    if (others.length > 0) {
      throw new Failure(
        'no-phone',
        'The measuring page is open more than once; close all but the one under the stylus.',
      );
    }
    const put = (question: Omit<PhoneQuestion, 'id'>) => {
      this.wanted = { page, question: { id: ++this.questions, ...question } };
      this.news.emit('question');
    };
    const ask: Ask = async (disc) => {
      put({ disc });
      const patience = AbortSignal.timeout(SILENCE_MS);
      const [felt] = (await once(this.news, 'answer', { signal: patience }).catch(() => [])) as [Felt?];
      signal.throwIfAborted();
      if (felt) return felt;
      throw new Failure('no-phone', 'The phone has stopped answering; wake it, and bring the measuring page back.');
    };
    return { ask, dismiss: () => put({ isLast: true }) };
  }

  private pages(): string[] {
    for (const [page, at] of this.heardAt)
      if (performance.now() - at > HOLD_MS + SILENCE_MS / 2) this.heardAt.delete(page);
    return [...this.heardAt.keys()];
  }
}
