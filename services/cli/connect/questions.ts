import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Offer } from '../../../contracts/lab/connecting.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { printable, tell } from '../../../lib/terminal/terminal.ts';

/** Ctrl-C and Ctrl-D end the command. */
export function ask(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_text, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  if (isSecret) process.stderr.write(question);
  return new Promise((resolve, reject) => {
    terminal.on('close', () => reject(new Failure('cancelled', '\nNothing was connected.')));
    terminal.question(question, (answer) => {
      if (isSecret) tell('');
      resolve(answer.trim());
      terminal.close();
    });
  });
}

/** A number picks an offer, and Enter the `usual` one. If `orType` names something else, any other text stands for itself. */
export async function choose(title: string, offers: Offer[], { usual, orType }: { usual?: string; orType?: string }) {
  tell(`\n${title}`);
  offers.forEach(({ label }, index) => tell(`  ${index + 1}  ${printable(label)}`));
  const usualNumber = offers.findIndex(({ value }) => value === usual) + 1;
  for (;;) {
    const typed = await ask(
      `Type a number${orType ? `, or ${orType}` : ''}${usualNumber ? ` [${usualNumber}]` : ''}: `,
    );
    const answer = /^\d*$/.test(typed) ? offers[Number(typed || usualNumber) - 1]?.value : orType && typed;
    if (answer) return answer;
  }
}
