import { isPress } from '../../contracts/scene.ts';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { problemOf } from '../../contracts/failure.ts';
import { rounded } from '../../contracts/geometry.ts';
import { type Cell, EMPTY, fromRows, parseId, TAP_CYCLE, toRows } from '../../contracts/puzzles/unruly.ts';
import type { Scene } from '../../contracts/scene.ts';
import { sleep } from '../../services/runtime/waiting.ts';
import { Desktop } from '../../services/simulator/phone/desktop.ts';
import { generatePuzzle, PuzzleApp, screenshot } from '../../services/simulator/phone/puzzle-app.ts';
import { type Random, seededRandom } from '../../services/simulator/random.ts';
import { solve } from '../../services/solver/solve.ts';
import { loadOpenCv } from '../../services/vision/opencv.ts';
import { readPicture } from '../../services/vision/read.ts';
import { median, range } from '../../services/vision/statistics.ts';
import { handheldPhoto } from './handheld-photo.ts';

const PRESETS = ['6x6dn', '8x8dt', '8x8dn', '10x10dn', '14x14dn', '8x12dn', '12x6dn'];
/** A fresh puzzle; one under way, read as the planner does with its ID known; and one under way with no hint. */
const KINDS = ['fresh', 'playedKnown', 'fresh', 'playedUnknown'] as const;

export async function benchVision({ photos, firstSeed, keep }: { photos: number; firstSeed: number; keep?: string }) {
  await loadOpenCv(console.error);
  const desktop = await Desktop.start();
  const tallies: Record<string, Record<string, number>> = {};
  const times: number[] = [];
  try {
    for (const seed of range(photos, firstSeed)) {
      const random = seededRandom(seed);
      const kind = KINDS[seed % KINDS.length]!;
      const id = await generatePuzzle('unruly', PRESETS[seed % PRESETS.length]!, seed);
      const { canvas, cells } = await showPuzzle(desktop, id, kind === 'fresh' ? 0 : random.between(0.2, 1.3), random);
      const photo = await handheldPhoto(canvas, random);

      const began = performance.now();
      const [verdict, detail] = await readPicture(photo, kind === 'playedKnown' ? { game: 'unruly', id } : {}).then(
        (scene) => [judge(scene, id, cells), scene.id] as const,
        (error: unknown) => ['refused', problemOf(error).message] as const,
      );
      times.push(performance.now() - began);
      (tallies[kind] ??= { right: 0, marksTakenForClues: 0, refused: 0, wrong: 0 })[verdict]!++;
      if (verdict === 'right') continue;
      console.error(`seed ${seed} ${kind} ${id.split(':')[0]} ${verdict}: ${detail}`);
      if (keep) await mkdir(keep, { recursive: true }).then(() => writeFile(join(keep, `${seed}.jpg`), photo));
    }
  } finally {
    await desktop.close();
  }
  return { photos, ...tallies, medianMs: rounded(median(times), 0) };
}

/** Plays a share of the cells in the real app, with some mistakes, so that it draws its red warnings too. */
export async function showPuzzle(desktop: Desktop, id: string, share: number, random: Random, mistakeRate = 0.05) {
  const fresh = await screenshot(desktop, 'unruly', id);
  const { givens: cells, width } = parseId(id);
  if (share === 0) return { canvas: fresh, cells };

  const app = await PuzzleApp.launch(desktop, 'unruly', id, fresh);
  const cellPx = fresh.width / (width + 1);
  for (const { x, y } of solve({ game: 'unruly', id }, 10_000).gestures.filter(isPress)) {
    const index = Math.floor(y) * width + Math.floor(x);
    if (index > share * cells.length || random.next() < mistakeRate) continue;
    app.touch([(x + 0.5) * cellPx, (y + 0.5) * cellPx], false);
    cells[index] = TAP_CYCLE[TAP_CYCLE.indexOf(cells[index]!) + 1]!;
  }
  await sleep(1200);
  const canvas = await app.picture();
  await app.close();
  return { canvas, cells };
}

function judge(scene: Scene, id: string, cells: Cell[]) {
  const truth = parseId(id);
  const clues = parseId(scene.id).givens;
  const seen = fromRows(scene.marks!, scene).map((mark, index) => (mark === EMPTY ? clues[index]! : mark));
  const lostAClue = truth.givens.some((given, index) => given !== EMPTY && clues[index] === EMPTY);
  if (toRows(seen, scene.width).join() !== toRows(cells, truth.width).join() || lostAClue) return 'wrong';
  return clues.join() === truth.givens.join() ? 'right' : 'marksTakenForClues';
}
