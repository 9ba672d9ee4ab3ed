import { useEffect } from 'preact/hooks';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { TournamentDetails } from './details.tsx';
import { TournamentsList } from './list.tsx';
import { NewTournament } from './new.tsx';
import './style.css';

export function TournamentsPage({ session, path: [name] }: PageProps) {
  useEffect(() => scrollTo(0, 0), [name]);
  if (name) return <TournamentDetails key={name} session={session} name={name} />;
  return (
    <div class="split">
      <TournamentsList session={session} />
      <NewTournament session={session} />
    </div>
  );
}
