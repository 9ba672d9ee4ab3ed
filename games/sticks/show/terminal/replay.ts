import { count } from '../../../../contracts/jobs/narration.ts';
import {
  type Check,
  checkRefusal,
  listed,
  type Replayer,
  SAME,
  varies,
  type Verdict,
  verdictOn,
} from '../../../../lib/terminal/replay-checks.ts';
import { gapBetween } from '../../rules/segments.ts';
import type { ClearingEvent } from '../../schemas/clearing.ts';
import { type PilePlan, type PileScene, SURE } from '../../schemas/scene.ts';
import { surveyPile } from '../../see/survey.ts';
import { planPile } from '../../think/plan.ts';

/** In widths of a stick. */
const END_TOLERANCE = 2;

export default ((event, _before, earlier) => {
  if (event.type !== 'pile-seen') {
    // Until a pile has been seen, the journal does not say which part of the picture is read.
    const last = earlier.findLast((other) => other.type === 'pile-seen');
    const read = async (picture: Buffer) => count((await surveyPile(picture, last?.area))?.sticks.length ?? 0, 'stick');
    return last ? checkRefusal(event, read) : [];
  }
  const { pile, plan, area } = event;
  const checks: Check[] = [
    { of: 'vision', run: async (picture) => comparePiles(pile, await surveyPile(picture, area)) },
  ];
  return pile && plan ? [...checks, { of: 'solver', run: () => comparePlans(plan, planPile(pile)) }] : checks;
}) satisfies Replayer<ClearingEvent>;

/** A job carries ids over from look to look, so sticks are matched by their ends. */
function comparePiles(then: PileScene | undefined, now: PileScene | undefined): Verdict {
  const unmatched = new Set(now?.sticks);
  const idsNow = new Map<number, number>();
  for (const stick of then?.sticks ?? []) {
    const [nearest] = [...unmatched].sort((a, b) => gapBetween(stick, a) - gapBetween(stick, b));
    if (!nearest || gapBetween(stick, nearest) > END_TOLERANCE * stick.widthPx) continue;
    unmatched.delete(nearest);
    idsNow.set(stick.id, nearest.id);
  }
  const lost = (then?.sticks ?? []).filter(({ id }) => !idsNow.has(id)).map(({ id }) => `stick ${id}`);
  const turned = (then?.crossings ?? []).flatMap((was) => {
    const [top, bottom] = [idsNow.get(was.top), idsNow.get(was.bottom)];
    if (!top || !bottom || now!.crossings.some((is) => is.top === top && is.bottom === bottom)) return [];
    return { isSure: was.confidence >= SURE, text: `${was.top} on ${was.bottom}` };
  });
  const crossings = `No longer seen: ${listed(turned.map(({ text }) => text))}.`;
  const verdict = verdictOn(
    lost.length > 0 && `No longer found there: ${listed(lost)}.`,
    unmatched.size > 0 && `It finds ${count(unmatched.size, 'stick')} that it did not.`,
    turned.some(({ isSure }) => isSure) && crossings,
  );
  return verdict === SAME && turned.length > 0 ? varies(`${crossings} That was in doubt.`) : verdict;
}

/** The job planned for the pile as it lies on the table, without the picture's perspective, so orders may differ. */
function comparePlans(then: PilePlan, now: PilePlan): Verdict {
  const [was, is] = [then, now].map(({ lifts }) => lifts.filter(({ under }) => under.length > 0).length) as [
    number,
    number,
  ];
  if (is > was) return verdictOn(`It lifts ${count(is, 'stick')} from under others, where it lifted ${was}.`);
  if (then.order.join() === now.order.join()) return SAME;
  return varies(`The order was ${then.order.join(' ')}, and is now ${now.order.join(' ')}.`);
}
