import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../../contracts/jobs/narration.ts';
import { distance, type Point } from '../../../../contracts/messages/geometry.ts';
import { useAsked, useObjectUrl } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { post } from '../../../../lib/console/lab/api.ts';
import { Card, Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { Picture, Pointer, unitOf } from '../../../../lib/console/pictures/picture.tsx';
import { SURE } from '../../rules/certainty.ts';
import { distanceTo } from '../../rules/segments.ts';
import type { PlannedPile } from '../../schemas/answers.ts';
import type { Crossing, PileScene } from '../../schemas/scene.ts';
import { warningsOf } from '../words.ts';
import { PileGraph } from './graph.tsx';
import { bridgeOf, PileMarks } from './marks.tsx';

function nearest<T>(things: T[], apart: (thing: T) => number, within: number): T | undefined {
  return things.filter((thing) => apart(thing) < within).sort((a, b) => apart(a) - apart(b))[0];
}

function Summary({ scene, plan }: PlannedPile) {
  const doubts = scene.crossings.filter(({ confidence }) => confidence < SURE).length;
  const cautions = [
    scene.confidence < SURE && 'The picture is hard to read, so sticks may be missing.',
    doubts > 0 && `${count(doubts, 'crossing')} in doubt.`,
    ...plan.interwoven.map((group) => `Sticks ${group.join(', ')} are interwoven.`),
  ].filter(Boolean);
  return (
    <Notice id="photo-note" tone={cautions.length > 0 ? 'attention' : 'good'}>
      {count(scene.sticks.length, 'stick')} and {count(scene.crossings.length, 'crossing')}. {cautions.join(' ')}
    </Notice>
  );
}

function Crossings({ pile, stick, onFlip }: { pile: PileScene; stick: number; onFlip: (crossing: Crossing) => void }) {
  const crossings = pile.crossings.filter(({ top, bottom }) => top === stick || bottom === stick);
  if (crossings.length === 0) return <p class="quiet">It crosses no other stick.</p>;
  return (
    <div class="controls" role="group" aria-label="Flip a crossing">
      <span class="quiet">Flip:</span>
      {crossings.map((crossing) => {
        const { top, bottom, confidence } = crossing;
        return (
          <button
            key={top + bottom}
            class="small"
            title={`${Math.round(100 * confidence)} % sure`}
            onClick={() => onFlip(crossing)}
          >
            {top} on {bottom}
            {confidence < SURE && '?'}
          </button>
        );
      })}
    </div>
  );
}

function DotLink({ dot }: { dot: string }) {
  const [file] = useState(() => new Blob([dot], { type: 'text/vnd.graphviz' }));
  return (
    <a href={useObjectUrl(file)} download="pile.dot">
      Download DOT
    </a>
  );
}

interface Props {
  src: string;
  first: PlannedPile;
  back: ComponentChildren;
  children?: ComponentChildren;
}

/** A pile in a still picture, to step through and to correct. Nothing moves. */
export function PileExplorer({ src, first, back, children }: Props) {
  const [planned, setPlanned] = useState(first);
  const { scene, plan } = planned;
  const [chosen, choose] = useState(plan.order[0]!);
  const [replanning, ask] = useAsked<PlannedPile>();
  /** Each flip builds on the one before, although that may not have been answered yet. */
  const latest = useRef(Promise.resolve(first));
  const lastFlipped = useRef<number[]>([]);
  useEffect(() => {
    if (!replanning.value) return;
    setPlanned(replanning.value);
    // Sticks before the chosen one are shown as gone, and so are their crossings.
    const { order } = replanning.value.plan;
    choose((before) => order.find((stick) => stick === before || lastFlipped.current.includes(stick))!);
  }, [replanning.value]);
  const turn = plan.order.indexOf(chosen);
  const warnings = warningsOf(plan, plan.lifts[turn]!);

  function flip({ top, bottom }: Crossing): void {
    lastFlipped.current = [top, bottom];
    replan((before) => post('/api/sticks/plan', { scene: before.scene, flip: [[top, bottom]] }));
  }
  function replan(change: (before: PlannedPile) => PlannedPile | Promise<PlannedPile>): void {
    const before = latest.current;
    const after = before.then(change);
    latest.current = after.catch(() => before);
    ask(after);
  }
  function tap(pixel: Point): void {
    const unit = unitOf(scene.picture);
    const shown = scene.crossings.filter(({ top, bottom }) =>
      [top, bottom].every((id) => plan.order.indexOf(id) >= turn),
    );
    const crossing = nearest(shown, (each) => distance(bridgeOf(scene, each).at, pixel), 1.2 * unit);
    const stick = nearest(scene.sticks, (each) => distanceTo(each, pixel), 4 * unit);
    if (crossing) flip(crossing);
    else if (stick) choose(stick.id);
  }
  const step = (by: number, label: string) => (
    <button aria-label={label} disabled={!plan.order[turn + by]} onClick={() => choose(plan.order[turn + by]!)}>
      <Icon name={by < 0 ? 'left' : 'right'} />
    </button>
  );

  return (
    <div class="split">
      <Picture src={src} alt="The pile, with its sticks numbered">
        <Pointer picture={scene.picture} onTap={tap}>
          <PileMarks pile={scene} plan={plan} chosen={chosen} />
        </Pointer>
      </Picture>
      <div class="stack">
        <Card title="Order of lifting" actions={back}>
          <Summary {...planned} />
          <div class="stepper">
            {step(-1, 'Previous lift')}
            <p id="lift" role="status">
              <strong>Lift stick {chosen}</strong>
              <span class="quiet">
                {turn + 1} of {plan.order.length}
                {warnings.length > 0 && `; it ${warnings.join(', and ')}`}
              </span>
            </p>
            {step(1, 'Next lift')}
          </div>
          <PileGraph pile={scene} plan={plan} chosen={chosen} onChoose={choose} />
          <Crossings pile={scene} stick={chosen} onFlip={flip} />
          <Trouble problem={replanning.problem} />
          <p class="quiet">
            An arrow points to the stick below, and is dashed if in doubt. In the picture a dash runs along the upper
            stick; click it to flip the crossing.
          </p>
          <div class="heading">
            <DotLink key={planned.dot} dot={planned.dot} />
            {planned !== first && (
              <button class="small" onClick={() => replan(() => first)}>
                Undo all flips
              </button>
            )}
          </div>
        </Card>
        {children}
      </div>
    </div>
  );
}
