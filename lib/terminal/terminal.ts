// Results go to standard output. Progress and errors go to standard error, so that they never spoil a pipe.
import { problemOf } from '../../contracts/messages/failure.ts';
import { printable, printableJson, printableLines } from '../system/printable.ts';
import { explainError, withAdvice } from './remedies.ts';

export { printable };

let hasProgressLine = false;

// A reader such as `head` may leave early, which is no fault. Services watch for it themselves.
process.stdout.on('error', () => process.stdout.listenerCount('error') > 1 || process.exit());

export function print(text: string): void {
  showProgress('');
  process.stdout.write(`${printableLines(text)}\n`);
}

export const printJson = (value: object): void => print(printableJson(withAdvice(value)));

/** A command's result: `fields` for `--json`, and otherwise `text`. */
export const answer = ({ json }: { json?: boolean }, fields: object, text: string): void =>
  json ? printJson(fields) : print(text);

export function tell(text: string): void {
  showProgress('');
  process.stderr.write(`${printableLines(text)}\n`);
}

export const tellFailure = (error: unknown): void => tell(explainError(error));

/** One bad input does not stop the rest. */
export async function forEachInput(
  inputs: string[],
  { json }: { json?: boolean },
  work: (input: string) => Promise<void>,
): Promise<void> {
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`${progressBar(index, inputs.length)} ${input}`);
    await work(input).catch((error: unknown) => {
      process.exitCode = 1;
      if (json) printJson({ input, error: problemOf(error) });
      else tell(printable(`${input}: ${explainError(error)}`));
    });
  }
}

/** One line that rewrites itself, on a terminal only. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || (!text && !hasProgressLine)) return;
  process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
  hasProgressLine = text !== '';
}

export function progressBar(done: number, total: number): string {
  const filled = Math.round((24 * done) / Math.max(total, 1));
  return `[${'#'.repeat(filled).padEnd(24, '-')}] ${done}/${total}`;
}

export function clockTime(iso: string | undefined): string {
  const time = iso ? new Date(iso) : new Date();
  return `${time.toTimeString().slice(0, 8)}.${String(time.getMilliseconds()).padStart(3, '0')}`;
}

export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export const interrupted = (): Promise<void> =>
  new Promise((resolve) => ENDING_SIGNALS.forEach((signal) => process.once(signal, () => resolve())));

export async function flushed(): Promise<void> {
  showProgress('');
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}
