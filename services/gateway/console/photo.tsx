import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import { count } from '../../../contracts/narration.ts';
import type { PhotoAnswer } from '../../../contracts/operator.ts';
import { post } from './api.ts';

function describe({ scene, decision }: PhotoAnswer): string {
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

  async function upload(photo: File | undefined): Promise<void> {
    if (!photo) return;
    setResult({ note: 'Reading…', state: 'reading' });
    try {
      const answer = await post<PhotoAnswer>(`/api/solve?${new URLSearchParams(query).toString()}`, photo);
      setResult({ note: describe(answer), overlay: answer.overlay });
    } catch (error) {
      setResult({ note: messageOf(error), state: 'failed' });
    }
  }

  return (
    <section class="photo" aria-labelledby="photo-title">
      <h2 id="photo-title">Solve a photo</h2>
      {children}
      <label class="controls">
        Upload a photo of {of}. Nothing moves.
        <input
          type="file"
          accept="image/*"
          disabled={result.state === 'reading'}
          onChange={({ currentTarget }) => void upload(currentTarget.files?.[0])}
        />
      </label>
      <p id="photo-note" role="status" data-state={result.state}>
        {result.note}
      </p>
      {result.overlay && <img id="answer" src={result.overlay} alt="The photo with the answer drawn over it" />}
    </section>
  );
}
