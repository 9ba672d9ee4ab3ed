import { useState } from 'preact/hooks';
import type { JobHistory } from '../../../../contracts/jobs/history.ts';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { Empty } from '../../../../lib/console/parts.tsx';
import { narrateStep } from '../../../../lib/console/wording.ts';
import { stagesAddress } from '../stages/address.ts';
import { Marks } from './marks.tsx';

interface Props {
  history: JobHistory;
  /** Whether its pictures have just been deleted; the browser may still hold some. */
  isBare: boolean;
  at: number;
  goTo: (step: number) => void;
}

/** The stages are shown with what the job knew when it took the picture. */
function stagesOf({ game, steps }: JobHistory, taken: number): string {
  const earlier = steps.slice(0, taken).map(({ event }) => event);
  const scene = earlier.findLast((event) => 'scene' in event)?.scene;
  const size = steps.map(({ event }) => event).find((event) => 'board' in event)?.board.size;
  const area = [...earlier, steps[taken]!.event].findLast((event) => event.type === 'pile-seen')?.area?.join();
  return stagesAddress(steps[taken]!.frame!.id, game, game === 'fifteen' ? undefined : (scene?.id ?? size ?? area));
}

export function Player({ history, isBare, at, goTo }: Props) {
  const { steps } = history;
  const { frame, event } = steps[at]!;
  const taken = steps.findLastIndex((step, index) => index <= at && 'frame' in step.event && step.event.frame);
  const [isGone, setGone] = useStateWithin<boolean>(frame?.id);
  const [isMarked, setMarked] = useState(true);
  const hasPicture = frame && !isGone && !isBare;
  return (
    <section class="player" aria-label="Key frame">
      <div class="picture">
        {hasPicture ? (
          <>
            <img
              id="key-frame"
              src={`/api/frames/${frame.id}`}
              alt="The table at this step"
              onError={() => setGone(true)}
            />
            {isMarked && <Marks sight={steps[taken]!.event} event={event} />}
          </>
        ) : (
          <Empty icon="camera">{frame ? 'This picture is no longer kept.' : 'No picture had been taken yet.'}</Empty>
        )}
      </div>
      <div class="transport">
        <button class="bare" aria-label="Previous step" aria-disabled={at === 0} onClick={() => goTo(at - 1)}>
          <Icon name="left" />
        </button>
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={steps.length}
          value={at + 1}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber - 1)}
        />
        <button
          class="bare"
          aria-label="Next step"
          aria-disabled={at === steps.length - 1}
          onClick={() => goTo(at + 1)}
        >
          <Icon name="right" />
        </button>
      </div>
      <div class="caption">
        <p id="step" role="status">
          <span class="quiet">
            Step {at + 1} of {steps.length}
          </span>{' '}
          {narrateStep(event, history)}
        </p>
        <div class="controls" data-hidden={!hasPicture}>
          <label>
            <input type="checkbox" checked={isMarked} onChange={() => setMarked(!isMarked)} /> Marks
          </label>
          <a class="button small" href={frame && stagesOf(history, taken)}>
            What vision saw
          </a>
        </div>
      </div>
    </section>
  );
}
