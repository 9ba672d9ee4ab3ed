import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../../contracts/jobs/narration.ts';
import { post } from '../../../../lib/console/api.ts';
import { useAsked, useObjectUrl, useStateWithin } from '../../../../lib/console/hooks.ts';
import { Card, PhotoPicker } from '../../../../lib/console/parts.tsx';
import { BackToRig, isUnread, PhotoNote, SeeWhy } from '../../../../lib/console/photo.tsx';
import { Picture } from '../../../../lib/console/picture.tsx';
import type { BoardAnswer } from '../../../gomoku/schemas/answers.ts';
import type { PileAnswer } from '../../../sticks/schemas/answers.ts';
import type { PhotoAnswer } from '../../schemas/answers.ts';
import { puzzleNames } from '../../schemas/names.ts';
import type { Correction, Doubt } from '../../schemas/scene.ts';
import { CATALOGUE, nameOfGrid } from './catalogue.ts';
import { CorrectionForm, QuestionedPicture, useCorrections } from './corrections.tsx';

type Answer = PhotoAnswer | BoardAnswer | PileAnswer;

function describe(answer: Answer): string {
  if ('analysis' in answer) return `This is Gomoku, and ${answer.toMove} does best to play ${answer.analysis.move}.`;
  if ('plan' in answer) return `These are pick-up sticks; lift them in the order ${answer.plan.order.join(', ')}.`;
  const { length } = answer.decision.gestures;
  return `${nameOfGrid(answer.scene)}: ${length > 0 ? `solved in ${count(length, 'gesture')}` : 'solved already'}.`;
}

interface Props {
  photo: File;
  onPick: (photo: File | undefined) => void;
}

export function PuzzlePhoto({ photo, onPick }: Props) {
  const original = useObjectUrl(photo);
  const [game = '', setGame] = useStateWithin<string>(photo);
  const [answer, ask] = useAsked<Answer>();
  // It outlasts an answer that has none, such as the refusal of a mistyped value.
  const [doubt, setDoubt] = useState<Doubt>();
  const corrections = useCorrections(doubt, `${original} ${game}`);
  useEffect(() => {
    setDoubt(undefined);
    ask(post(`/api/solve${game && `?game=${game}`}`, photo));
  }, [photo, game]);
  useEffect(() => {
    if (!answer.isBusy && (answer.value ?? answer.problem?.doubt)) setDoubt(answer.problem?.doubt);
  }, [answer]);

  // Most browsers cannot show a HEIC, but the stored frame is a JPEG.
  const questioned = doubt?.frame ? `/api/frames/${doubt.frame.id}` : original;
  const solved = answer.isBusy ? undefined : answer.value;
  const puzzle = solved && 'decision' in solved ? solved : undefined;
  function correct({ frame, game, width, height }: Doubt, given: Correction[]): void {
    ask(post(`/api/frames/${frame!.id}/corrections`, { game, width, height, corrections: given }));
  }

  return (
    <div class="split">
      {doubt ? (
        <QuestionedPicture src={questioned} corrections={corrections} />
      ) : solved ? (
        <Picture src={solved.overlay} alt="The photo with the answer drawn over it" />
      ) : (
        <Picture src={original} alt="The uploaded photo" />
      )}
      <div class="stack">
        <Card title="Solve a photo" actions={<BackToRig onClick={() => onPick(undefined)} />}>
          <PhotoNote answer={answer} describe={describe} />
          {isUnread(answer) && !doubt && <SeeWhy photo={photo} game={game} />}
          {doubt && (
            <CorrectionForm
              src={questioned}
              corrections={corrections}
              action="Solve again"
              isBusy={!!answer.isBusy}
              onSubmit={(given) => correct(doubt, given)}
            />
          )}
          {puzzle && !doubt && (
            <>
              <dl class="facts">
                <dt>Game ID</dt>
                <dd>
                  <code>{puzzle.scene.id}</code>
                </dd>
              </dl>
              <button onClick={() => setDoubt({ questions: [], ...puzzle.scene, frame: puzzle.frame })}>
                Correct a cell
              </button>
            </>
          )}
          <label class="field">
            <span>Read it as</span>
            <select value={game} onChange={({ currentTarget }) => setGame(currentTarget.value)}>
              <option value="">Whatever it shows</option>
              {puzzleNames().map((name) => (
                <option value={name}>{CATALOGUE[name].title}</option>
              ))}
            </select>
          </label>
          <PhotoPicker label="Upload a photo of another puzzle" onPick={onPick} />
        </Card>
      </div>
    </div>
  );
}
