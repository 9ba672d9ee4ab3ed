import { count } from '../../../../contracts/jobs/narration.ts';
import type { Tournament, TournamentList } from '../../../../contracts/tournaments/tournament.ts';
import { useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Badge, Card, Empty, Loading, type Tone } from '../../../../lib/console/parts.tsx';

const TONES: Record<Tournament['state'], Tone> = { open: 'plain', running: 'busy', paused: 'attention', ended: 'good' };

export const State = ({ state }: Pick<Tournament, 'state'>) => <Badge tone={TONES[state]}>{state}</Badge>;

export function TournamentsList({ session }: { session: Session }) {
  const { value, error } = useLoaded<TournamentList>('/api/tournaments', `${session.connection} ${useTicks()}`);
  return (
    <Card title="Tournaments">
      {!value ? (
        <Loading what="tournaments" error={error} />
      ) : value.tournaments.length === 0 ? (
        <Empty>There is no tournament yet. In one, every program plays every other, and each gets a rating.</Empty>
      ) : (
        <ul class="rows">
          {value.tournaments.map(({ tournament, game, state, entrants, games, played, owner }) => (
            <li key={tournament}>
              <span>
                <a href={`#tournaments/${tournament}`}>{tournament}</a>
                <small class="quiet">
                  {titleOf(game)} · {count(entrants, 'entrant')}
                  {games > 0 && ` · ${played} of ${count(games, 'game')}`}
                  {owner && ` · by ${owner}`}
                </small>
              </span>
              <State state={state} />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
