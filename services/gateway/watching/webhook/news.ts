// Which of the lab's events the webhook hears of.
import { VIRTUAL_BOARD } from '../../../../contracts/games/duel-state.ts';
import type { Job, JobEvent } from '../../../../contracts/jobs/job.ts';
import type { Occasion, WebhookMessage } from '../../../../contracts/lab/webhook.ts';
import { jobJournal, queueChanged } from '../../../../contracts/subjects/index.ts';
import type { Lab } from '../../../../lib/lab/lab.ts';
import { oneAtATime } from '../../../../lib/work/waiting.ts';
import type { Webhook } from './webhook.ts';

type News = WebhookMessage & { event: Occasion; job: string };

function newsIn(event: JobEvent): Pick<News, 'event' | 'outcome' | 'code' | 'detail'> | undefined {
  if (event.type === 'asked') return { event: 'waiting', detail: event.instruction };
  if (event.type === 'paused') return { event: 'paused', code: event.reason.code, detail: event.reason.message };
  if (event.type !== 'ended') return undefined;
  return { event: 'ended', outcome: event.outcome, code: event.error?.code, detail: event.error?.message };
}

export function tellOfJobs(webhook: Webhook, lab: Lab): void {
  const inTurn = oneAtATime();
  function tell(news: News): void {
    if (!webhook.wants(news.event)) return;
    const lookingUp = lab.job(news.job).catch((): Partial<Job> => ({}));
    void inTurn(async () => {
      const { game, owner, label } = await lookingUp;
      webhook.send({ ...news, game, owner, label });
    });
  }

  // These two are in no journal.
  lab.bus.subscribe(queueChanged, {}, ({ job, rig, state, startedAt, outcome, error }, { time }) => {
    if (!time) return;
    if (state === 'called')
      tell({ event: 'waiting', job, rig, time, detail: 'Its turn has come; get the table ready.' });
    if (state === 'ended' && !startedAt)
      tell({ event: 'ended', job, rig, time, outcome, code: error?.code, detail: error?.message });
  });

  /** By rig. A game asks for every move, so only a wait that lasts is news, and only once. */
  const waits = new Map<string, NodeJS.Timeout>();
  lab.bus.subscribe(jobJournal, {}, (event, { rig, job, time }) => {
    // A tournament ends hundreds of games on virtual boards, and nobody need come to any of them.
    if (!rig || !job || !time || rig === VIRTUAL_BOARD) return;
    const news = newsIn(event);
    if (['queued', 'running', 'paused', 'ended'].includes(event.type)) {
      clearTimeout(waits.get(rig));
      waits.delete(rig);
    }
    if (!news) return;
    const send = () => tell({ ...news, rig, job, time });
    if (news.event !== 'waiting') send();
    else if (webhook.wants('waiting') && !waits.has(rig))
      waits.set(rig, setTimeout(send, 1000 * webhook.state.webhook!.waitS).unref());
  });
}
