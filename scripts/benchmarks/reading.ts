// Times the reading of webcam frames, each beside its own decoding, so that the ratios hold on any machine.
import sharp from 'sharp';
import { gamesOf } from '../../contracts/games/installed.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Label } from '../../contracts/pictures/label.ts';
import { asLabel } from '../../lib/cases/labels.ts';
import { median } from '../../lib/geometry/statistics.ts';
import { photograph } from '../../lib/specimens/camera/photograph.ts';
import { seededDice } from '../../lib/specimens/dice.ts';
import { anySource, loadSources, type Source } from '../../lib/specimens/sources.ts';
import type { ReadOptions } from '../../lib/terminal/offline.ts';
import { loadOfflineGames } from '../../services/cli/commands/offline.ts';
import { judge } from '../../services/cli/offline/cases.ts';

const FRAME = { widthPx: 1280, heightPx: 720 };
/** As multiples of the decoding. */
const MOST = { fromNothing: 10, known: 3 };
const FRAME_MS = 1000 / 30;
const WARM_UP_FRAMES = 6;

interface Frame {
  bytes: Buffer;
  truth: Label;
  options?: ReadOptions;
}

export async function benchReading({ frames, firstSeed }: { frames: number; firstSeed: number }) {
  sharp.concurrency(1);
  const [games, sources] = await Promise.all([loadOfflineGames(), loadSources()]);
  const framesOf = (plugin: string) => {
    const names = gamesOf({ name: plugin }).map(({ name }) => name);
    return makeFrames(
      sources.filter(({ name }) => names.includes(name)),
      frames,
      firstSeed,
    );
  };
  const [puzzles, boards, piles] = [await framesOf('puzzles'), await framesOf('gomoku'), await framesOf('sticks')];
  for (const { pictures } of sources) await pictures.close?.();

  const decodings: number[] = [];
  async function time(some: Frame[]) {
    // What has been found in a picture is kept for as long as its Buffer is the same.
    const read = ({ bytes, truth, options }: Frame) =>
      judge(games, { path: 'frame', bytes: Buffer.from(bytes) }, truth, options);
    for (const frame of some.slice(0, WARM_UP_FRAMES)) await read(frame);
    const trials = [];
    for (const frame of some) {
      const began = performance.now();
      await sharp(frame.bytes).raw().toBuffer();
      const decoded = performance.now();
      trials.push({ frame, ...(await read(frame)), ms: performance.now() - decoded });
      decodings.push(decoded - began);
    }
    return {
      ms: rounded(median(trials.map(({ ms }) => ms)), 1),
      right: trials.filter(({ verdict }) => verdict === 'right'),
    };
  }

  const [puzzle, board] = [await time(puzzles), await time(boards)];
  const knownBoard = await time(board.right.map(({ frame, reading }) => ({ ...frame, options: placeIn(reading!) })));
  const pile = await time(piles);
  const decodeMs = rounded(median(decodings), 2);
  return {
    ...{ puzzleMs: puzzle.ms, boardMs: board.ms, knownBoardMs: knownBoard.ms, pileMs: pile.ms, decodeMs, frames },
    right: {
      puzzles: puzzle.right.length,
      boards: board.right.length,
      knownBoards: knownBoard.right.length,
      piles: pile.right.length,
    },
    passed:
      Math.max(puzzle.ms, board.ms) <= MOST.fromNothing * decodeMs &&
      knownBoard.ms <= Math.min(MOST.known * decodeMs, FRAME_MS),
  };
}

/** What a job knows of its board after the first look. */
const placeIn = ({ game, size, corners, inSquares = false }: Label) =>
  ({ game, size: { width: size, height: size }, corners, inSquares }) as ReadOptions;

async function makeFrames(sources: Source[], count: number, firstSeed: number): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (let seed = firstSeed; frames.length < count; seed++) {
    const dice = seededDice(seed);
    const specimen = await anySource(sources, dice).pictures.draw(dice, 'unseen');
    if (!specimen.answer || specimen.medium === 'file') continue;
    const { bytes } = await photograph(specimen, dice, { size: FRAME, unspoilt: true });
    frames.push({ bytes, truth: await asLabel(specimen.answer) });
  }
  return frames;
}
