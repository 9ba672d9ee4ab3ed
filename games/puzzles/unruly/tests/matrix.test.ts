import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tablehand } from '../../../../tests/support/cli.ts';
import { parseId } from '../rules.ts';
import samples from '../samples.ts';
import { printMatrix } from '../text-format.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('a matrix reads the same from a spreadsheet, a chat or DOS', async () => {
  const [unruly] = samples.ids;
  const plain = printMatrix(parseId(unruly)).replaceAll('\n', '\r\n');
  const saved = [
    plain,
    `sep=;\r\n${plain.replaceAll(' ', ';').replace(/[01]/g, '$&E+00')}`,
    `\`\`\`text\n${plain.replaceAll('-', '\u2212')}\`\`\`\n`,
    `${plain}\x1a`,
  ];
  const { lines } = await tablehand(['solve', '--json', ...saved.map((text, index) => file(`${index}.csv`, text))]);
  expect(lines.map(({ id, error }) => id ?? error.message)).toEqual(Array(4).fill(unruly));
});
