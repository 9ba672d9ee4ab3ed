import { useEffect, useRef } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { SURE } from '../../rules/certainty.ts';
import type { Crossing, Lift, PilePlan, PileScene } from '../../schemas/scene.ts';
import { warningsOf } from '../words.ts';
import { stickIn } from './marks.tsx';

/** Room for a finger. */
const ROW_PX = 44;
const ARCS_PX = 88;

interface Props {
  pile: PileScene;
  plan: PilePlan;
  chosen?: number;
  onChoose?: (stick: number) => void;
}

function Arc({ crossing: { top, bottom, confidence }, plan, chosen }: Omit<Props, 'pile'> & { crossing: Crossing }) {
  const [from, to] = [top, bottom].map((id) => (plan.order.indexOf(id) + 0.5) * ROW_PX) as [number, number];
  const way = Math.sign(to - from);
  const [start, end] = [from + 4 * way, to - 4 * way];
  const bulge = ARCS_PX * (0.8 - Math.sqrt(Math.abs(to - from) / (ROW_PX * plan.order.length)));
  const kinds = [to < from && 'against', [top, bottom].includes(chosen!) && 'chosen'];
  return (
    <g class={kinds.filter(Boolean).join(' ')}>
      <path
        class={confidence < SURE ? 'doubtful' : ''}
        d={`M${ARCS_PX} ${start}C${bulge} ${start} ${bulge} ${end} ${ARCS_PX} ${end}`}
      />
      <path d={`M${ARCS_PX - 5} ${end - 3}l5 3-5 3`} />
    </g>
  );
}

const difficultyOf = ({ difficulty }: Lift) => (difficulty < 1 / 3 ? 'Easy' : difficulty < 2 / 3 ? 'Tricky' : 'Hard');

/** One row for each lift, in order. An arrow leads from a stick to each that it lies on. */
export function PileGraph({ pile, plan, chosen, onChoose }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const turn = plan.order.indexOf(chosen!);
  useEffect(() => box.current!.scrollTo(0, (turn + 0.5) * ROW_PX - box.current!.clientHeight / 2), [turn]);
  const Row = onChoose ? 'button' : 'div';
  return (
    <div class="pile-graph" ref={box} tabIndex={0} role="group" aria-label="Who lies on whom, in the order of lifting">
      <svg width={ARCS_PX} height={ROW_PX * plan.order.length} aria-hidden="true">
        {pile.crossings.map((crossing) => (
          <Arc crossing={crossing} plan={plan} chosen={chosen} />
        ))}
      </svg>
      <ol>
        {plan.lifts.map((lift) => {
          const warnings = capitalised(warningsOf(plan, lift).join('; '));
          return (
            <li style={{ height: `${ROW_PX}px` }}>
              <Row class="lift" aria-current={lift.stick === chosen && 'step'} onClick={() => onChoose?.(lift.stick)}>
                <b style={{ borderColor: stickIn(pile, lift.stick).colour }}>{lift.stick}</b>
                {warnings && <Icon name="warning" />}
                <span title={warnings}>{warnings}</span>
                <small>{difficultyOf(lift)}</small>
              </Row>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
