import { Select } from '../../../../lib/console/fields.tsx';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import { byTitle } from './catalogue.ts';

import { Choice } from '../../../../lib/console/fields.tsx';

export interface HintProps {
  wantsHint: boolean;
  onHint: (wantsHint: boolean) => void;
}

export const HintChoice = ({ wantsHint, onHint }: HintProps) => (
  <Choice
    label="Show"
    options={[false, true]}
    wordsFor={(isHint) => (isHint ? 'Just a hint' : 'The whole answer')}
    value={wantsHint}
    onChange={onHint}
  />
);

interface GameProps {
  label: string;
  /** The words for leaving it open. */
  any: string;
  games: string[];
  game: string;
  onGame: (game: string) => void;
}

export function GameChoice({ games, game, onGame, ...words }: GameProps) {
  return <Select {...words} options={byTitle(games)} wordsFor={titleOf} value={game} onChange={onGame} />;
}
