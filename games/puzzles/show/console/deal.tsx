import { useState } from 'preact/hooks';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import { Obstacle } from '../../../../lib/console/job.tsx';
import { Card, Choice } from '../../../../lib/console/parts.tsx';
import { isPlaying, type Session } from '../../../../lib/console/session.ts';
import { puzzleNames, type PuzzleName } from '../../schemas/names.ts';
import { CATALOGUE } from './catalogue.ts';

export function Deal({ session, last }: { session: Session; last?: PuzzleName }) {
  const { rig, isReady, begin } = session;
  const [game = last ?? puzzleNames()[0], choose] = useState<PuzzleName>();
  const { aim, presets } = CATALOGUE[game];
  const sizes = Object.keys(presets);
  const [size = sizes[0]!, setSize] = useStateWithin<string>(game);
  const isDealt = rig?.simulated !== false;
  async function start(): Promise<void> {
    if (await begin('jobs', { game, preset: isDealt ? presets[size] : undefined })) scrollTo(0, 0);
  }
  return (
    <Card title="Play a puzzle" class="deal">
      <Choice
        legend="Puzzle"
        options={puzzleNames()}
        label={(name) => CATALOGUE[name].title}
        note={aim}
        value={game}
        onChange={choose}
      />
      {isDealt && <Choice legend="Size" options={sizes} value={size} onChange={setSize} />}
      <Obstacle session={session} kind="puzzles" needs="a stylus" />
      <button
        class="primary"
        disabled={!isReady || !rig?.games.includes(game) || isPlaying(rig.job)}
        onClick={() => void start()}
      >
        {isDealt ? 'Deal and solve' : 'Solve what is on the table'}
      </button>
    </Card>
  );
}
