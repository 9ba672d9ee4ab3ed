// What a reading of the board means for the game. Pure.
import { type Colour, contentAt } from '../rules/board.ts';
import { namesOf, type Seen } from '../rules/formats/reading.ts';
import type { Game } from '../rules/game.ts';
import { foulAt } from '../rules/renju.ts';
import type { Fix } from '../schemas/match.ts';
import type { Content } from '../schemas/messages.ts';

export interface Objection {
  instruction: string;
  fixes: Fix[];
}

export type Verdict = { type: 'same' } | { type: 'move'; point: string } | ({ type: 'wrong' } & Objection);

/** A stone that is known to be there needs no sure reading: glare comes and goes. */
const differences = (game: Game, seen: Seen[]): Seen[] =>
  seen.filter(({ point, content, isSure }) => {
    const known = contentAt(game, point);
    return content !== known && (isSure || known === 'empty');
  });

/** With `mayMove`, one new stone of the side to move is a move. Otherwise the board must show the game as it is. */
export function judge(game: Game, seen: Seen[], mayMove: boolean): Verdict {
  const changed = differences(game, seen);
  if (changed.length === 0) return { type: 'same' };
  const doubtful = changed.filter(({ isSure }) => !isSure);
  const sure = changed.filter(({ isSure }) => isSure);
  if (sure.length === 0) return { type: 'wrong', ...doubtAbout(doubtful) };

  const added = sure.filter(({ point }) => contentAt(game, point) === 'empty');
  const lost = sure.filter((each) => !added.includes(each));
  const ours = mayMove ? added.filter(({ content }) => content === game.toMove) : [];
  const wrong = (instruction: string, points: Seen[]): Verdict => ({
    type: 'wrong',
    instruction,
    fixes: points.map(({ point, name }) => ({ point: name, content: contentAt(game, point) as Content })),
  });

  const [gone] = lost;
  if (gone && sure.length === 2 && gone.content === 'empty' && added[0]?.content === contentAt(game, gone.point)) {
    return wrong(`The ${added[0].content} stone on ${gone.name} has moved to ${added[0].name}; put it back.`, sure);
  }
  // One stone of the side to move can stay: it counts once the rest is right.
  const surplus = ours.length === 1 ? added.filter((each) => each !== ours[0]) : added;
  const complaints = [...lost.map((each) => lossOf(game, each)), ...surplusOf(game, surplus, mayMove)];
  if (complaints.length > 0) return wrong(summarised(complaints), [...lost, ...surplus]);

  const [move] = ours as [Seen];
  const foul = game.rule === 'renju' && game.toMove === 'black' && foulAt(game, move.point);
  if (foul) return wrong(`${move.name} is forbidden to black (${foul}); play elsewhere.`, [move]);
  return doubtful.length > 0 ? { type: 'wrong', ...doubtAbout(doubtful) } : { type: 'move', point: move.name };
}

export const doubtAbout = (doubtful: Seen[]): Objection => ({
  instruction: `The camera is not sure of ${listed(doubtful)}; centre any stone there, or correct the reading.`,
  fixes: [],
});

function lossOf(game: Game, { point, name, content }: Seen): string {
  const known = contentAt(game, point) as Colour;
  return content === 'empty'
    ? `The ${known} stone on ${name} is missing; put it back.`
    : `The stone on ${name} should be ${known}; swap it.`;
}

function surplusOf({ toMove }: Game, surplus: Seen[], mayMove: boolean): string[] {
  if (surplus.length === 0) return [];
  const [stones, them] = surplus.length === 1 ? ['stone', 'it'] : ['stones', 'them'];
  if (!mayMove) return [`Take away the ${stones} on ${listed(surplus)}.`];
  return surplus.some(({ content }) => content === toMove)
    ? [`There are new stones on ${listed(surplus)}; leave one ${toMove} stone.`]
    : [`You play ${toMove}, so the ${stones} on ${listed(surplus)} cannot stay; take ${them} away.`];
}

const MOST_NAMED = 6;

const summarised = (complaints: string[]) =>
  complaints.length > MOST_NAMED
    ? `${complaints.length} points differ from the game; set the board as it was.`
    : complaints.join(' ');

export function listed(seen: Seen[]): string {
  const names = namesOf(seen.slice(0, MOST_NAMED));
  return new Intl.ListFormat('en-GB').format(
    seen.length > MOST_NAMED ? [...names, `${seen.length - MOST_NAMED} more`] : names,
  );
}
