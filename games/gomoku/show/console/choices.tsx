import type { Choice } from '../../rules/openings/at-table.ts';

const LABELS: Record<Choice, string> = { black: 'Take black', white: 'Take white', 'two-more': 'Place two more' };

interface Props {
  choices: readonly Choice[];
  /** Absent while nothing can be sent. */
  onChoose?: (choice: Choice) => void;
}

export const ChoiceButtons = ({ choices, onChoose }: Props) => (
  <>
    {choices.map((choice) => (
      <button key={choice} class="primary" disabled={!onChoose} onClick={() => onChoose?.(choice)}>
        {LABELS[choice]}
      </button>
    ))}
  </>
);
