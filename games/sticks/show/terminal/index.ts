import { Option } from 'commander';
import { count } from '../../../../contracts/jobs/narration.ts';
import type { Terminal } from '../../../../lib/terminal/facets.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { PileDeal, type SticksJob, tallyOf } from '../../schemas/clearing.ts';
import { DISTURBED_MM, type PileWorld } from '../../simulate/fields.ts';
import { narrateTally } from '../words.ts';

export default {
  flags: {
    heading: 'For sticks:',
    options: () => [
      new Option('--count <n>', 'on a simulated rig, how many sticks; 12 by default').argParser(
        checkedBy(PileDeal.shape.count, Number),
      ),
      new Option('--drop <how>', 'on a simulated rig, how they fall; scattered by default').choices(
        PileDeal.shape.drop.unwrap().options,
      ),
    ],
    request: (flags) => ({ sticks: (flags.count ?? flags.drop) === undefined ? undefined : PileDeal.parse(flags) }),
  },
  progress: ({ clearing }) => count(clearing!.lifted, 'lift'),
  conclude: ({ clearing }) => ({ text: narrateTally(clearing!), fields: tallyOf(clearing!) }),

  judge(_job, { sticks: truth, collisions }: PileWorld) {
    if (!truth) throw new Error('its table holds no pile any more.');
    const { sticks, held, inBin, lifts } = truth;
    const tableAgrees = sticks.length === 0 && !held;
    const disturbingLifts = lifts.filter(({ movedMm }) => movedMm > DISTURBED_MM).length;
    const harm = `${disturbingLifts} of ${count(lifts.length, 'lift')} moved another stick by over ${DISTURBED_MM} mm`;
    return {
      fields: { tableAgrees, inBin, lifts: lifts.length, disturbingLifts, collisions: collisions.length },
      text: `The simulator's table is ${tableAgrees ? 'bare' : 'NOT BARE'}: ${harm}, ${count(collisions.length, 'collision')}.`,
    };
  },
} satisfies Terminal<SticksJob>;
