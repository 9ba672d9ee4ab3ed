import { useState } from 'preact/hooks';
import type { Tournament } from '../../../../contracts/tournaments/tournament.ts';
import { Form, Input, Select } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { allGames, kindOf, titleOf } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Card, Trouble } from '../../../../lib/console/parts.tsx';
import { Settings } from '../any-game/settings.tsx';

export function NewTournament({ session }: { session: Session }) {
  const games = allGames().filter((game) => kindOf(game).duel);
  const [form, setForm] = useState({ tournament: '', game: '', rig: '', meetings: '2', totalS: '60', incrementS: '1' });
  const [settings, setSettings] = useState<object>({});
  const [{ problem, isBusy }, ask] = useAsked<void>();
  const game = form.game || games[0];
  if (!game || session.user?.role === 'viewer') return null;
  const field = (name: keyof typeof form) => ({
    value: form[name],
    onChange: (value: string) => setForm({ ...form, [name]: value }),
  });
  const inMs = (seconds: string) => Math.round(1000 * Number(seconds));
  const number = { type: 'number', required: true } as const;

  async function create(): Promise<void> {
    const { tournament, rig, meetings, totalS, incrementS } = form;
    const clock = { totalMs: inMs(totalS), incrementMs: inMs(incrementS) };
    const plan = { tournament, game, settings, rig: rig || undefined, meetings: Number(meetings), clock };
    location.assign(`#tournaments/${(await post<Tournament>('/api/tournaments', plan)).tournament}`);
  }

  function chooseGame(game: string): void {
    setForm({ ...form, game });
    setSettings({});
  }

  return (
    <Card title="New tournament">
      <Form aria-label="New tournament" onSubmit={() => ask(create())}>
        <Input
          label="Name"
          note="Letters, digits, - and _. Programs enter by this name."
          required
          pattern="[A-Za-z0-9][A-Za-z0-9_\-]{0,63}"
          {...field('tournament')}
        />
        {games.length > 1 && (
          <Select label="Game" options={games} wordsFor={titleOf} value={game} onChange={chooseGame} />
        )}
        <Settings key={game} schema={kindOf(game).duel!.settings} value={settings} onChange={setSettings} />
        <Select
          label="Played on"
          any="Virtual boards, at full speed"
          options={session.user?.role === 'teacher' ? session.rigNames : []}
          {...field('rig')}
        />
        <div class="filters">
          <Input label="Games for each pair" {...number} min={1} max={100} {...field('meetings')} />
          <Input label="Seconds for each side" {...number} min={0.1} max={3600} step="any" {...field('totalS')} />
          <Input label="Seconds added a move" {...number} min={0} max={60} step="any" {...field('incrementS')} />
        </div>
        <Trouble problem={problem} />
        <button class="primary" disabled={isBusy}>
          Open for entries
        </button>
      </Form>
    </Card>
  );
}
