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
