// What the measuring page does, on a real phone and on the simulated one. It loads no schema.
import type { Felt, NextQuestion, PhoneQuestion, PhoneReport } from '../../contracts/rig/phone.ts';

export interface MeasuringPage {
  /** Resolves once it is on the screen, and a touch that began before has been heard of. */
  show(disc: PhoneQuestion['disc']): Promise<void>;
  felt(): Felt;
}

/** The arguments of the `fetch` by which the page at this link reports. */
export function requestFor(link: string, report: PhoneReport): [string, RequestInit] {
  const { origin, hash } = new URL(link);
  const headers = { authorization: `Bearer ${hash.slice(1)}`, 'content-type': 'application/json' };
  return [`${origin}/api/phone`, { method: 'POST', headers, body: JSON.stringify(report) }];
}

/** Resolves when the measurement is over. */
export async function answerQuestions(
  page: MeasuringPage,
  exchange: (report: PhoneReport) => Promise<NextQuestion>,
): Promise<void> {
  const name = `page-${Math.random().toString(36).slice(2)}`;
  for (let answer: PhoneReport['answer']; ;) {
    const { question } = await exchange({ page: name, answer });
    if (question?.isLast) return;
    await page.show(question?.disc);
    answer = question && { to: question.id, ...page.felt() };
  }
}
