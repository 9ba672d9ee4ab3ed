// What the page knows of the lab, and the one way in which it asks a rig for something.
import { useEffect, useState } from 'preact/hooks';
import { VIRTUAL_BOARD } from '../../../contracts/games/duel-state.ts';
import type { Job, JobEvent } from '../../../contracts/jobs/job.ts';
import type { LabOverview, RigOverview } from '../../../contracts/lab/operator.ts';
import { ownerOfRig } from '../../../contracts/lab/own-rigs.ts';
import type { Problem } from '../../../contracts/messages/failure.ts';
import type { Me } from '../../../contracts/people/accounts.ts';
import { useLoaded, useRemembered } from '../hooks.ts';
import { followEvents, get, pause, post, problemIn, Refusal } from './api.ts';
import { type Question, useConsent } from './consent.ts';
import type { Narrated } from './kinds.ts';

const QUIET_REFRESH_MS = 2000;
const BUSY_REFRESH_MS = 250;
/** A pulled cable gives no error, only silence. */
const SILENCE_MS = 8000;
const UNHEARD_STOP = {
  code: 'not-stopped',
  message: 'The stop did not reach the rig; if it is moving, cut its power.',
};

export interface Session {
  connection: 'connecting' | 'live' | 'lost';
  /** As it was last seen, so that a lost connection does not empty the page. */
  lab: LabOverview | undefined;
  /** Whom the gateway takes this browser for. */
  user: Me | undefined;
  rigNames: string[];
  /** Kept while the lab is silent, so that Stop still knows which rig to ask. */
  rigName: string | undefined;
  rig: RigOverview | undefined;
  chooseRig: (name: string) => void;
  /** What the rig's job has done since the page was opened. */
  story: Narrated[];
  /** Why the lab cannot be used, although the gateway answers. */
  trouble: string;
  /** Why the last request was refused. */
  refusal: Problem | undefined;
  dismissRefusal: () => void;
  /** Whether the rig can move, and has answered all that it was asked. */
  isReady: boolean;
  /** Posts to a route of the rig, and resolves to the reply. A refusal is shown in the banner instead. */
  ask: <T>(route: string, body?: object) => Promise<T | undefined>;
  /** The same, resolving to whether it was done. */
  act: (route: string, body?: object) => Promise<boolean>;
  /** Starts a job by that route, once a person has agreed to give up the paused one, if there is one. */
  begin: (route: string, body: object) => Promise<Job | undefined>;
  /** What `begin` is waiting for. */
  question: Question | undefined;
}

export interface PageProps {
  session: Session;
  /** What follows the page's name in the address, split at slashes. */
  path: string[];
}

export const isPlaying = (job: Job | undefined): boolean => !!job && job.state !== 'paused' && job.state !== 'ended';

/** Whether a stop holds, even if the machine is not yet known to be at rest. */
export const isLatched = (rig: RigOverview | undefined): boolean => rig?.state === 'stopped' || !!rig?.pendingStop;

export const isUsable = (rig: RigOverview | undefined): boolean =>
  (rig?.state === 'idle' || rig?.state === 'moving') && !isLatched(rig);

type Known = Pick<Session, 'connection' | 'lab' | 'rigNames' | 'trouble'>;

async function askLab(): Promise<Partial<Known>> {
  try {
    const lab = await get<LabOverview>('/api/status', AbortSignal.timeout(SILENCE_MS));
    const trouble = lab.ready ? '' : lab.problems.join(' · ');
    // A page opens on the first, which must not be somebody's own.
    const isOwn = (rig: string) => Number(!!ownerOfRig(rig));
    const rigNames = lab.rigs
      .map(({ rig }) => rig)
      .sort()
      .sort((a, b) => isOwn(a) - isOwn(b));
    return { connection: 'live', lab, trouble, ...(rigNames.length > 0 && { rigNames }) };
  } catch (error) {
    // The token was withdrawn, and the first page asks for another.
    if (problemIn(error).code === 'not-signed-in') location.replace('/');
    return error instanceof Refusal ? { connection: 'live', trouble: error.message } : { connection: 'lost' };
  }
}

function useLab() {
  const [{ known }, setKnown] = useState<{ known: Known; asked: number }>({
    known: { connection: 'connecting', lab: undefined, rigNames: [], trouble: '' },
    asked: 0,
  });
  const [stories, setStories] = useState<Record<string, { job?: string; events: Narrated[] }>>({});

  async function refresh(): Promise<void> {
    const asked = performance.now();
    const news = await askLab();
    setKnown((before) => (asked < before.asked ? before : { known: { ...before.known, ...news }, asked }));
  }

  useEffect(() => {
    let refreshSoon: () => void = () => undefined;
    // Events only say when to ask: the state always comes whole from the gateway, so a missed event does no harm.
    followEvents(({ subject, rig, job, data, text, quiet }) => {
      if (rig === VIRTUAL_BOARD) return;
      refreshSoon();
      if (!rig || subject.split('.')[3] !== 'job') return;
      setStories((before) => {
        const earlier = before[rig]?.job === job ? before[rig]!.events : [];
        return { ...before, [rig]: { job, events: [...earlier, { event: data as JobEvent, text, quiet }] } };
      });
    });
    void (async () => {
      for (;;) {
        const due = new Promise<void>((resolve) => (refreshSoon = resolve));
        await refresh();
        await pause(BUSY_REFRESH_MS);
        await Promise.race([due, pause(QUIET_REFRESH_MS)]);
      }
    })();
  }, []);

  return { known, stories, refresh };
}

export function useSession(): Session {
  const { known, stories, refresh } = useLab();
  const [remembered, remember] = useRemembered('rig');
  const user = useLoaded<Me>('/api/me', known.connection).value;
  const [watched, watch] = useState<string>();
  const [refusal, setRefusal] = useState<Problem>();
  const [unanswered, setUnanswered] = useState(0);
  // A rig that comes or goes must not change which machine the buttons move.
  const rigName = watched ?? known.rigNames.find((name) => name === remembered) ?? known.rigNames[0];
  // An effect runs late, and a person may have chosen by then.
  useEffect(() => watch((chosen) => chosen ?? rigName), [rigName]);
  const rig = known.lab?.rigs.find(({ rig }) => rig === rigName);
  const story = stories[rigName ?? ''];
  const paused = rig?.job?.state === 'paused' ? rig.job : undefined;
  const [question, consentTo] = useConsent(paused);

  async function ask<T>(route: string, body?: object): Promise<T | undefined> {
    setRefusal(undefined);
    setUnanswered((count) => count + 1);
    try {
      if (!rigName) throw new Error('The lab has no rig.');
      const patience = route === 'stop' ? AbortSignal.timeout(SILENCE_MS) : undefined;
      const reply = await post<T>(`/api/rigs/${rigName}/${route}`, body, patience);
      await refresh();
      return reply;
    } catch (error) {
      const isUnheardStop = route === 'stop' && !(error instanceof Refusal);
      setRefusal(isUnheardStop ? UNHEARD_STOP : problemIn(error));
      return undefined;
    } finally {
      setUnanswered((count) => count - 1);
    }
  }

  return {
    ...known,
    user,
    rigNames: rigName ? [...new Set([...known.rigNames, rigName])] : [],
    rigName,
    rig,
    chooseRig(name) {
      watch(name);
      remember(name);
      setRefusal(undefined);
    },
    story: story && story.job === rig?.job?.job ? story.events : [],
    refusal,
    dismissRefusal: () => setRefusal(undefined),
    isReady: known.connection === 'live' && isUsable(rig) && unanswered === 0,
    ask,
    act: async (route, body) => (await ask(route, body)) !== undefined,
    async begin(route, body) {
      if (paused && !(await consentTo(paused))) return undefined;
      // The planner refuses if another job has been paused since this page last heard.
      return ask<Job>(route, { ...body, replaces: paused?.job ?? null });
    },
    question,
  };
}
