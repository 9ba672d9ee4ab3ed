import type { z } from 'zod';
import { messageOf } from '../../contracts/messages/failure.ts';
import type { ProgramQuestion, QuestionKind, ToProgram } from '../../contracts/programs/program.ts';
import { type Gateway, LabError, pathOf } from './gateway.ts';

type AnswerTo<Kind extends QuestionKind> = z.input<Kind['answer']>;

/** What it throws is printed, and sent in place of an answer. */
export type Answering<Kind extends QuestionKind> = (
  request: z.output<Kind['request']>,
  question: ProgramQuestion,
) => AnswerTo<Kind> | Promise<AnswerTo<Kind>>;

export async function serve<Kind extends QuestionKind>(
  gateway: Gateway,
  name: string,
  { kind }: Kind,
  answer: Answering<Kind>,
  { signal, onJoined }: { signal?: AbortSignal; onJoined: () => Promise<void> },
): Promise<void> {
  async function replyTo(question: ProgramQuestion) {
    if (question.kind !== kind) return { error: `It answers ${kind}, not ${question.kind}.` };
    try {
      return { answer: await answer(question.request as z.output<Kind['request']>, question) };
    } catch (error) {
      console.error(`${name} failed in job ${question.job}, and gives no answer there.`, error);
      return { error: messageOf(error).slice(0, 500) };
    }
  }

  let hasJoined = false;
  for await (const [message, send] of gateway.listen<ToProgram>(pathOf('programs', name), signal)) {
    if (message.type === 'closing') throw new LabError(message.error);
    if (message.type === 'question') send({ id: message.id, ...(await replyTo(message)) });
    if (message.type === 'refused') console.error(`The lab refused an answer. ${message.error.message}`);
    if (message.type === 'joined' && !hasJoined) {
      hasJoined = true;
      await onJoined();
    }
  }
}
