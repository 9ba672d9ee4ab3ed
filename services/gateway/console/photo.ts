import { count } from '../../../contracts/narration.ts';
import type { PhotoAnswer } from '../../../contracts/operator.ts';
import { post } from './api.ts';
import { element } from './page.ts';

export function offerPhotoUpload(): void {
  const input = element<HTMLInputElement>('photo');
  const answer = element<HTMLImageElement>('answer');
  const note = element('photo-note');

  input.onchange = async () => {
    const photo = input.files?.[0];
    if (!photo) return;
    answer.hidden = input.disabled = true;
    note.textContent = 'Reading…';
    note.dataset.state = '';
    try {
      const { scene, decision, overlay } = await post<PhotoAnswer>('/api/solve', photo);
      answer.src = overlay;
      answer.hidden = false;
      note.textContent = `${scene.width}x${scene.height} ${scene.game}, solved in ${count(decision.gestures.length, 'tap')}.`;
    } catch (error) {
      note.textContent = (error as Error).message;
      note.dataset.state = 'failed';
    }
    input.disabled = false;
  };
}
