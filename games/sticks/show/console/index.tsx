import { count } from '../../../../contracts/jobs/narration.ts';
import type { ConsoleFacet } from '../../../../lib/console/facet.ts';
import { Trace } from '../../../../lib/console/pictures/picture.tsx';
import type { PileAnswer } from '../../schemas/answers.ts';
import type { ClearingEvent, SticksJob } from '../../schemas/clearing.ts';
import { PileMarks } from './marks.tsx';
import { Deal, SticksPage } from './page.tsx';

const STICKS = {
  '#3f8cff': 'M8 20l46 26',
  '#35c77d': 'M16 53L27 7',
  '#ffd23f': 'M7 43l46-15',
  '#ff5a4f': 'M47 8L30 53',
};

const art = (
  <>
    <rect width="60" height="60" fill="#2b303a" />
    {Object.entries(STICKS).map(([stroke, path]) => (
      <path d={path} stroke={stroke} stroke-width="3" stroke-linecap="round" />
    ))}
  </>
);

export default {
  Page: SticksPage,
  Form: Deal,
  called: 'pick-up sticks',
  things: 'the sticks',
  touches: 'a stick',
  card: { title: 'Pick-up sticks', invitation: () => 'Clear a pile', art },
  demo: () => ({ game: 'sticks', sticks: { count: 6 } }),
  hasShownEnough: ({ clearing }) => clearing!.lifted > 0,
  requests: 'errands',
  activityOf({ clearing }) {
    const { next, lifted, plan } = clearing!;
    if (lifted === 0 && !plan) return undefined;
    return `${next ? `Lifting stick ${next}` : 'Looking again'}; ${lifted} lifted so far.`;
  },
  resultOf({ clearing }) {
    const { lifted, disturbances } = clearing!;
    return `Cleared ${count(lifted, 'stick')}. ${disturbances ? count(disturbances, 'lift') : 'No lift'} moved another.`;
  },
  progressOf({ clearing }) {
    const { lifted, plan } = clearing!;
    return { done: lifted, total: lifted + (plan?.order.length ?? 0) };
  },
  sightOf({ clearing }) {
    const { pile, plan, next = plan?.order[0] } = clearing!;
    if (!pile || !plan) return undefined;
    const marks = <PileMarks pile={pile} plan={plan} chosen={next} />;
    return { picture: pile.picture, marks, caption: count(pile.sticks.length, 'stick') };
  },
  stepSightOf(taken, shown) {
    if (taken.type !== 'pile-seen' || !taken.pile) return undefined;
    const named = shown.type === 'disturbed' ? shown.sticks : [(shown as { stick?: number }).stick];
    const marks = taken.pile.sticks.map(({ id, a, b }) => (
      <Trace class={named.includes(id) ? 'path named' : 'found'} points={[a, b]} />
    ));
    return { picture: taken.pile.picture, marks };
  },
  stageHint: {
    field: 'corners',
    knownAt: (journal, taken) =>
      journal
        .slice(0, taken + 1)
        .findLast((entry) => entry.type === 'pile-seen')
        ?.area?.join(),
  },
  describeAnswer: ({ plan }: Partial<PileAnswer>) =>
    plan && `These are pick-up sticks; lift them in the order ${plan.order.join(', ')}.`,
} satisfies ConsoleFacet<SticksJob, ClearingEvent>;
