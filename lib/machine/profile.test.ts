import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { canPlay } from '../../contracts/rig/tool.ts';
import { loadProfile } from './profile.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

const textOf = (name) => readFileSync(`infra/rigs/${name}.yaml`, 'utf8');
const shipped = textOf('simulator-still-bed');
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

test.each([
  ['', 'it is empty.'],
  ['\ufeff\r\n \r\n', 'it is empty.'],
  ['# My rig\n', 'it is empty but for comments'],
  [shipped.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)), /line \d+ has a no-break space \(U\+00A0\)/],
  ['# a\u00a0b\nname:\u00a0mine\n', 'line 2 has a no-break space'],
  ['camera:\n\u3000driver: snapshot\n', 'line 2 has an unusual space (U+3000)'],
])('empty or pasted profile %# is refused, with the cause', (content, cause) => {
  expect(() => load(content)).toThrow(cause);
});

test('every error is listed at once', () => {
  const broken = shipped
    .replace('tcp://127.0.0.1:2323', 'printer')
    .replace('lagMs', 'lag')
    .replace('[0, 220]', '[220, 0]')
    .replace('hoverZMm: 10.5', 'hoverZMm: 7.2');
  expect(() => load(broken)).toThrow(/camera\.lagMs.*"lag".*gantry\.address.*travel\.xMm.*hoverZMm: must be above/);
});

test('the shipped profiles are valid, and say what they play', () => {
  const names = readdirSync('infra/rigs').map((file) => file.replace('.yaml', ''));
  const withoutUnruly = names.filter((profile) => !canPlay('unruly', loadProfile({ profile }).tool));
  expect(names).toEqual(expect.arrayContaining(['ender-3', 'grbl-plotter', 'manual']));
  expect(withoutUnruly).toEqual(['pi-frame']);
});

test('the alternatives in their comments are valid too', () => {
  const ender = textOf('ender-3').replace(/^tool:\n( .*\n)+/m, '');
  expect(load(ender.replace('# tool: {', 'tool: {')).tool.type).toBe('suction');
  expect(load(ender.replace(/^# (tool:$| {2}\w+:)/gm, '$1')).tool.wrist.degrees).toEqual([-90, 90]);
  const plotter = textOf('grbl-plotter').replace(/ {2}xy: camera.*\n/, '');
  expect(load(plotter.replace(/# (xy|zAt|originMm):/g, '$1:')).homing.originMm.xMm).toBe(-295);
});

test('a profile from before homing methods and tools means what it did', () => {
  const { homing, positioning, tool } = loadProfile({ profile: 'tests/formats/rig-profile-1.yaml' });
  expect({ homing, positioning, tool }).toMatchObject({
    homing: { xy: 'switches', z: 'switches', confirmZ: false, originMm: { xMm: 0, yMm: 0, zMm: 0 } },
    tool: { touchZMm: 7.5, hoverZMm: 10.5 },
  });
});

test.each([
  ['pi-frame', 'xy: camera', 'xy: switches', 'the gpio driver has no switches'],
  ['pi-frame', 'buttonPin: 27', 'buttonPin: 23', 'pin 23 is used twice'],
  ['pi-frame', 'on: { pin: 26', 'on: { pin: 4', 'tool.on: pin 4 belongs to a motor'],
  ['pi-frame', 'off: { pin: 26, duty: 0 }', 'off: M107', 'tool.off: must be { pin, duty }'],
  ['grbl-plotter', 'up: M5', 'up: { pin: 3, duty: 0.1 }', 'gantry.zServo.up: must be G-code'],
  ['grbl-plotter', 'up: M5', 'up: "M5\\nG0 X900"', 'gantry.zServo.up: expected'],
  ['grbl-plotter', 'z: servo', 'z: hand', 'homing.z: must be "servo"'],
  ['grbl-plotter', 'zMm: [0, 5]', 'zMm: [0, 50]', "the servo's two positions"],
  ['ender-3', 'driver: auto', 'driver: repetier', 'expected a driver: auto, marlin'],
  ['ender-3', 'hoverZMm: 20 #', 'hoverZMm: .nan #', 'tool.hoverZMm'],
  ['manual', 'version: 1', 'version: 2', 'is of version 2, and this release reads up to 1'],
  ['manual', 'name: manual', 'name: manual\nlook: {}', '"look"'],
])('%s with "%s" changed to "%s" is refused', (name, from, to, complaint) => {
  expect(() => load(textOf(name).replace(from, to))).toThrow(complaint);
});

test.each(['7', '[]', 'gantry: 3'])('%j is no profile', (text) => {
  expect(() => load(text)).toThrow(/^The rig profile .* is invalid/);
});

test('places outside the travel, and a hover below the touch, are errors', () => {
  const broken = shipped.replace('look: { xMm: 5', 'look: { xMm: 500').replace('hoverZMm: 10.5', 'hoverZMm: 7.2');
  expect(() => load(broken)).toThrow(/look: X 500 mm is outside.*hoverZMm: must be above/);
});

test('a missing file and broken YAML each get one line', () => {
  expect(() => loadProfile({ profile: 'ender' })).toThrow(/^[^\n]*no such file.*simulator-moving-bed[^\n]*$/);
  expect(() => load('name: [sim\nversion: 1')).toThrow(/^[^\n]*cannot be read[^\n]*line \d[^\n]*$/);
});

test("a game's set-up is held to the same limits as the rest", () => {
  const broken = textOf('simulator-still-bed')
    .replace('xMm: [15, 205]', 'xMm: [15, 250]')
    .replace('touchZMm: 3.5,', 'touchZMm: 9,');
  expect(() => load(broken)).toThrow(
    /forGames\.gomoku\.tool\.hoverZMm: must be above.*forGames\.gomoku\.stones\.tray\.xMm: X 250/,
  );
});
