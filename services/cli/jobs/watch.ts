import type { z } from 'zod';
import { narrateJob, narrateMotion, narrateRig } from '../../../contracts/jobs/narration.ts';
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

const narrator =
  <T extends Topic>(topic: T, narrate: (message: z.output<T['message']>) => string) =>
  (subject: string, data: unknown): string | undefined => {
    const parsed = matchesSubject(topic, subject) ? topic.message.safeParse(data) : undefined;
    return parsed?.success ? narrate(parsed.data as z.output<T['message']>) : undefined;
  };

const NARRATORS = [
  narrator(jobJournal, narrateJob),
  narrator(jobPruned, ({ picturesOnly }) => (picturesOnly ? "A job's pictures were deleted." : 'A job was deleted.')),
  narrator(motionEnded, narrateMotion),
  narrator(rigChanged, narrateRig),
  narrator(tableDealt, ({ game, id, seed }) => `Dealt ${game} ${id} (seed ${seed}).`),
  narrator(collided, ({ what, at }) => `COLLISION (${what}) at X ${at.xMm} Y ${at.yMm} Z ${at.zMm}`),
  narrator(calibrating, ({ done, total, residualMm }) =>
    residualMm === undefined ? `Calibrating: ${done} of ${total} points.` : `Calibrated to ${residualMm} mm.`,
  ),
  narrator(buttonPressed, () => 'A person pressed "I have moved".'),
  narrator(logged, ({ message }) => message),
];

export function watch(subject: string | undefined, options: WatchOptions): Promise<void> {
  const subjects = subject ? [subject] : options.all ? ['tablehand.>'] : ['tablehand.event.>', 'tablehand.log.>'];
  return withBus(options, async (bus) => {
    for (const pattern of subjects) {
      bus.listen(pattern, (message) => {
        const envelope = decodeEnvelope(message);
        if (options.json) printJson({ subject: message.subject, ...envelope });
        else print(printable(describe(message.subject, envelope)));
      });
    }
    await bus.nats.flush();
    tell(`Watching ${subjects.join(' and ')}; Ctrl-C ends.`);
    await interrupted();
  });
}

function describe(subject: string, { time, data }: Envelope): string {
  const raw = JSON.stringify(data ?? {});
  const text =
    NARRATORS.map((narrate) => narrate(subject, data)).find(Boolean) ??
    (raw.length > MAX_RAW_CHARACTERS ? `${raw.slice(0, MAX_RAW_CHARACTERS)}…` : raw);
  return `${clockTime(time)} ${subject.replace(/^tablehand\./, '').padEnd(38)} ${text}`;
}
