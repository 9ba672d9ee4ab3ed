import { print } from '../../../../lib/terminal/terminal.ts';
import { Brain, type BrainOptions } from '../../think/protocol/brain.ts';
import { Engine } from '../../think/engine.ts';
import { ManagerInput } from './manager-input.ts';

export async function runEngine(options: BrainOptions): Promise<void> {
  const input = new ManagerInput();
  const brain = new Brain(new Engine(), { ...options, upcoming: () => input.peek() });
  for await (const line of input.lines()) {
    for (const answer of brain.hear(line)) print(answer);
    if (brain.hasEnded) return;
  }
}
