import { pluginOf } from '../../../contracts/games/installed.ts';
import { advanceJob, frameIn, type Job } from '../../../contracts/jobs/job.ts';
import { count } from '../../../contracts/jobs/narration.ts';
import { isFailure, messageOf, problemOf } from '../../../contracts/messages/failure.ts';
import { facetOf } from '../../../lib/terminal/following.ts';
import { type Check, type Replayer, RESULTS, type Verdict } from '../../../lib/terminal/replay-checks.ts';
import { openCv } from '../../../lib/terminal/start-up.ts';
import { answer, forEachInput, printable, progressBar, showProgress } from '../../../lib/terminal/terminal.ts';
import { openRecording, type OpenRecording } from './open.ts';

interface Finding extends Verdict {
  /** Of the journal, from 1. */
  entry: number;
  type: string;
  of: Check['of'];
  /** Its path in the recording. */
  frame?: string;
}

export function replay(inputs: string[], options: { json?: boolean }): Promise<void> {
  return forEachInput(inputs, options, async (input) => {
    const { job, findings, unchecked } = await runChecks(await openRecording(input));
    const totals = Object.fromEntries(
      RESULTS.map((result) => [result, findings.filter((finding) => finding.result === result).length]),
    ) as Totals;
    // A replay that could check nothing proves nothing.
    if (totals.different > 0 || totals.missing === findings.length) process.exitCode = 1;
    answer(
      options,
      { input, job: job.job, game: job.game, ...totals, findings, unchecked },
      report(input, job, findings, totals, unchecked),
    );
  });
}

function whyUnchecked(game: string): string {
  const why = pluginOf(game) ? `${game} has no checks for a replay` : `${game} is not installed (see TABLEHAND_GAMES)`;
  return `Its pictures and decisions cannot be checked, since ${why}.`;
}

async function runChecks({ recording, read }: OpenRecording) {
  const { entries, frames } = recording;
  const events = entries.map(({ event }) => event);
  const { game } = events[0] as { game: string };
  const replayer = await facetOf<Replayer>(game, 'show/terminal/replay');
  if (replayer) await openCv();
  const paths = new Map(Object.entries(frames));
  const findings: Finding[] = [];
  let job: Job | undefined;
  for (const [index, { time, event }] of entries.entries()) {
    showProgress(progressBar(index, entries.length));
    const frame = paths.get(frameIn(event)?.id ?? '');
    for (const check of (job && replayer?.(event, job, events.slice(0, index))) ?? []) {
      const picture = check.of === 'vision' && frame ? await read(frame) : undefined;
      findings.push({ entry: index + 1, type: event.type, of: check.of, frame, ...(await verdictOf(check, picture)) });
    }
    job = advanceJob(job, { rig: recording.rig, job: recording.job, time, event });
  }
  return { job: job!, findings, unchecked: replayer ? undefined : whyUnchecked(game) };
}

async function verdictOf(check: Check, picture: Buffer | undefined): Promise<Verdict> {
  try {
    if (check.of === 'solver') return check.run();
    return picture ? await check.run(picture) : { result: 'missing', detail: 'The picture is not in the recording.' };
  } catch (error) {
    if (isFailure(error, 'not-an-image', 'too-large')) return { result: 'missing', detail: error.message };
    return { result: 'different', detail: `It now fails (${problemOf(error).code}): ${messageOf(error)}` };
  }
}

type Totals = Record<Verdict['result'], number>;

function report(input: string, { job, game }: Job, findings: Finding[], totals: Totals, unchecked?: string): string {
  const checked = (of: Check['of']) => findings.filter((one) => one.of === of && one.result !== 'missing').length;
  const lines = findings
    .filter(({ result }) => result !== 'same')
    .map(({ entry, type, of, frame, result, detail }) => {
      const place = `entry ${entry} (${frame ?? type})`;
      return printable(`  ${result.padEnd(9)} ${of} at ${place}: ${detail}`);
    });
  const work = `${count(checked('vision'), 'picture')} and ${count(checked('solver'), 'decision')}`;
  const verdict =
    totals.missing === findings.length
      ? (unchecked ?? 'It holds nothing that can be replayed.')
      : `Replayed ${work}: ${totals.different > 0 ? count(totals.different, 'difference') : 'no differences'}.`;
  return [printable(`${input}: job ${job} (${game})`), ...lines, verdict].join('\n');
}
