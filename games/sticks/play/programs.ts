// Programs from outside that choose the stick, or read the pile. Where the jaws close is still worked out by the lab.
import type { z } from 'zod';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Jaws } from '../../../contracts/rig/tool.ts';
import { liftQuestion, pileQuestion } from '../questions.ts';
import { pairSticks } from '../rules/pairing.ts';
import { type PilePlan, type PileScene, SURE } from '../schemas/scene.ts';
import { planSticks } from '../subjects.ts';
import { waysIn } from '../think/graph.ts';
import type { Lifter, Sight } from './clear-pile.ts';
import type { SticksTable } from './mat-reader.ts';

/** The lab's plan, which begins with the choice of the job's solver if it has one. */
export async function planFor(table: SticksTable, pile: PileScene, jaws?: Jaws): Promise<PilePlan> {
  const { sticks, crossings } = pile;
  const legal = waysIn(
    sticks.map(({ id }) => id),
    crossings,
  );
  function check({ stick }: { stick: number }): void {
    if (!legal.includes(stick)) throw new Failure('illegal-move', `Stick ${stick} is not free to be lifted.`);
  }
  const chosen = await table.consult(liftQuestion, { sticks, crossings, legal }, { check });
  return (await table.call(planSticks, { pile, jaws, first: chosen?.answer.stick })).plan;
}

/** Nothing is decided unless the job's reader, if it has one, sees what the lab is sure of. */
export const confirming = <Seen extends Sight>(table: SticksTable, lifter: Lifter<Seen>): Lifter<Seen> => ({
  ...lifter,
  async decide(pile, sight) {
    const { frame, area } = sight;
    await table.consult(pileQuestion, { frame, area }, { check: (answer) => requireReading(pile, answer) });
    return lifter.decide(pile, sight);
  },
});

export function requireReading(pile: PileScene, read: z.output<typeof pileQuestion.answer>): void {
  const itsIds = pairSticks(read.sticks, pile.sticks);
  if (pile.confidence >= SURE && (itsIds.size < pile.sticks.length || read.sticks.length > pile.sticks.length)) {
    const counts = `${itsIds.size} of its ${read.sticks.length} sticks are among the ${pile.sticks.length}`;
    throw new Failure('wrong-reading', `${counts} that lie there.`);
  }
  for (const crossing of pile.crossings.filter(({ confidence }) => confidence >= SURE)) {
    const [top, bottom] = [itsIds.get(crossing.top), itsIds.get(crossing.bottom)];
    const says = (one?: number, other?: number) => read.crossings.some((it) => it.top === one && it.bottom === other);
    if (!top || !bottom || (says(top, bottom) && !says(bottom, top))) continue;
    throw new Failure('wrong-reading', `Its stick ${top} lies on its stick ${bottom}.`);
  }
}
