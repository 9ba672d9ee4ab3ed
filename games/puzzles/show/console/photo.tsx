import { useEffect, useState } from 'preact/hooks';
import { PhotoPicker } from '../../../../lib/console/fields.tsx';
import { useAsked, useObjectUrl, useStateWithin } from '../../../../lib/console/hooks.ts';
import { post, queryOf } from '../../../../lib/console/lab/api.ts';
import { allKinds, kindOf } from '../../../../lib/console/lab/kinds.ts';
import { Card, Facts } from '../../../../lib/console/parts.tsx';
import { BackToRig, PhotoNote } from '../../../../lib/console/pictures/photo.tsx';
import { Picture } from '../../../../lib/console/pictures/picture.tsx';
import { SaveCase } from '../../../../lib/console/pictures/save-case.tsx';
import type { PhotoAnswer } from '../../schemas/answers.ts';
import type { Correction, Doubt } from '../../schemas/scene.ts';
import { describeAnswer } from './catalogue.ts';
import { GameChoice, HintChoice, type HintProps } from './choices.tsx';
import { CorrectionForm, QuestionedPicture, useCorrections } from './corrections.tsx';

/** A photo that is read as whatever it shows may be answered by another game. */
type Answer = PhotoAnswer | Pick<PhotoAnswer, 'overlay'>;

const isPuzzle = (answer: Answer): answer is PhotoAnswer =>
  kindOf((answer as Partial<PhotoAnswer>).scene?.game ?? '').name === 'puzzles';

function describe(answer: Answer): string {
  const other = allKinds().flatMap((kind) => kind.describeAnswer?.(answer) ?? [])[0];
  if (other || !isPuzzle(answer)) return other ?? 'This is no puzzle, but another game.';
  return describeAnswer(answer.scene, answer);
}

interface Props extends HintProps {
  games: string[];
  photo: File;
  onPick: (photo: File | undefined) => void;
}

export function PuzzlePhoto({ games, photo, onPick, wantsHint, onHint }: Props) {
  const original = useObjectUrl(photo);
  const [game = '', setGame] = useStateWithin<string>(photo);
  const [preset = '', setPreset] = useStateWithin<string>(photo);
  const [answer, ask] = useAsked<Answer>();
  // It outlasts an answer that has none, such as the refusal of a mistyped value.
  const [doubt, setDoubt] = useState<Doubt>();
  const corrections = useCorrections(doubt, `${original} ${game}`);
  useEffect(() => {
    setDoubt(undefined);
    ask(post(`/api/solve?${queryOf({ game, preset, hint: wantsHint ? 'true' : '' })}`, photo));
  }, [photo, game, preset, wantsHint]);
  useEffect(() => {
    if (!answer.isBusy && (answer.value ?? answer.problem?.doubt)) setDoubt(answer.problem?.doubt as Doubt | undefined);
  }, [answer]);

  // Most browsers cannot show a HEIC, but the stored frame is a JPEG.
  const questioned = doubt?.frame ? `/api/frames/${doubt.frame.id}` : original;
  const solved = answer.isBusy ? undefined : answer.value;
  const puzzle = solved && isPuzzle(solved) ? solved : undefined;
  function correct({ frame, game, width, height }: Doubt, given: Correction[]): void {
    ask(
      post(`/api/frames/${frame!.id}/corrections`, {
        game,
        width,
        height,
        corrections: given,
        hint: wantsHint,
        preset: preset || undefined,
      }),
    );
  }

  return (
    <div class="split">
      {doubt ? (
        <QuestionedPicture src={questioned} corrections={corrections} />
      ) : solved ? (
        <Picture src={solved.overlay} alt={`The photo with the ${puzzle?.hint ? 'hint' : 'answer'} drawn over it`} />
      ) : (
        <Picture src={original} alt="The uploaded photo" />
      )}
      <div class="stack">
        <Card title="Solve a photo" actions={<BackToRig onClick={() => onPick(undefined)} />}>
          <PhotoNote answer={answer} describe={describe} photo={doubt ? undefined : photo} game={game} />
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
              <Facts of={{ 'Game ID': <code>{puzzle.scene.id}</code> }} />
              {puzzle.scene.notes?.map((note) => (
                <p>{note}</p>
              ))}
              <button onClick={() => setDoubt({ questions: [], ...puzzle.scene, frame: puzzle.frame })}>
                Correct a cell
              </button>
              <SaveCase frame={puzzle.frame.id} label={puzzle.scene} />
            </>
          )}
          <HintChoice wantsHint={wantsHint} onHint={onHint} />
          <GameChoice label="Read it as" any="Whatever it shows" games={games} game={game} onGame={setGame} />
          <label class="field">
            <span>Preset</span>
            <input
              value={preset}
              placeholder="9x9n10"
              autocapitalize="none"
              onChange={({ currentTarget }) => setPreset(currentTarget.value.trim())}
            />
            <small class="quiet">Only for what no picture shows, such as the number of mines.</small>
          </label>
          <PhotoPicker label="Upload a photo of another puzzle" onPick={onPick} />
        </Card>
      </div>
    </div>
  );
}
