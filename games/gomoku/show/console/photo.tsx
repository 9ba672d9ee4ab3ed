import { useEffect, useState } from 'preact/hooks';
import { Choice, PhotoPicker } from '../../../../lib/console/fields.tsx';
import { useAsked, useStateWithin } from '../../../../lib/console/hooks.ts';
import { post, queryOf } from '../../../../lib/console/lab/api.ts';
import { Card } from '../../../../lib/console/parts.tsx';
import { PhotoNote } from '../../../../lib/console/pictures/photo.tsx';
import { Picture } from '../../../../lib/console/pictures/picture.tsx';
import { SaveCase } from '../../../../lib/console/pictures/save-case.tsx';
import { type Colour, COLOURS, type Rule, RULES } from '../../rules/board.ts';
import { pointsOf, positionOf } from '../../rules/formats/reading.ts';
import { gameOf } from '../../rules/position.ts';
import type { BoardAnswer } from '../../schemas/answers.ts';
import { narrateHint } from '../commentary.ts';
import { analysisAddress } from './coach/addresses.ts';

const describe = ({ scene, toMove, analysis }: BoardAnswer) =>
  `${scene.size}x${scene.size} Gomoku, ${toMove} to move. ${narrateHint(analysis)}`;

const addressOf = ({ scene, toMove }: BoardAnswer, rule: Rule) =>
  analysisAddress({
    game: gameOf({ size: scene.size, rule, position: { ...positionOf(pointsOf(scene)), toMove }, moves: [] }),
    played: 0,
  });

export function BoardPhoto() {
  const [photo, setPhoto] = useState<File>();
  const [rule, setRule] = useState<Rule>('freestyle');
  const [toMove = 'by count', setToMove] = useStateWithin<Colour | 'by count'>(photo);
  const [answer, ask] = useAsked<BoardAnswer>();
  const query = queryOf({ game: 'gomoku', rule, toMove: toMove === 'by count' ? '' : toMove });
  useEffect(() => photo && ask(post(`/api/solve?${query}`, photo)), [photo, query]);
  return (
    <Card title="Find the move in a photo" class="photo">
      <PhotoPicker label="Upload a photo of a board" onPick={setPhoto} />
      {photo && (
        <>
          <PhotoNote answer={answer} describe={describe} photo={photo} game="gomoku" />
          {answer.value && !answer.isBusy && (
            <>
              <Picture src={answer.value.overlay} alt="The photo with the answer drawn over it" />
              <a href={addressOf(answer.value, rule)}>Open it on the analysis board</a>
              <SaveCase frame={answer.value.frame.id} label={{ game: 'gomoku', rows: answer.value.scene.rows }} />
            </>
          )}
          <Choice label="Played by the rule" options={RULES} value={rule} onChange={setRule} />
          <Choice label="To move" options={['by count', ...COLOURS]} value={toMove} onChange={setToMove} />
        </>
      )}
    </Card>
  );
}
