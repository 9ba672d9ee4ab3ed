import { useScrolledToEnd } from '../../../../../lib/console/hooks.ts';
import type { Game } from '../../../rules/game.ts';

interface Props {
  /** The game's last stones. */
  moves: string[];
  game: Game;
  /** How many of the moves the board shows. */
  shown: number;
  onShow: (moves: number) => void;
}

export function MoveList({ moves, game, shown, onShow }: Props) {
  const list = useScrolledToEnd(moves.length);
  const before = game.stones.length - moves.length;
  return (
    <ol class="moves" ref={list} aria-label="Moves" hidden={moves.length === 0}>
      {moves.map((move, index) => {
        const { colour } = game.stones[before + index]!;
        return (
          <li>
            <button aria-current={index + 1 === shown} onClick={() => onShow(index + 1)}>
              <small>{before + index + 1}</small>
              <i class={`disc ${colour}`} role="img" aria-label={colour} />
              {move}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
