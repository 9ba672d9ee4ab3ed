import { createInterface } from 'node:readline';
import { Brain, type BrainOptions } from '../solver/gomoku/brain.ts';
import { Engine } from '../solver/gomoku/engine.ts';
import { print } from './terminal.ts';

/** The protocol is ASCII, so this is all that a byte-order mark or UTF-16 adds to it. */
const ENCODING_DEBRIS = /[\0\ufeff\ufffd]/g;

export async function runEngine(options: BrainOptions): Promise<void> {
  const brain = new Brain(new Engine(), options);
  for await (const line of createInterface({ input: process.stdin })) {
    for (const answer of brain.hear(line.replace(ENCODING_DEBRIS, ''))) print(answer);
    if (brain.hasEnded) return;
  }
}
