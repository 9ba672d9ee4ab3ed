// The parts of a page that every game's uploaded photo has.
import { useEffect } from 'preact/hooks';
import type { Inspection } from '../../../contracts/pictures/stages.ts';
import { type Asked, useAsked } from '../hooks.ts';
import { Icon } from '../icons.tsx';
import { post, queryOf } from '../lab/api.ts';
import { explain } from '../lab/remedies.ts';
import { Notice } from '../parts.tsx';

/** `known` is what the game's reader takes as its hint. */
export const stagesAddress = (frame: string, game?: string, known?: string | number): string =>
  `#${['stages', frame, game, game && known]
    .filter(Boolean)
    .map((part) => encodeURIComponent(part!))
    .join('/')}`;

/** Leads from a photo that was refused to the stages of its reading. */
function SeeWhy({ photo, game }: { photo: File; game: string }) {
  const [{ value, problem, isBusy }, ask] = useAsked<Inspection>();
  useEffect(() => value && location.assign(stagesAddress(value.frame.id, game)), [value]);
  return (
    <button disabled={isBusy} onClick={() => ask(post(`/api/stages?${queryOf({ game })}`, photo))}>
      {problem ? explain(problem) : 'Show what vision sees'}
    </button>
  );
}

interface NoteProps<T> {
  answer: Asked<T>;
  describe: (value: T) => string;
  /** With `game`, what to look into if it was not read. */
  photo?: File;
  game: string;
}

export function PhotoNote<T>({ answer: { value, problem, isBusy }, describe, photo, game }: NoteProps<T>) {
  const tone = isBusy ? 'busy' : value ? 'good' : !problem ? 'busy' : problem.doubt ? 'attention' : 'bad';
  const isUnread = !isBusy && ['no-grid', 'unknown-game', 'unsure', 'occluded'].includes(problem?.code ?? '');
  return (
    <>
      <Notice id="photo-note" tone={tone}>
        {tone === 'busy' ? 'Reading…' : value ? describe(value) : problem && explain(problem)}
      </Notice>
      {isUnread && photo && <SeeWhy photo={photo} game={game} />}
    </>
  );
}

export const BackToRig = ({ onClick }: { onClick: () => void }) => (
  <button class="small" onClick={onClick}>
    <Icon name="left" />
    Back to the rig
  </button>
);
