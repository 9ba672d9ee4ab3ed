import { useState } from 'preact/hooks';
import type { Tournament } from '../../../../contracts/tournaments/tournament.ts';
import { narrateForfeit, narrateScore, playedIn } from '../../../../contracts/tournaments/words.ts';
import { Select } from '../../../../lib/console/fields.tsx';
import { Icon } from '../../../../lib/console/icons.tsx';
import { Card } from '../../../../lib/console/parts.tsx';

const GAMES_AT_FIRST = 100;

interface Props {
  shown: Tournament;
  path: string;
}

const Download = ({ href, children }: { href: string; children: string }) => (
  <a class="button small" href={href}>
    <Icon name="download" />
    {children}
  </a>
);

export const Standings = ({ shown: { standings }, path }: Props) => (
  <Card title="Table" actions={<Download href={`${path}/standings.csv`}>Table as CSV</Download>}>
    <table class="standings">
      <thead>
        <tr>
          <th>Rank</th>
          <th>Name</th>
          <th>Points</th>
          {['Won', 'Drawn', 'Lost', 'Forfeited'].map((heading) => (
            <th class="detail">{heading}</th>
          ))}
          <th>Rating</th>
        </tr>
      </thead>
      <tbody>
        {standings.map(({ rank, name, points, won, drawn, lost, forfeited, rating, margin }) => (
          <tr key={name}>
            <td>{rank}</td>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{points}</td>
            {[won, drawn, lost, forfeited].map((games) => (
              <td class="detail">{games}</td>
            ))}
            <td>
              {rating} <span class="quiet">±{margin}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </Card>
);

export function Games({ shown, path }: Props) {
  const [of, setOf] = useState('');
  const [isWhole, setWhole] = useState(false);
  const names = shown.entrants.map(({ name }) => name);
  const games = shown.games
    .map((game, index) => ({ ...game, index }))
    .filter(({ players }) => !of || players.some((player) => names[player] === of));
  return (
    <Card title="Games" actions={<Download href={`${path}/games.csv`}>Games as CSV</Download>}>
      <div class="filters">
        <Select label="Of" any="Everyone" options={names} value={of} onChange={setOf} />
      </div>
      <p class="quiet" role="status">
        {playedIn({ games })} of {games.length} played. Whoever is named first begins.
      </p>
      <ul class="rows">
        {games.slice(0, isWhole ? undefined : GAMES_AT_FIRST).map((game) => {
          const pair = (
            <>
              <bdi>{names[game.players[0]]}</bdi> – <bdi>{names[game.players[1]]}</bdi>
            </>
          );
          return (
            <li key={game.index}>
              <span>{game.job ? <a href={`#history/${game.job}`}>{pair}</a> : pair}</span>
              {game.forfeit && <span class="quiet">{narrateForfeit(game.forfeit)}</span>}
              <strong>{narrateScore(game)}</strong>
            </li>
          );
        })}
      </ul>
      {!isWhole && games.length > GAMES_AT_FIRST && <button onClick={() => setWhole(true)}>Show all</button>}
    </Card>
  );
}
