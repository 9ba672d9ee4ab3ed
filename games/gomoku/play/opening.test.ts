import { expect, test } from 'vitest';
import { parsePoint } from '../rules/formats/move-list.ts';
import { choicesOpen, isRobotsTurn } from '../rules/openings/at-table.ts';
import { advanceMatch, MatchSettings, newMatch } from '../schemas/match.ts';
import { oneStoneAtATime, takeChoice } from './opening.ts';

const EMPTY = { type: 'set-up', size: 9, position: { black: [], white: [], toMove: 'black' } };
const moved = (points) => points.split(' ').map((point) => ({ type: 'moved', point }));
const chosen = (choice, points = []) => ({ type: 'opening-chosen', choice, points });
const matchAfter = (...events) =>
  [EMPTY, ...events.flat()].reduce(advanceMatch, newMatch(MatchSettings.parse({ opening: 'swap2' })));
const THREE = moved('e5 a1 e6');

test("the robot's stones are chosen together, and placed in turn", () => {
  const events = [THREE, chosen('two-more', ['c3', 'g7']), moved('c3'), moved('g7')];
  const matches = [2, 3, 4].map((count) => matchAfter(...events.slice(0, count)));
  expect(matches.map((match) => [match.chosen, isRobotsTurn(match), choicesOpen(match)])).toEqual([
    ['c3', true, []],
    ['g7', true, []],
    [undefined, false, ['black', 'white']],
  ]);
});

test('a misread opening stone undoes the swap that followed it', () => {
  expect(matchAfter(THREE, chosen('black'))).toMatchObject({ colour: 'black', choices: ['black'] });
  const undone = matchAfter(THREE, chosen('black'), { type: 'taken-back', moves: 1, wasMisread: true });
  expect(undone).toMatchObject({ colour: 'white', choices: [] });
});

test('a choice is refused from the wrong side, late, or a second time', async () => {
  const choose = (match, ...choice) => takeChoice({ job: { match } }, ...choice);
  await expect(choose(matchAfter(THREE), 'black')).rejects.toThrow('not your turn');
  await expect(choose(matchAfter(THREE), 'black', 2)).rejects.toThrow('not your turn');
  await expect(choose(matchAfter(THREE, chosen('two-more'), moved('c3 g7')), 'two-more')).rejects.toThrow('No more');
});

test.each([
  [{ e5: 'black', a1: 'white', e6: 'black' }, ['e5']],
  [{ a1: 'white' }, []],
  [{ a1: 'white', a2: 'white' }, ['a1', 'a2']],
])('of the new stones %j, the judge is shown %j', (stones, shown) => {
  const seen = Object.entries(stones).map(([name, content]) => ({
    name,
    point: parsePoint(name),
    content,
    isSure: true,
  }));
  const left = oneStoneAtATime(matchAfter(), seen).filter(({ content }) => content !== 'empty');
  expect(left.map(({ name }) => name)).toEqual(shown);
});
