import { percent } from '../../../coach/sentences.ts';
import { isBlunder } from '../../../coach/verdicts.ts';
import type { ReviewedMove } from '../../../schemas/coach.ts';

const [WIDTH, HEIGHT, MARGIN] = [400, 110, 6];

interface Props {
  moves: ReviewedMove[];
  shown: number;
  onShow: (moves: number) => void;
}

/** Black's share of each column is its chance. The list of moves does the same for the keyboard. */
export function ChanceGraph({ moves, shown, onShow }: Props) {
  const chances = [moves[0]!.bestChance, ...moves.map(({ chance }) => chance)];
  const step = WIDTH / moves.length;
  const yOf = (ply: number) => HEIGHT * (1 - chances[ply]!);
  const curve = chances.map((_, ply) => `${ply * step} ${yOf(ply)}`).join('L');
  return (
    <figure class="chances">
      <svg
        viewBox={`${-MARGIN} ${-MARGIN} ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}`}
        role="img"
        aria-label="Black's winning chance after each move"
      >
        <rect class="white" width={WIDTH} height={HEIGHT} />
        <path class="black" d={`M0 ${HEIGHT}L${curve}V${HEIGHT}z`} />
        <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="shown" d={`M${shown * step} 0V${HEIGHT}`} />
        {moves.map(({ ply, verdict }) => isBlunder(verdict) && <circle cx={ply * step} cy={yOf(ply)} r="4" />)}
        {chances.map((_, ply) => (
          <rect class="column" x={(ply - 0.5) * step} width={step} height={HEIGHT} onClick={() => onShow(ply)} />
        ))}
      </svg>
      <figcaption class="quiet">Black's chance here: {percent(chances[shown]!)}. Each dot is a blunder.</figcaption>
    </figure>
  );
}
