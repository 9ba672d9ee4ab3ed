import { expect, test } from 'vitest';
import { parseMoveList } from '../rules/formats/move-list.ts';
import { play } from '../rules/game.ts';
import { rungToMatch } from './adapting.ts';
import { Engine } from './engine.ts';

const engine = new Engine();

test('the level that adapts climbs against good moves, and sinks against wasted ones', () => {
  let sound = parseMoveList('h8');
  while (sound.stones.length < 11) sound = play(sound, engine.think(sound, { maxNodes: 2000 }).move);
  const atFirst = rungToMatch(engine, parseMoveList(''), {});
  expect(rungToMatch(engine, sound, {})).toBeGreaterThan(atFirst);
  expect(rungToMatch(engine, parseMoveList('h8 a1 o15 o1 a15'), {})).toBeLessThan(atFirst);
});
