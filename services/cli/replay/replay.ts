import { advanceJob, frameIn, type Job } from '../../../contracts/jobs/job.ts';
import { count } from '../../../contracts/jobs/narration.ts';
import { isFailure, messageOf, problemOf } from '../../../contracts/messages/failure.ts';
import { type ReaderName, readerOf } from '../../../contracts/pictures/stages.ts';
import { replayGomoku } from '../../../games/gomoku/show/terminal/replay.ts';
import { replayPuzzle } from '../../../games/puzzles/show/terminal/replay.ts';
import { replaySticks } from '../../../games/sticks/show/terminal/replay.ts';
import { type Check, type Replayer, RESULTS, type Verdict } from '../../../lib/terminal/replay-checks.ts';
import { openCv } from '../../../lib/terminal/start-up.ts';
import { print, printable, printJson, progressBar, showProgress, tell } from '../../../lib/terminal/terminal.ts';
import { openRecording, type OpenRecording } from './open.ts';

const REPLAYERS: Record<ReaderName, Replayer> = { puzzle: replayPuzzle, board: replayGomoku, sticks: replaySticks };

interface Finding extends Verdict {
  /** Of the journal, from 1. */
  entry: number;
  type: string;
  of: Check['of'];
  /** Its path in the recording. */
  frame?: string;
}

/** One bad file does not stop the rest. */
export async function replay(inputs: string[], { json }: { json?: boolean }): Promise<void> {
  for (const input of inputs) {
    try {
      const opened = await openRecording(input);
      const { job, findings } = await runChecks(opened);
      const totals = Object.fromEntries(
        RESULTS.map((result) => [result, findings.filter((finding) => finding.result === result).length]),
      ) as Totals;
      // A replay that could check nothing proves nothing.
      if (totals.different > 0 || totals.missing === findings.length) process.exitCode = 1;
      if (json) printJson({ input, job: job.job, game: job.game, ...totals, findings });
      else print(report(input, job, findings, totals));
    } catch (error) {
      process.exitCode = 1;
      if (json) printJson({ input, error: problemOf(error) });
      else tell(printable(`${input}: ${messageOf(error)}`));
    }
  }
}

async function runChecks({ recording, read }: OpenRecording): Promise<{ job: Job; findings: Finding[] }> {
  await openCv();
  const { entries, frames } = recording;
  const events = entries.map(({ event }) => event);
  const paths = new Map(Object.entries(frames));
  const findings: Finding[] = [];
  let job: Job | undefined;
  for (const [index, { time, event }] of entries.entries()) {
    showProgress(progressBar(index, entries.length));
    const frame = paths.get(frameIn(event)?.id ?? '');
    for (const check of job ? REPLAYERS[readerOf(job.game)](event, job, events.slice(0, index)) : []) {
      const picture = check.of === 'vision' && frame ? await read(frame) : undefined;
      findings.push({ entry: index + 1, type: event.type, of: check.of, frame, ...(await verdictOf(check, picture)) });
    }
    job = advanceJob(job, { rig: recording.rig, job: recording.job, time, event });
  }
  return { job: job!, findings };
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

function report(input: string, { job, game }: Job, findings: Finding[], totals: Totals): string {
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
      ? 'It holds nothing that can be replayed.'
      : `Replayed ${work}: ${totals.different > 0 ? count(totals.different, 'difference') : 'no differences'}.`;
  return [printable(`${input}: job ${job} (${game})`), ...lines, verdict].join('\n');
}
