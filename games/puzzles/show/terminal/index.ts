import { Option } from 'commander';
import { count } from '../../../../contracts/jobs/narration.ts';
import { distance } from '../../../../contracts/messages/geometry.ts';
import type { Terminal, View } from '../../../../lib/terminal/facets.ts';
import { type Finding, fine, warning } from '../../../../lib/terminal/finding.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import type { PuzzleJob } from '../../schemas/journal.ts';
import { PhoneDeal, type PhoneWorld } from '../../simulate/fields.ts';
import { judgeTable, readFrame } from '../../subjects.ts';

/** Enough for a puzzle that nobody has begun. */
const MIN_CELL_PX = 12;
/** A 14x14 puzzle on a phone. */
const SMALLEST_CELL_MM = 4.7;

export default {
  flags: {
    heading: 'For puzzles:',
    id: 'the game ID to deal',
    options: () => [
      new Option(
        '--preset <preset>',
        'the size and level, such as 14x14dn: what a simulated rig deals, or what no picture shows',
      ).argParser(checkedBy(PhoneDeal.shape.preset)),
    ],
  },
  progress: ({ gesturesMade }) => count(gesturesMade, 'tap'),
  examine: async (view) => [await judgeResolution(view)],

  async judge({ rig }, { taps, missedTaps, collisions }: PhoneWorld, lab) {
    const { solved } = await lab.bus.call(judgeTable, { rig }, {});
    const counts = `${count(taps ?? 0, 'tap')}, ${missedTaps} missed, ${count(collisions.length, 'collision')}`;
    return {
      fields: { appAgrees: solved, taps, missedTaps, collisions: collisions.length },
      text: `The simulator's puzzle app ${solved ? 'agrees' : 'DISAGREES'}: ${counts}.`,
    };
  },
} satisfies Terminal<PuzzleJob>;

/** By the puzzle in view, or else by whatever gives the picture a scale. */
async function judgeResolution({ pixelsPerMm, stored }: View): Promise<Finding> {
  const scene = stored && (await puzzleIn(stored).catch(() => undefined));
  const cellPx = scene ? distance(scene.corners[0], scene.corners[1]) / scene.width : SMALLEST_CELL_MM * pixelsPerMm;
  if (Number.isNaN(cellPx)) {
    const fix = 'Lay a bed marker on the table, or show a puzzle to a running lab.';
    return warning('resolution', 'Nothing in view gives a scale.', fix);
  }
  const found = `${scene ? 'The puzzle in view has' : 'A 14x14 puzzle on a phone would have'} ${Math.round(cellPx)} px per cell.`;
  return cellPx >= MIN_CELL_PX
    ? fine('resolution', found)
    : warning('resolution', found, `Reading wants ${MIN_CELL_PX}; raise the camera's resolution, or bring it closer.`);
}

async function puzzleIn({ lab, rig, frame }: NonNullable<View['stored']>) {
  await lab.require('vision');
  return (await lab.bus.call(readFrame, { rig }, { frame })).scene;
}
