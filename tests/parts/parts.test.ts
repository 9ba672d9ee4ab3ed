// The printable parts, through the real OpenSCAD and PrusaSlicer.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run } from '../../scripts/benchmarks/labs/private-lab.ts';

/** A Prusa Mini's, the smallest among the presets. */
const BED_MM = 180;

const folder = mkdtempSync(join(tmpdir(), 'tablehand-parts-'));
const listed = [...readFileSync('docs/run/parts.md', 'utf8').matchAll(/`([a-z\d-]+)\.stl`/g)].map(([, name]) => name);
const parts = [...new Set(listed)].sort();

beforeAll(async () => expect(await run('scripts/parts', [folder])).toMatchObject({ status: 0, stderr: '' }));
afterAll(() => rmSync(folder, { recursive: true }));

test('the manual lists every part', () => {
  expect(readdirSync(folder).sort()).toEqual(parts.map((part) => `${part}.stl`).sort());
});

test.each(parts)('%s is one closed body that stands on the smallest bed, and slices', async (part) => {
  const stl = join(folder, `${part}.stl`);
  const corners = [...readFileSync(stl, 'utf8').matchAll(/vertex (.*)/g)].map(([, corner]) => corner);
  const edges = corners.map((corner, at) => [corner, corners[at % 3 === 2 ? at - 2 : at + 1]]);
  const directed = new Set(edges.map((edge) => edge.join()));
  expect(directed.size).toBe(edges.length);
  expect(edges.filter(([from, to]) => !directed.has([to, from].join()))).toEqual([]);

  const { stdout } = await run('prusa-slicer', ['--info', stl]);
  const info = Object.fromEntries([...stdout.matchAll(/^(\w+) = +(.*)/gm)].map(([, name, value]) => [name, value]));
  expect([info.manifold, Number(info.number_of_parts), Number(info.min_z)]).toEqual(['yes', 1, 0]);
  expect(Math.max(info.size_x, info.size_y, info.size_z)).toBeLessThanOrEqual(BED_MM);

  const gcode = join(folder, `${part}.gcode`);
  const sliced = await run('prusa-slicer', ['--export-gcode', '--layer-height', '0.2', '--output', gcode, stl]);
  expect(sliced.stdout + sliced.stderr).not.toMatch(/warning|empty layer/i);
  expect(Number(/filament used \[cm3\] = (\S+)/.exec(readFileSync(gcode, 'utf8'))[1])).toBeGreaterThan(0.1);
});

test.each(['sprung', 'gripper'])('nothing in %s.scad is in the way of anything else', async (source) => {
  const { stderr } = await run('openscad', [
    '-o',
    join(folder, 'clash.stl'),
    '-D',
    'part="clash"',
    `infra/parts/${source}.scad`,
  ]);
  expect(stderr).toContain('top level object is empty');
});

test('a size that cannot work is refused', async () => {
  const { stderr } = await run('openscad', ['-o', join(folder, 'pen.stl'), '-D', 'pen=14', 'infra/parts/pen.scad']);
  expect(stderr).toContain('That pen needs a wider shank');
});
