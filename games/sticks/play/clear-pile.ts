import { Failure } from '../../../contracts/messages/failure.ts';
import type { Quad } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Clearing, ClearingEvent } from '../schemas/clearing.ts';
import type { PilePlan, PileScene } from '../schemas/scene.ts';
import { changesBetween } from './tracking.ts';

const MOST_GONE_AT_ONCE = 3;
const LEAST_SHARE_UNMOVED = 0.25;

export interface Sight {
  frame: Frame;
  area?: Quad;
  /** Absent if the table is bare. */
  pile?: PileScene;
  /** Whether a hand kept the robot from the lift before this look. */
  wasHindered?: boolean;
}

/** The robot or a person, with the camera that watches them. */
export interface Lifter<Seen extends Sight> {
  by: 'person' | 'robot';
  look(): Promise<Seen>;
  /** `lift` takes the stick, and looks again. */
  decide(pile: PileScene, sight: Seen): Promise<{ plan: PilePlan; stick: number; lift(): Promise<Seen> }>;
}

export interface Logbook {
  /** What its entries add up to. */
  clearing(): Clearing;
  record(event: ClearingEvent): Promise<void>;
}

/** A lift that was broken off may have moved a few. */
const isAnotherPile = ({ sticks }: PileScene, unmoved: number) =>
  sticks.length > MOST_GONE_AT_ONCE && unmoved < LEAST_SHARE_UNMOVED * sticks.length;

/** Each turn starts from the table as it is and the journal's last look, so a resumed job needs no other entry. */
export async function clearPile<Seen extends Sight>(lifter: Lifter<Seen>, logbook: Logbook): Promise<'cleared'> {
  const { by } = lifter;
  for (let sight = await lifter.look(), isFirst = true; ; isFirst = false) {
    const { pile: before, next, lastId } = logbook.clearing();
    const taken = sight.wasHindered ? undefined : next;
    if (!sight.pile && lastId === 0)
      throw new Failure('unknown-game', 'No sticks lie on the table; drop some, and resume.');
    if (!sight.pile && before && before.sticks.length > MOST_GONE_AT_ONCE) {
      await logbook.record({ type: 'pile-seen', frame: sight.frame, area: sight.area });
      throw new Failure('unsure', 'The whole pile is gone from view; uncover it, or resume if the table is bare.');
    }
    const { pile, gone, moved } = changesBetween(before?.sticks ?? [], sight.pile, { taken, lastId });
    if (isFirst && before && pile && isAnotherPile(pile, before.sticks.length - gone.length - moved.length)) {
      throw new Failure('table-changed', 'These are not the sticks that the job left; start a new job to clear them.');
    }
    if (taken !== undefined) {
      // A person may take any stick. The robot takes one, and another that has vanished is only hidden.
      const lifted = gone.filter((stick) => by === 'person' || stick === taken);
      for (const stick of lifted) await logbook.record({ type: 'lifted', stick, by });
      if (lifted.length === 0 && by === 'robot') await logbook.record({ type: 'missed', stick: taken });
      if (moved.length > 0) await logbook.record({ type: 'disturbed', sticks: moved });
    }

    const turn = pile && (await lifter.decide(pile, sight));
    await logbook.record({ type: 'pile-seen', frame: sight.frame, area: sight.area, pile, plan: turn?.plan });
    if (!turn) return 'cleared';
    await logbook.record({ type: 'reaching', stick: turn.stick, by });
    sight = await turn.lift();
  }
}
