import { expect, test } from 'vitest';
import { plugins } from '../../contracts/games/installed.ts';
import { TournamentPlan } from '../../contracts/tournaments/tournament.ts';
import { entered, opened, paused, started, withdrawn } from './entries.ts';
import { standingsOf } from './standings.ts';

const [teacher, ada, bob] = [
  { name: 'grace', role: 'teacher' },
  { name: 'ada', role: 'student' },
  { name: 'bob', role: 'student' },
];
const game = plugins().find(({ duel }) => duel).name;
const open = (caller = teacher, plan = {}, others = []) =>
  opened(caller, TournamentPlan.parse({ tournament: 'spring', game, ...plan }), others, 'id');
const withEntries = (stored, ...entries) => entries.reduce((now, [who, entry]) => entered(who, now, entry), stored);
const pair = () => withEntries(open(), [ada, { program: 'mine' }], [bob, { program: 'mine' }]);
const many = (length, make) => Array.from({ length }, (_, at) => make(at));

test('a program that enters again keeps its one place, even after the start', () => {
  const renamed = entered(ada, pair(), { program: 'mine', name: '=Ada' });
  expect(renamed.entrants.map(({ name }) => name)).toEqual(['bob/mine', '=Ada']);
  expect(entered(ada, renamed, { program: 'mine' })).toBe(renamed);
  const running = started(teacher, renamed);
  expect(entered(ada, running, { program: 'mine', name: 'Other' })).toBe(running);
});

test('a teacher enters and withdraws for anyone, and a student holds a tournament of their own', () => {
  expect(entered(teacher, open(), { owner: 'ada', program: 'p' }).entrants[0].owner).toBe('ada');
  for (const who of [teacher, ada]) expect(withdrawn(who, pair(), 'ada/mine').entrants).toHaveLength(1);
  expect(started(ada, withEntries(open(ada), [ada, { level: 1 }], [bob, { program: 'p' }])).games).toHaveLength(2);
});

test.each([
  ['a game with no duels', 'unsupported', () => open(teacher, { game: 'none' })],
  ['a misspelt setting', 'bad-input', () => open(teacher, { settings: { sise: 9 } })],
  ['a name that is taken', 'bad-input', () => open(teacher, {}, [open()])],
  ["a student's on a rig", 'forbidden', () => open(ada, { rig: 'sim' })],
  [
    "a student's fourth",
    'too-many',
    () =>
      open(
        ada,
        {},
        many(3, (at) => open(ada, { tournament: `t${at}` })),
      ),
  ],
  ["another's program", 'forbidden', () => entered(bob, open(), { owner: 'ada', program: 'mine' })],
  ['the engine, by a guest', 'forbidden', () => entered(ada, open(), { level: 1 })],
  ['a level too high', 'bad-input', () => entered(teacher, open(), { level: 99 })],
  ['neither program nor level', 'bad-input', () => entered(teacher, open(), {})],
  ["another's name", 'bad-input', () => entered(bob, pair(), { program: 'second', name: 'ada/mine' })],
  ['a fourth entry', 'too-many', () => withEntries(open(), ...many(4, (at) => [ada, { program: `p${at}` }]))],
  ['a 65th entrant', 'too-many', () => withEntries(open(), ...many(65, (at) => [teacher, { program: `p${at}` }]))],
  [
    'too many games',
    'too-many',
    () => withEntries(open(teacher, { meetings: 100 }), ...many(10, (at) => [teacher, { program: `p${at}` }])),
  ],
  ['a late entry', 'bad-input', () => entered(ada, started(teacher, pair()), { program: 'late' })],
  ['a late withdrawal', 'bad-input', () => withdrawn(ada, started(teacher, pair()), 'ada/mine')],
  ["withdrawing another's", 'forbidden', () => withdrawn(bob, pair(), 'ada/mine')],
  ["starting another's", 'forbidden', () => started(ada, pair())],
  ["pausing another's", 'forbidden', () => paused(ada, started(teacher, pair()))],
  ['starting with one entrant', 'bad-input', () => started(teacher, entered(ada, open(), { program: 'p' }))],
])('refused: %s', (_what, code, attempt) => {
  expect(attempt).toThrow(expect.objectContaining({ code }));
});

test('equal points share a rank, and a game that never began gives a point but no rating', () => {
  const entrants = ['a', 'b', 'c', 'd'].map((name) => ({ name }));
  const games = [
    { players: [0, 1], job: 'j', points: [0, 1] },
    { players: [2, 3], points: [1, 0], forfeit: 'no-program' },
    { players: [0, 3], points: [0, 0], forfeit: 'no-program' },
    { players: [1, 2], job: 'under-way' },
  ];
  const rows = standingsOf({ entrants, games });
  expect(rows.map(({ rank, name, played, forfeited }) => [rank, name, played, forfeited])).toEqual([
    [1, 'b', 1, 0],
    [1, 'c', 1, 0],
    [3, 'd', 2, 2],
    [3, 'a', 2, 1],
  ]);
  expect(rows.map(({ rating }) => Math.sign(rating - 1500))).toEqual([1, 0, 0, -1]);
});
