import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AccountName, MOST_ACCOUNTS } from '../../../contracts/people/accounts.ts';
import { tokensAsCsv } from '../../../contracts/people/handout.ts';
import { readClassList } from './class-list.ts';
import { enrol } from './enrolment.ts';

const NONE = { accounts: [], removed: [] };
const enrolled = (list, stored = NONE) => enrol(readClassList(list).people, 'student', stored);
const told = (list) =>
  enrolled(list)
    .added.map(({ name, email, role }) => [name, email, role !== 'student' && role].filter(Boolean).join(' '))
    .join('; ');

const PLAIN = 'ada-lovelace; grace-hopper';
const MAILED = 'ada-lovelace ada@a.test; grace-hopper g@a.test';

test.each([
  ['Ada Lovelace\nGrace Hopper', PLAIN],
  ['\uFEFFAda\u00a0Lovelace \r\n\r\n\u200BGrace  Hopper\r\n', PLAIN],
  ['Class 7b:\n1. Ada Lovelace\n2) Grace Hopper', PLAIN],
  ['• Ada Lovelace\n- Grace Hopper\n---', PLAIN],
  ['Ada Lovelace, Grace Hopper', PLAIN],
  ['Ada, Grace, Alan', 'ada; grace; alan'],
  ['1\tAda\tLovelace\n2\tGrace\tHopper', PLAIN],
  ['Lovelace, Ada\nHopper, Grace', 'lovelace-ada; hopper-grace'],
  ['Name\nLovelace, Ada\nHopper, Grace', 'lovelace-ada; hopper-grace'],
  ['Ada, student\nGrace, Teacher', 'ada; grace teacher'],
  ['Ada Guest\nTeacher Tess', 'ada-guest; teacher-tess'],
  ['Robotics\t\t\n\nSurname\tFirst name\tMark\nLovelace\tAda\tA\nHopper\tGrace\tB\nTotal\t\t2', PLAIN],
  ['Name;E-mail\n"Ada Lovelace";ada@a.test\n"Grace\nHopper";g@a.test\n;', MAILED],
  ['username,firstname,lastname,email\nal1,Ada,Lovelace,ada@a.test', 'al1 ada@a.test'],
  ['Name,Note\nAda Lovelace,late; ill\nGrace\tHopper,', PLAIN],
  ['Ada Lovelace ada@a.test\nGrace Hopper - g@a.test', MAILED],
  ['To: Ada Lovelace <ada@a.test>, Grace\n Hopper <g@a.test>\nSubject: robots', MAILED],
  ['Ada Lovelace (ada@a.test)\nGrace Hopper <mailto:g@a.test>', MAILED],
  [
    '"Lovelace, Ada" <ada@a.test>; Hopper, Grace <g@a.test>; al@a.test',
    'lovelace-ada ada@a.test; hopper-grace g@a.test; al al@a.test',
  ],
  ['Tess <t@a.test>, teacher\nAlan', 'tess t@a.test teacher; alan'],
  ['ada@a.test; g@a.test;', 'ada ada@a.test; g g@a.test'],
  ["Zoë O'Neil\nŁukasz Groß\n李雷\n韩梅梅\nOperator", 'zoe-oneil; lukasz-gross; student; student-2; operator-2'],
  ['Jan Novak, j1@a.test\nJan Novak, j2@a.test\nJan Novak, J2@a.test', 'jan-novak j1@a.test; jan-novak-2 j2@a.test'],
])('%j', (list, expected) => expect(told(list)).toBe(expected));

test.each([
  ['', 'names nobody'],
  ['Name,Email', 'names nobody'],
  ['Ada Lovelace, Grace Hopper\nAlan Turing, Emmy Noether', 'one person or several'],
  ['Jan Novak\nJan Novak', 'twice'],
  ['Ada, mum@a.test\nByron, mum@a.test', 'their own address'],
  ['Name,Role\nAda,admin', 'not teacher, student or viewer'],
  ['Name,Email\nLovelace, Ada,ada@a.test', 'more cells'],
  ['Zo\uFFFD', 'UTF-8'],
  ['\x1b[32mAda', 'cannot be read'],
  ['a'.repeat(99_000), 'too long'],
  [Array.from({ length: MOST_ACCOUNTS + 1 }, (_, at) => `Pupil ${at}`).join('\n'), 'may have'],
])('list %# is refused', (list, why) => expect(() => told(list)).toThrow(why));

test('pasting a list again adds only the new, and the name of one who was removed is not given again', () => {
  const stored = { accounts: enrolled('Ada\nBob').added, removed: ['cy'] };
  const { added, existing } = enrolled('Ada\nBob, bob@a.test\nCy', stored);
  expect([added, existing].map((some) => some.map(({ name }) => name))).toEqual([['cy-2'], ['ada', 'bob']]);
});

test('whatever is pasted is refused with a reason, or gives names that differ and are safe', () => {
  const part = fc.oneof(
    fc.constantFrom(...'\n\n\t,;"<>@ '),
    fc.constantFrom('Name', 'a@b', 'Ada'),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      let names;
      try {
        names = enrolled(parts.join('')).added.map(({ name }) => AccountName.parse(name));
      } catch (error) {
        return error.code === 'bad-input';
      }
      return new Set(names).size === names.length;
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a name stays text in a spreadsheet', () => {
  const account = { name: 'x', role: 'student', fullName: '=1+"1"', token: 'th_1' };
  expect(tokensAsCsv([account]).split('\n')[1]).toBe(`"'=1+""1""",,x,student,th_1`);
});
