import { type Plugin, plugins } from '../../../contracts/games/installed.ts';
import { loadFacets } from '../../../lib/games/facets.ts';
import { explain, withAdvice } from '../../../lib/terminal/remedies.ts';
import type { z } from 'zod';
import { labelOf, narrateJob, narrateMotion, narrateRig, type Words } from '../../../contracts/jobs/narration.ts';
import { matchesSubject, type Topic } from '../../../contracts/messages/contract.ts';
import type { Envelope } from '../../../contracts/messages/envelope.ts';
import {
  buttonPressed,
  calibrating,
  collided,
  jobJournal,
  jobPruned,
  logged,
  motionEnded,
  rigChanged,
  tableDealt,
} from '../../../contracts/subjects/index.ts';
import { decodeEnvelope } from '../../../lib/bus/envelopes.ts';
import { type LabOptions, withBus } from '../../../lib/terminal/connect.ts';
import { clockTime, interrupted, print, printable, printJson, tell } from '../../../lib/terminal/terminal.ts';

export type WatchOptions = LabOptions & { all?: boolean };

const MAX_RAW_CHARACTERS = 160;

type Narrator = (subject: string, data: unknown) => string | undefined;

const narrator =
  <T extends Topic>(topic: T, narrate: (message: z.output<T['message']>) => string): Narrator =>
  (subject, data) => {
    const parsed = matchesSubject(topic, subject) ? topic.message.safeParse(data) : undefined;
    return parsed?.success ? narrate(parsed.data as z.output<T['message']>) : undefined;
  };

const NARRATORS = [
  narrator(jobPruned, ({ picturesOnly }) => (picturesOnly ? "A job's pictures were deleted." : 'A job was deleted.')),
  narrator(motionEnded, (report) => narrateMotion(withAdvice(report))),
  narrator(rigChanged, (status) => narrateRig(withAdvice(status))),
  narrator(tableDealt, ({ game, id, seed }) => `Dealt ${game} ${id} (seed ${seed}).`),
  narrator(collided, ({ what, at }) => `COLLISION (${what}) at X ${at.xMm} Y ${at.yMm} Z ${at.zMm}`),
  narrator(calibrating, ({ done, total, residualMm }) =>
    residualMm === undefined ? `Calibrating: ${done} of ${total} points.` : `Calibrated to ${residualMm} mm.`,
  ),
  narrator(buttonPressed, () => 'A person pressed "I have moved".'),
  narrator(logged, ({ message }) => message),
];

/** An entry does not name its game, so it is told by the first that has such an entry. */
async function journalNarrator(): Promise<Narrator> {
  const games = [...(await loadFacets<Words, Plugin>(plugins(), 'show/words'))];
  return narrator(jobJournal, (event) => {
    const words = games.find(([{ entries }]) => entries?.safeParse(event).success)?.[1];
    const isBetweenFriends = event.type === 'ended' && event.rival === 'friend' && !event.error;
    return isBetweenFriends ? `Ended ${labelOf(event.outcome, event.rival)}.` : narrateJob(event, { words, explain });
  });
}

export function watch(subject: string | undefined, options: WatchOptions): Promise<void> {
  const subjects = subject ? [subject] : options.all ? ['tablehand.>'] : ['tablehand.event.>', 'tablehand.log.>'];
  return withBus(options, async (bus) => {
    const narrators = [await journalNarrator(), ...NARRATORS];
    for (const pattern of subjects) {
      bus.listen(pattern, (message) => {
        const envelope = decodeEnvelope(message);
        if (options.json) printJson({ subject: message.subject, ...envelope });
        else print(printable(describe(message.subject, envelope, narrators)));
      });
    }
    await bus.nats.flush();
    tell(`Watching ${subjects.join(' and ')}; Ctrl-C ends.`);
    await interrupted();
  });
}

function describe(subject: string, { time, data }: Envelope, narrators: Narrator[]): string {
  const raw = JSON.stringify(data ?? {});
  const text =
    narrators.map((narrate) => narrate(subject, data)).find(Boolean) ??
    (raw.length > MAX_RAW_CHARACTERS ? `${raw.slice(0, MAX_RAW_CHARACTERS)}…` : raw);
  return `${clockTime(time)} ${subject.replace(/^tablehand\./, '').padEnd(38)} ${text}`;
}
