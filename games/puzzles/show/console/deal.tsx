import { useState } from 'preact/hooks';
import { Choice } from '../../../../lib/console/fields.tsx';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import type { Kind } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { NewJob } from '../../../../lib/console/new-job.tsx';
import { entryOf } from './catalogue.ts';
import { Chooser } from './chooser.tsx';

export function Deal({ session, kind, last }: { session: Session; kind: Kind; last?: string }) {
  const [game = last ?? kind.games[0]!, choose] = useState<string>();
  const { presets } = entryOf(game);
  const sizes = Object.keys(presets);
  const [size = sizes[0]!, setSize] = useStateWithin<string>(game);
  const isDealt = session.rig?.simulated !== false;
  const action = isDealt ? 'Deal and solve' : 'Solve what is on the table';
  const request = { game, preset: isDealt ? presets[size] : undefined };
  return (
    <NewJob class="deal" session={session} kind={kind} title="Play a puzzle" action={action} request={request}>
      <Chooser games={kind.games} value={game} onChange={choose} />
      {isDealt && sizes.length > 0 && <Choice label="Size" options={sizes} value={size} onChange={setSize} />}
    </NewJob>
  );
}
