import { useState } from 'preact/hooks';
import { VIRTUAL_BOARD } from '../../../../contracts/games/duel-state.ts';
import type { JobHistory } from '../../../../contracts/jobs/history.ts';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { kindOf, narrateStep } from '../../../../lib/console/lab/kinds.ts';
import { Empty } from '../../../../lib/console/parts.tsx';
import { stagesAddress } from '../../../../lib/console/pictures/photo.tsx';
import { Pointer, Ring } from '../../../../lib/console/pictures/picture.tsx';

interface Props {
  history: JobHistory;
  /** Whether its pictures have just been deleted; the browser may still hold some. */
  isBare: boolean;
  at: number;
  goTo: (step: number) => void;
}

export function Player({ history, isBare, at, goTo }: Props) {
  const { game, steps } = history;
  const { frame, event } = steps[at]!;
  const taken = steps.findLastIndex((step, index) => index <= at && 'frame' in step.event && step.event.frame);
  const kind = kindOf(game);
  const sight = frame && kind.stepSightOf?.(steps[taken]!.event, event);
  // The stages are shown with what the job knew when it took the picture.
  const known =
    frame &&
    kind.stageHint?.knownAt(
      steps.map((step) => step.event),
      taken,
      game,
    );
  const [isGone, setGone] = useStateWithin<boolean>(frame?.id);
  const [isMarked, setMarked] = useState(true);
  const hasPicture = frame && !isGone && !isBare;
  return (
    <section class="player" aria-label="Key frame">
      <div class="picture">
        {history.rig === VIRTUAL_BOARD && kind.VirtualBoard ? (
          <kind.VirtualBoard journal={steps.slice(0, at + 1).map((step) => step.event)} />
        ) : hasPicture ? (
          <>
            <img
              id="key-frame"
              src={`/api/frames/${frame.id}`}
              alt="The table at this step"
              onError={() => setGone(true)}
            />
            {isMarked && sight && (
              <div class="marks">
                <Pointer picture={sight.picture}>
                  {sight.marks}
                  {event.type === 'asked' && event.at && <Ring at={event.at} radiusPx={sight.picture.widthPx / 60} />}
                </Pointer>
              </div>
            )}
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
          {narrateStep(steps[at]!)}
        </p>
        <div class="controls" data-hidden={!hasPicture}>
          <label>
            <input type="checkbox" checked={isMarked} onChange={() => setMarked(!isMarked)} /> Marks
          </label>
          <a class="button small" href={frame && stagesAddress(frame.id, game, known)}>
            What vision saw
          </a>
        </div>
      </div>
    </section>
  );
}
