import { useState } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import { Choice, Input, Select, worded } from '../../../../lib/console/fields.tsx';
import type { Kind } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { NewJob } from '../../../../lib/console/new-job.tsx';
import { COLOURS, opponentOf, RULES } from '../../rules/board.ts';
import { LEVEL_NAMES, type LevelName, nameOf } from '../../rules/levels.ts';
import { TABLE_OPENINGS } from '../../rules/openings/at-table.ts';
import type { Match } from '../../schemas/match.ts';

const SIMULATED_SIZES = [9, 13, 15];

const RIVALS = {
  robot: ['The robot', undefined],
  friend: [
    'A friend',
    'You get a link to send. They play in a browser, or on their own rig; the robot places their stones.',
  ],
  invitation: ["A friend's rig", "Paste the link that they sent. Each robot places the other's stones."],
} as Record<string, [label: string, note?: string]>;

const LEVEL_WORDS: Record<string, string> = { full: 'Full strength', adaptive: 'Adapts to how you play' };

const RULE_NOTES = {
  freestyle: 'Five or more in a row win.',
  standard: 'Exactly five in a row win.',
  renju: 'Black may not make a double three, a double four or six in a row.',
};

const OPENING_NOTES = {
  none: undefined,
  swap2: 'One places three stones. The other takes a colour, or places two more and leaves the choice.',
  swap: 'One places three stones, and the other takes a colour.',
};

interface Props {
  session: Session;
  kind: Kind;
  last?: Match;
  onClose?: () => void;
}

/** Starts from the settings of the last game. */
export function NewGame({ session, kind, last, onClose }: Props) {
  const isSimulated = session.rig?.simulated;
  const [form, setForm] = useState({
    rival: last?.friend ? 'friend' : 'robot',
    link: '',
    person: last ? opponentOf(last.firstColour ?? last.colour) : 'black',
    opening: last?.opening ?? ('none' as const),
    level: nameOf(last?.level ?? 'adaptive'),
    rule: last?.rule ?? 'freestyle',
    size: SIMULATED_SIZES.find((size) => size === last?.size) ?? SIMULATED_SIZES[0]!,
    turnEnds: last?.turnEnds ?? 'still',
    inSquares: last?.inSquares ?? false,
    opponent: 'person',
    moves: '',
  });
  const field = <Key extends keyof typeof form>(key: Key) => ({
    value: form[key],
    onChange: (value: (typeof form)[Key]) => setForm({ ...form, [key]: value }),
  });

  const { rival, link, person, opening, level, rule, size, turnEnds, inSquares, opponent, moves } = form;
  const isJoining = rival === 'invitation';
  const gomoku = {
    colour: opponentOf(person),
    level,
    rule,
    opening: opening === 'none' ? undefined : opening,
    turnEnds,
    friend: rival === 'friend' || undefined,
  };
  const table = isSimulated
    ? { gomoku: { ...gomoku, size }, id: (opening === 'none' && moves.trim()) || undefined, opponent }
    : { gomoku: { ...gomoku, inSquares } };
  const joining = { link, turnEnds, ...(isSimulated ? { opponent } : { inSquares }) };

  return (
    <NewJob
      session={session}
      kind={kind}
      class="table"
      title="Play Gomoku"
      action="Start the game"
      route={isJoining ? 'gomoku/join' : 'jobs'}
      request={isJoining ? joining : { game: 'gomoku', ...table }}
      onStarted={onClose}
      onCancel={last && onClose}
    >
      <Choice
        label="Against"
        options={Object.keys(RIVALS)}
        wordsFor={(rival) => RIVALS[rival]![0]}
        note={RIVALS[rival]![1]}
        {...field('rival')}
      />
      {isJoining ? (
        <Input label="Their link" type="url" required {...field('link')} />
      ) : (
        <Choice
          label="Your stones"
          options={COLOURS}
          note={opening === 'none' ? 'Black moves first.' : 'Black opens, and the colours may then be swapped.'}
          {...field('person')}
        />
      )}
      {rival === 'robot' && (
        <Select
          label="Level"
          options={LEVEL_NAMES}
          wordsFor={(name) => LEVEL_WORDS[name] ?? capitalised(name)}
          value={level}
          onChange={(name) => field('level').onChange(name as LevelName)}
        />
      )}
      {!isJoining && <Choice label="Rule" options={RULES} note={RULE_NOTES[rule]} {...field('rule')} />}
      {!isJoining && (
        <Choice
          label="Opening"
          options={['none', ...TABLE_OPENINGS] as const}
          note={OPENING_NOTES[opening]}
          {...field('opening')}
        />
      )}
      <Choice
        label="Your turn ends"
        {...worded({ still: 'By itself', button: 'On a button' })}
        note={
          turnEnds === 'still'
            ? 'Once your hand has left, and the picture is still.'
            : 'Press “I have moved”, here or on the rig.'
        }
        {...field('turnEnds')}
      />
      {isSimulated ? (
        <>
          {!isJoining && (
            <Choice
              label="Board"
              options={SIMULATED_SIZES}
              wordsFor={(size) => `${size} × ${size}`}
              {...field('size')}
            />
          )}
          <Choice
            label="Your side is played by"
            {...worded({ person: 'You', simulated: 'The simulator' })}
            {...field('opponent')}
          />
          {!isJoining && opening === 'none' && (
            <Input
              label="Moves to start from"
              placeholder="Optional, such as e5 f6 d4"
              autocapitalize="off"
              spellcheck={false}
              {...field('moves')}
            />
          )}
        </>
      ) : (
        <Choice
          label="Stones lie"
          options={[false, true]}
          wordsFor={(inSquares) => (inSquares ? 'In the squares' : 'On the crossings')}
          note="The game goes on from any stones that are on the board."
          {...field('inSquares')}
        />
      )}
    </NewJob>
  );
}
