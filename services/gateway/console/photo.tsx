import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import { narrateHint } from '../../../contracts/gomoku/commentary.ts';
import { count } from '../../../contracts/narration.ts';
import type { BoardAnswer, PhotoAnswer } from '../../../contracts/operator.ts';
import { post } from './api.ts';

function describe(answer: PhotoAnswer | BoardAnswer): string {
  if ('analysis' in answer) {
    const { scene, toMove, analysis } = answer;
    return `${scene.size}x${scene.size} Gomoku, ${toMove} to move. ${narrateHint(analysis)}`;
  }
  const { scene, decision } = answer;
  return `${scene.width}x${scene.height} ${scene.game}, solved in ${count(decision.gestures.length, 'tap')}.`;
}

interface Props {
  /** What the photo should show, in words. */
  of: string;
  query?: Record<string, string>;
  children?: ComponentChildren;
}

export function PhotoUpload({ of, query, children }: Props) {
  const [result, setResult] = useState<{ note: string; state?: 'reading' | 'failed'; overlay?: string }>({ note: '' });

  const [photo, setPhoto] = useState<File>();
  const path = `/api/solve?${new URLSearchParams(query).toString()}`;
  useEffect(() => void upload(), [photo, path]);

  async function upload(): Promise<void> {
    if (!photo) return;
    setResult({ note: 'Reading…', state: 'reading' });
    try {
      const answer = await post<PhotoAnswer | BoardAnswer>(path, photo);
      setResult({ note: describe(answer), overlay: answer.overlay });
    } catch (error) {
      setResult({ note: messageOf(error), state: 'failed' });
    }
  }

  return (
    <section class="photo" aria-labelledby="photo-title">
      <h2 id="photo-title">Solve a photo</h2>
      <fieldset disabled={result.state === 'reading'}>
        {children}
        <label class="controls">
          Upload a photo of {of}. Nothing moves.
          <input type="file" accept="image/*" onChange={({ currentTarget }) => setPhoto(currentTarget.files?.[0])} />
        </label>
      </fieldset>
      <p id="photo-note" role="status" data-state={result.state}>
        {result.note}
      </p>
      {result.overlay && <img id="answer" src={result.overlay} alt="The photo with the answer drawn over it" />}
    </section>
  );
}
