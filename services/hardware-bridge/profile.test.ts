import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadProfile } from './profile.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

const shipped = readFileSync('infra/rigs/simulator-still-bed.yaml', 'utf8');
function load(content) {
  writeFileSync(join(folder, 'rig.yaml'), content);
  return loadProfile({ profile: join(folder, 'rig.yaml') });
}

test.each([
  ['CRLF', shipped.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\ufeff${shipped}`],
  ['UTF-16', Buffer.from(`\ufeff${shipped}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(shipped, 'utf16le').swap16()],
])('a profile saved with %s reads the same', (_name, content) => {
  expect(load(content)).toEqual(loadProfile({ profile: 'simulator-still-bed' }));
});

test('every error is listed at once', () => {
  const broken = shipped
    .replace('tcp://127.0.0.1:2323', 'printer')
    .replace('lagMs', 'lag')
    .replace('[0, 220]', '[220, 0]');
  expect(() => load(broken)).toThrow(/gantry\.address.*camera\.lagMs.*"lag".*travel\.xMm/);
});

test('places outside the travel, and a hover below the touch, are errors', () => {
  const broken = shipped.replace('look: { xMm: 5', 'look: { xMm: 500').replace('hoverZMm: 10.5', 'hoverZMm: 7.2');
  expect(() => load(broken)).toThrow(/look: X 500 mm is outside.*hoverZMm: must be above/);
});

test('a missing file and broken YAML each get one line', () => {
  expect(() => loadProfile({ profile: 'ender' })).toThrow(/^[^\n]*no such file.*simulator-moving-bed[^\n]*$/);
  expect(() => load('name: [sim\nversion: 1')).toThrow(/^[^\n]*cannot be read[^\n]*line \d[^\n]*$/);
});
