import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../../../../../contracts/messages/failure.ts';
import { post, problemIn } from '../../../../../lib/console/lab/api.ts';
import type { Game } from '../../../rules/game.ts';
import { positionAt } from '../../../rules/position.ts';
import type { Candidate, Candidates } from '../../../schemas/coach.ts';

/** Each search builds on what the solver remembers of the one before. */
const ROUNDS_MS = [100, 400, 1200, 3000];
const LONG_MS = 10_000;

export async function bestMovesIn(game: Game, count: number, budgetMs: number): Promise<Candidate[]> {
  const request = { size: game.size, rule: game.rule, position: positionAt(game), moves: [], count, budgetMs };
  return (await post<Candidates>('/api/gomoku/analysis', request)).candidates;
}

interface Search {
  game?: Game;
  candidates?: Candidate[];
  problem?: Problem;
  isDone?: boolean;
}

/** The best few moves, from ever longer searches. One that is under way is let finish, since ending it costs more. */
export function useDeepening(game: Game, count: number) {
  const [search, setSearch] = useState<Search>({});
  const [longer, thinkLonger] = useState<{ about?: Game }>({});
  useEffect(() => {
    let isWanted = !game.outcome;
    async function deepen(rounds: number[]): Promise<void> {
      for (const budgetMs of rounds) {
        const candidates = isWanted && (await bestMovesIn(game, count, budgetMs));
        if (candidates && isWanted) setSearch({ game, candidates, isDone: budgetMs === rounds.at(-1) });
      }
    }
    setSearch((before) => ({ ...before, isDone: false }));
    deepen(longer.about === game ? [LONG_MS] : ROUNDS_MS).catch(
      (error: unknown) => isWanted && setSearch({ game, problem: problemIn(error), isDone: true }),
    );
    return () => void (isWanted = false);
  }, [game, longer]);
  return { ...(search.game === game ? search : {}), thinkLonger: () => thinkLonger({ about: game }) };
}
