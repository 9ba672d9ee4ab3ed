// How a shared game stands, in a guest's words.
import { capitalised } from '../../../../../contracts/jobs/narration.ts';
import type { Colour } from '../../../rules/board.ts';
import { gameOf } from '../../../rules/position.ts';
import { choicesOpen, isRobotsTurn } from '../../../rules/openings/at-table.ts';
import { narrateChoices, narrateStonesDue } from '../../commentary.ts';
import type { GuestView } from '../../../schemas/guest.ts';

interface Standing {
  title: string;
  detail: string;
  colour?: Colour;
  /** `move` when the guest may. */
  tone?: 'move' | 'attention';
}

const HOLD_UPS = {
  table: 'Somebody at the real board has to put it right first.',
  robot: 'The robot is out of order. The game goes on once it is mended.',
  connection: 'It goes on once this page can reach the robot again.',
};

export function standingOf({ game: shared, role, holdUp }: GuestView, isLost = false): Standing {
  const { position, resigned, state, isPlacing, moves } = shared;
  const isGuest = (colour: Colour) => role === 'player' && colour === shared.colour;
  const nameOf = (colour: Colour) =>
    role !== 'player' ? capitalised(colour) : isGuest(colour) ? 'You' : 'Your friend';
  const winnerIs = (colour: Colour) => `${nameOf(colour)} ${isGuest(colour) ? 'have' : 'has'} won`;
  const { outcome, toMove, stones } = gameOf(shared);
  if (resigned)
    return { title: winnerIs(resigned === 'black' ? 'white' : 'black'), detail: `${nameOf(resigned)} resigned.` };
  if (outcome === 'draw') return { title: 'It is a draw', detail: 'No move is left.' };
  if (outcome)
    return { title: winnerIs(outcome), detail: `Five in a row, with move ${stones.length}.`, colour: outcome };
  if (state === 'ended') return { title: 'The game was left unfinished', detail: 'It was ended at the real board.' };
  if (state === 'paused')
    return { title: 'The robot is paused', detail: 'The game goes on when its owner resumes it.', tone: 'attention' };
  const cause = isLost ? 'connection' : holdUp;
  if (cause) return { title: 'The game is held up', detail: HOLD_UPS[cause], tone: 'attention' };
  if (!position) return { title: 'Getting ready', detail: 'The robot is looking for its board.' };
  if (isPlacing)
    return { title: 'The robot is moving', detail: `It is placing a stone on ${moves.at(-1)}.`, colour: shared.colour };
  const [choices, isRobots, due] = [choicesOpen(shared), isRobotsTurn(shared), narrateStonesDue(shared)];
  const isGuests = role === 'player' && isRobots;
  if (choices.length > 0 && isGuests)
    return { title: 'Choose your colour', detail: narrateChoices(choices), tone: 'move' };
  if (choices.length > 0)
    return { title: role === 'player' ? "Your friend's turn" : 'The opening', detail: 'A colour is being chosen.' };
  if (isGuests)
    return {
      title: 'Your turn',
      detail: `${due ? `${due}. ` : ''}Pick a point, and the robot places your stone.`,
      colour: toMove,
      tone: 'move',
    };
  const title = role === 'player' ? "Your friend's turn" : `${capitalised(toMove)} to move`;
  return {
    title,
    detail: isRobots ? 'The robot places this stone.' : 'On the real board.',
    colour: toMove,
  };
}
