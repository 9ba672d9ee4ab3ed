// What the page knows of the lab, and the one way in which it asks a rig for something.
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import type { Job, JobEvent } from '../../../contracts/job.ts';
import type { LabOverview, RigOverview } from '../../../contracts/operator.ts';
import { followEvents, get, pause, post } from './api.ts';

const QUIET_REFRESH_MS = 2000;
const BUSY_REFRESH_MS = 250;

export interface Session {
  rigNames: string[];
  /** Kept while the lab is silent, so that Stop still knows which rig to ask. */
  rigName: string | undefined;
  rig: RigOverview | undefined;
  chooseRig: (name: string) => void;
  /** What the rig's job has done since the page was opened. */
  story: JobEvent[];
  /** Why the lab cannot be used. */
  trouble: string;
  /** Why the last request was refused. */
  refusal: string;
  dismissRefusal: () => void;
  /** Whether the rig can move, and has answered all that it was asked. */
  isReady: boolean;
  /** Posts to a route of the rig, and resolves to whether it was done. */
  act: (route: string, body?: object) => Promise<boolean>;
}

export const isPlaying = (job: Job | undefined): boolean => !!job && job.state !== 'paused' && job.state !== 'ended';

export const isUsable = (rig: RigOverview | undefined): boolean => rig?.state === 'idle' || rig?.state === 'moving';

function useLab() {
  const [known, setKnown] = useState({ rigs: [] as RigOverview[], rigNames: [] as string[], trouble: '', asked: 0 });
  const [stories, setStories] = useState<Record<string, JobEvent[]>>({});

  async function refresh(): Promise<void> {
    const asked = performance.now();
    const { rigs, trouble } = await get<LabOverview>('/api/status').then(
      ({ rigs, ready, problems }) => ({ rigs, trouble: ready ? '' : `The lab is not ready. ${problems.join(' · ')}` }),
      (error: unknown) => ({ rigs: [], trouble: `${messageOf(error)} Trying again…` }),
    );
    setKnown((before) => {
      const rigNames = rigs.length > 0 ? rigs.map(({ rig }) => rig) : before.rigNames;
      return asked < before.asked ? before : { rigs, rigNames, trouble, asked };
    });
  }

  useEffect(() => {
    let refreshSoon: () => void = () => undefined;
    // Events only say when to ask: the state always comes whole from the gateway, so a missed event does no harm.
    followEvents(({ subject, rig, data }) => {
      refreshSoon();
      if (!rig || subject.split('.')[3] !== 'job') return;
      const event = data as JobEvent;
      setStories((before) => ({ ...before, [rig]: event.type === 'queued' ? [] : [...(before[rig] ?? []), event] }));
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

  return { ...known, stories, refresh };
}

export function useSession(): Session {
  const { rigs, rigNames, trouble, stories, refresh } = useLab();
  const [chosen, chooseRig] = useState<string>();
  const [refusal, setRefusal] = useState('');
  const [unanswered, setUnanswered] = useState(0);
  const rigName = rigNames.find((name) => name === chosen) ?? rigNames[0];
  const rig = rigs.find(({ rig }) => rig === rigName);

  async function act(route: string, body?: object): Promise<boolean> {
    setRefusal('');
    setUnanswered((count) => count + 1);
    try {
      if (!rigName) throw new Error('The lab has no rig.');
      await post(`/api/rigs/${rigName}/${route}`, body);
      await refresh();
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    } finally {
      setUnanswered((count) => count - 1);
    }
  }

  return {
    rigNames,
    rigName,
    rig,
    chooseRig,
    story: stories[rigName ?? ''] ?? [],
    trouble,
    refusal,
    dismissRefusal: () => setRefusal(''),
    isReady: isUsable(rig) && unanswered === 0,
    act,
  };
}
