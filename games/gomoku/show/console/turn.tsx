import type { Duel } from '../../../../contracts/games/duel.ts';
import { capitalised, count, narrateDuel } from '../../../../contracts/jobs/narration.ts';
import type { RigOverview } from '../../../../contracts/lab/operator.ts';
import { holdUpOf, JobButtons } from '../../../../lib/console/job.tsx';
import { isLatched, isPlaying, type Session } from '../../../../lib/console/lab/session.ts';
import type { Colour } from '../../rules/board.ts';
import { gameOf } from '../../rules/position.ts';
import { isInOpening, isRobotsTurn } from '../../rules/openings/at-table.ts';
import type { GomokuJob, Match, Need } from '../../schemas/match.ts';
import { narrateHint, narrateResult } from '../commentary.ts';
import { TurnBanner } from './turn-banner.tsx';

export interface MatchProps {
  session: Session;
  job: GomokuJob;
  match: Match;
}

interface Props extends MatchProps {
  /** Whether the simulated hand has put a stone down that the camera has yet to see. */
  hasPlaced: boolean;
  /** Why moves do not pass to and from a friend's rig. */
  linkTrouble?: string;
}

const TITLES: Record<Need, string> = {
  move: 'Your turn',
  'put-right': 'Put the board right',
  'place-stone': "Place the robot's stone",
  refill: 'The robot needs stones',
  choose: 'Choose your colour',
  friend: "Your friend's turn",
  'clear-view': 'The robot is waiting',
};

const TURNS = ['move', 'choose', 'friend'];

function howToMove(rig: RigOverview, { job, match, hasPlaced }: Props): string | undefined {
  const { turnEnds, hint } = match;
  if (hasPlaced) return turnEnds === 'button' ? 'Now press “I have moved”.' : 'The camera is about to see your stone.';
  if (hint) return narrateHint(hint);
  const isByClick = rig.simulated && turnEnds === 'still' && !isInOpening(match);
  return isByClick ? 'Click a point, and the simulated hand plays it.' : job.request?.instruction;
}

function turnOf(rig: RigOverview, props: Props): { title: string; detail?: string; colour?: Colour } {
  const { job, match } = props;
  const result = narrateDuel(job.outcome, job) ?? narrateResult(job.outcome, match);
  if (result) return { title: result.replace(/\.$/, ''), detail: match.tidy ? undefined : narrateEnd(match) };
  const holdUp = holdUpOf(rig);
  if (holdUp) return { title: holdUp.slice(0, holdUp.indexOf('.')), detail: holdUp.slice(holdUp.indexOf('.') + 1) };
  const { need, instruction } = job.request ?? {};
  if (props.linkTrouble && (need === 'move' || need === 'friend'))
    return { title: 'The game is held up', detail: props.linkTrouble };
  if (need === 'move') return { title: TITLES.move, detail: howToMove(rig, props), colour: gameOf(match).toMove };
  if (need)
    return {
      title: TITLES[need as Need],
      detail: instruction,
      colour: ['place-stone', 'friend'].includes(need) ? (job.duel ? gameOf(match).toMove : match.colour) : undefined,
    };
  if (!match.position && (match.start || match.tidy))
    return { title: 'Arranging the board', detail: 'The robot moves what it can, and then asks you for the rest.' };
  if (!match.position) return { title: 'Getting ready', detail: 'The robot is looking for the board.' };
  if (job.duel) return turnInDuel(job.duel, match);
  if (!isRobotsTurn(match)) return { title: 'One moment', detail: 'The robot is looking at the board.' };
  if (match.friend && match.chosen)
    return { title: 'The robot is moving', detail: `Your friend has played ${match.chosen}.`, colour: match.colour };
  if (match.friend) return { title: TITLES.friend, colour: match.colour };
  const detail = match.chosen ? `It is playing ${match.chosen}.` : 'It is thinking.';
  return { title: "The robot's turn", detail, colour: match.colour };
}

function turnInDuel({ players, leftMs }: Duel, match: Match) {
  const { toMove: colour } = gameOf(match);
  const clocks = players.map(({ name }, seat) => `${name} has ${Math.floor(leftMs[seat]! / 1000)} s`);
  return {
    title: `${players[colour === 'black' ? 0 : 1].name} is to move`,
    detail: `${clocks.join(', and ')}.`,
    colour,
  };
}

function narrateEnd(match: Match): string {
  const { stones, outcome } = gameOf(match);
  if (!outcome) return `The game ended after ${count(stones.length, 'move')}.`;
  return outcome === 'draw'
    ? 'No move is left.'
    : `${capitalised(outcome)} made five in a row with move ${stones.length}.`;
}

export function Turn(props: Props) {
  const { session, job } = props;
  const rig = session.rig!;
  const need = job.request?.need;
  const tone =
    job.error || isLatched(rig) || (need && props.linkTrouble) || (need && !TURNS.includes(need))
      ? 'attention'
      : need === 'choose'
        ? 'move'
        : (need ?? job.outcome);
  return (
    <TurnBanner {...turnOf(rig, props)} tone={tone}>
      {isPlaying(job) && <JobButtons session={session} />}
    </TurnBanner>
  );
}
