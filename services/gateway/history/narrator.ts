import { VIRTUAL_BOARD } from '../../../contracts/games/duel-state.ts';
import { type Plugin, pluginOf, plugins } from '../../../contracts/games/installed.ts';
import { Told } from '../../../contracts/games/listing.ts';
import { advanceJob, checkedEntry, type Job, JobEvent } from '../../../contracts/jobs/job.ts';
import { isWorthTelling, type Words } from '../../../contracts/jobs/narration.ts';
import { matchesSubject } from '../../../contracts/messages/contract.ts';
import type { Envelope } from '../../../contracts/messages/envelope.ts';
import { jobJournal } from '../../../contracts/subjects/index.ts';
import { loadFacets } from '../../../lib/games/facets.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { sleep } from '../../../lib/work/waiting.ts';

type Known = Partial<Pick<Job, 'job' | 'game' | 'rival' | 'duel'>>;

/** Live messages wait no longer than this for storage to say which game a job is of. */
const LOOK_UP_MS = 500;

/** Puts entries in their game's words, for a client that has no code for that game. */
export class Narrator {
  /** By rig, or by job for the games on virtual boards, of which several run at once. */
  private readonly latest = new Map<string, Known & { lookedUp?: Promise<unknown> }>();

  private constructor(
    private readonly lab: Lab,
    private readonly words: Map<Plugin, Words>,
  ) {}

  static async load(lab: Lab): Promise<Narrator> {
    return new Narrator(lab, await loadFacets<Words, Plugin>(plugins(), 'show/words'));
  }

  tell(event: JobEvent, { game, rival, duel }: Known): Told {
    const words = this.words.get(pluginOf(game)!);
    if (!words) return {};
    try {
      const text = words.narrate(checkedEntry(game!, event), { rival, duel });
      return { text: Told.shape.text.parse(text), quiet: isWorthTelling(event, words) ? undefined : true };
    } catch {
      return {}; // An entry that its game cannot word is passed on all the same.
    }
  }

  /** Of any message of the bus. A job whose beginning was not heard is looked up. */
  async tellLive(subject: string, { rig, job, time = '', data }: Envelope): Promise<Told> {
    const event = matchesSubject(jobJournal, subject) && JobEvent.safeParse(data).data;
    if (!event || !rig || !job) return {};
    const place = rig === VIRTUAL_BOARD ? `${rig}.${job}` : rig;
    if (event.type === 'queued') this.latest.set(place, advanceJob(undefined, { rig, job, time, event })!);
    else if (this.latest.get(place)?.job !== job) this.lookUp(place, job);
    const known = this.latest.get(place)!;
    if (event.type === 'ended' && place !== rig) this.latest.delete(place);
    await known.lookedUp;
    return this.tell(event, known);
  }

  private lookUp(place: string, job: string): void {
    const known = { job };
    const lookingUp = this.lab.job(job).then(
      (found) => Object.assign(known, found),
      () => this.latest.get(place) === known && this.latest.delete(place),
    );
    this.latest.set(place, Object.assign(known, { lookedUp: Promise.race([lookingUp, sleep(LOOK_UP_MS)]) }));
  }
}
