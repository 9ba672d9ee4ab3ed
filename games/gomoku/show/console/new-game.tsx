import { useState } from 'preact/hooks';
import { Obstacle } from '../../../../lib/console/job.tsx';
import { Choice } from '../../../../lib/console/parts.tsx';
import { isPlaying, type Session } from '../../../../lib/console/session.ts';
import { COLOURS, opponentOf, RULES, STRONGEST_LEVEL } from '../../rules/board.ts';
import type { Match, MatchSettings } from '../../schemas/match.ts';
import { personIn } from '../commentary.ts';

const SIMULATED_SIZES = [9, 13, 15];
const LEVELS = Array.from({ length: STRONGEST_LEVEL }, (_, index) => index + 1);

const RIVALS = {
  robot: ['The robot', undefined],
  friend: [
    'A friend',
    'You get a link to send. They play in a browser, or on their own rig; the robot places their stones.',
  ],
  invitation: ["A friend's rig", "Paste the link that they sent. Each robot places the other's stones."],
} as Record<string, [label: string, note?: string]>;

const RULE_NOTES = {
  freestyle: 'Five or more in a row win.',
  standard: 'Exactly five in a row win.',
  renju: 'Black may not make a double three, a double four or six in a row.',
};

/** Starts from the settings of the last game. */
export function NewGame({ session, last, onClose }: { session: Session; last?: Match; onClose: () => void }) {
  const { rig, isReady, begin } = session;
  const [form, setForm] = useState({
    rival: last?.friend ? 'friend' : 'robot',
    link: '',
    person: last ? personIn(last) : 'black',
    level: last?.level ?? 3,
    rule: last?.rule ?? 'freestyle',
    size: SIMULATED_SIZES.find((size) => size === last?.size) ?? SIMULATED_SIZES[0]!,
    turnEnds: last?.turnEnds ?? 'still',
    inSquares: last?.inSquares ?? false,
    isWatching: false,
    moves: '',
  });
  const field = <Key extends keyof typeof form>(key: Key) => ({
    value: form[key],
    onChange: (value: (typeof form)[Key]) => setForm({ ...form, [key]: value }),
  });

  const isJoining = form.rival === 'invitation';

  async function start(): Promise<void> {
    const { rival, link, person, level, rule, size, turnEnds, inSquares, isWatching, moves } = form;
    const gomoku: Partial<MatchSettings> = {
      colour: opponentOf(person),
      level,
      rule,
      turnEnds,
      friend: rival === 'friend' || undefined,
    };
    const table = rig?.simulated
      ? { gomoku: { ...gomoku, size }, id: moves.trim() || undefined, opponent: isWatching ? 'simulated' : 'person' }
      : { gomoku: { ...gomoku, inSquares } };
    const isStarted = isJoining
      ? await begin('gomoku/join', {
          link,
          turnEnds,
          ...(rig?.simulated ? { opponent: table.opponent } : { inSquares }),
        })
      : await begin('jobs', { game: 'gomoku', ...table });
    if (!isStarted) return;
    onClose();
    scrollTo(0, 0);
  }

  return (
    <form
      class="new-game"
      aria-labelledby="new-game-title"
      onSubmit={(event) => {
        event.preventDefault();
        void start();
      }}
    >
      <h2 id="new-game-title">Play Gomoku</h2>
      <Choice
        legend="Against"
        options={Object.keys(RIVALS)}
        label={(rival) => RIVALS[rival]![0]}
        note={RIVALS[form.rival]![1]}
        {...field('rival')}
      />
      {isJoining ? (
        <label class="field">
          <span>Their link</span>
          <input
            type="url"
            required
            value={form.link}
            onInput={({ currentTarget }) => field('link').onChange(currentTarget.value)}
          />
        </label>
      ) : (
        <Choice legend="Your stones" options={COLOURS} note="Black moves first." {...field('person')} />
      )}
      {form.rival === 'robot' && (
        <Choice
          legend="Level"
          options={LEVELS}
          note={`1 is for beginners; ${STRONGEST_LEVEL} is full strength.`}
          {...field('level')}
        />
      )}
      {!isJoining && <Choice legend="Rule" options={RULES} note={RULE_NOTES[form.rule]} {...field('rule')} />}
      <Choice
        legend="Your turn ends"
        options={['still', 'button']}
        label={(when) => (when === 'still' ? 'By itself' : 'On a button')}
        note={
          form.turnEnds === 'still'
            ? 'Once your hand has left, and the picture is still.'
            : 'Press “I have moved”, here or on the rig.'
        }
        {...field('turnEnds')}
      />
      {rig?.simulated ? (
        <>
          {!isJoining && (
            <Choice legend="Board" options={SIMULATED_SIZES} label={(size) => `${size} × ${size}`} {...field('size')} />
          )}
          <Choice
            legend="Your side is played by"
            options={[false, true]}
            label={(isWatching) => (isWatching ? 'The simulator' : 'You')}
            {...field('isWatching')}
          />
          {!isJoining && (
            <label class="field">
              <span>Moves to start from</span>
              <input
                placeholder="Optional, such as e5 f6 d4"
                autocapitalize="off"
                spellcheck={false}
                value={form.moves}
                onInput={({ currentTarget }) => field('moves').onChange(currentTarget.value)}
              />
            </label>
          )}
        </>
      ) : (
        <Choice
          legend="Stones lie"
          options={[false, true]}
          label={(inSquares) => (inSquares ? 'In the squares' : 'On the crossings')}
          note="The game goes on from any stones that are on the board."
          {...field('inSquares')}
        />
      )}
      <Obstacle session={session} kind="gomoku" needs="a suction cup" />
      <div class="controls">
        <button class="primary" disabled={!isReady || !rig?.games.includes('gomoku') || isPlaying(rig.job)}>
          Start the game
        </button>
        {last && (
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
