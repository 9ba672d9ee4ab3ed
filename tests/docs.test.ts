import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { JobEvent } from '../contracts/jobs/job.ts';
import { Envelope } from '../contracts/messages/envelope.ts';
import { ERROR_CODES } from '../contracts/messages/failure.ts';
import { contracts } from '../contracts/subjects/asyncapi.ts';

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) => /\.md$/.test(path));
const subjectsPage = readFileSync('docs/subjects.md', 'utf8');
const rows = subjectsPage.split('\n').map((line) => line.split('|').map((cell) => cell.trim().replaceAll('`', '')));
const rowOf = (name) => rows.find((cells) => cells[1] === name);

test.each(Object.values(contracts))('$subject is documented, with its deadline', ({ subject, deadlineMs }) => {
  expect(rowOf(subject)).toContain(deadlineMs ? `${deadlineMs / 1000} s` : subject);
});

test('every error code and journal entry is documented', () => {
  const names = [...Object.keys(ERROR_CODES), ...JobEvent.options.map(({ shape }) => shape.type.value)];
  expect(names.filter((name) => !rowOf(name))).toEqual([]);
});

test('the example message keeps its contract', () => {
  const example = JSON.parse(/```json(.*?)```/s.exec(subjectsPage)[1]);
  expect(Envelope.extend({ data: JobEvent }).parse(example)).toEqual(example);
});

test.each(pages)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const isBroken = (link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(target)) return true;
    return anchor && !new RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'mi').test(readFileSync(target, 'utf8'));
  };
  expect(links.filter(isBroken)).toEqual([]);
});
