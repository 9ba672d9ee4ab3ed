// A new job ends the rig's paused one, so a person is asked first. A dialog would put Stop out of reach.
import { useEffect, useState } from 'preact/hooks';
import type { Job } from '../../../contracts/jobs/job.ts';

export interface Question {
  job: Job;
  answer: (isGivenUp: boolean) => void;
}

/** The question lapses, as a no, once its job is no longer the paused one or the page is left. */
export function useConsent(paused: Job | undefined): [Question | undefined, (job: Job) => Promise<boolean>] {
  const [question, setQuestion] = useState<Question>();
  useEffect(() => {
    if (!question) return;
    const withdraw = () => question.answer(false);
    if (question.job.job !== paused?.job) withdraw();
    addEventListener('hashchange', withdraw);
    return () => removeEventListener('hashchange', withdraw);
  }, [question, paused?.job]);

  function ask(job: Job): Promise<boolean> {
    question?.answer(false);
    return new Promise((resolve) => {
      function answer(isGivenUp: boolean): void {
        setQuestion(undefined);
        resolve(isGivenUp);
      }
      setQuestion({ job, answer });
    });
  }
  return [question, ask];
}
