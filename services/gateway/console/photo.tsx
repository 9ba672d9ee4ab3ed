import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import { narrateHint } from '../../../contracts/gomoku/commentary.ts';
import { count } from '../../../contracts/narration.ts';
import type { BoardAnswer, PhotoAnswer } from '../../../contracts/operator.ts';
import { post } from './api.ts';
import { Card, Notice, PhotoPicker, type Tone } from './parts.tsx';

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
  const [result, setResult] = useState<{ note: string; tone?: Tone; overlay?: string }>({ note: '' });

  const [photo, setPhoto] = useState<File>();
  const path = `/api/solve?${new URLSearchParams(query).toString()}`;
  useEffect(() => void upload(), [photo, path]);

  async function upload(): Promise<void> {
    if (!photo) return;
    setResult({ note: 'Reading…', tone: 'busy' });
    try {
      const answer = await post<PhotoAnswer | BoardAnswer>(path, photo);
      setResult({ note: describe(answer), tone: 'good', overlay: answer.overlay });
    } catch (error) {
      setResult({ note: messageOf(error), tone: 'bad' });
    }
  }

  return (
    <Card title="Solve a photo" class="photo">
      {children}
      <PhotoPicker label={`Upload a photo of ${of}`} onPick={setPhoto} />
      {result.note && (
        <Notice id="photo-note" tone={result.tone}>
          {result.note}
        </Notice>
      )}
      {result.overlay && <img id="answer" src={result.overlay} alt="The photo with the answer drawn over it" />}
    </Card>
  );
}
