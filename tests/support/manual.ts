import { readdirSync, readFileSync } from 'node:fs';

export const read = (path) => readFileSync(path, 'utf8');
const manual = readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`);
export const pages = ['README.md', 'CHANGELOG.md', ...manual.filter((path) => path.endsWith('.md'))];

export const shellLinesOf = (page) =>
  [...read(page).matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) =>
    block
      .replace(/\\\n/g, '')
      .trim()
      .split('\n')
      .map((line) => line.replace(/\s+# .*/, '').trim()),
  );
