import { createInterface } from 'node:readline';

/** A script has nobody to ask. */
export const canAsk = ({ json }: { json?: boolean }): boolean => !json && process.stdin.isTTY && process.stderr.isTTY;

/** Anything but a yes is a no, and so are Ctrl-C and Ctrl-D. */
export function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.on('close', () => resolve(false));
    terminal.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}
