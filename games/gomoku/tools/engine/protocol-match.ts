import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { decodeText } from '../../../../lib/system/text.ts';
import { readInput } from '../../../../lib/terminal/inputs.ts';
import type { Rule } from '../../rules/board.ts';
import { type GameFormat, PRINTERS } from '../../rules/formats/formats.ts';
import { Engine } from '../../think/engine.ts';
import { type GameResult, playMatch, pointsOf } from './match.ts';
import { levelOpenings, parseOpenings } from './openings.ts';
import { ProtocolPlayer } from '../../show/terminal/protocol-player.ts';

export interface MatchOptions {
  pairs?: number;
  openings?: string;
  seed: number;
  size: number;
  rule: Rule;
  timeMs: number;
  secondTimeMs?: number;
  firstNodes?: number;
  secondNodes?: number;
  graceMs: number;
  save?: string;
  format: GameFormat;
}

const DEFAULT_PAIRS = 25;
/** A limit on nodes must be reached before any on time. */
const NODE_LIMITED_TURN_MS = 30_000;

async function openingsFor({ openings: file, pairs, seed, size, rule }: MatchOptions) {
  if (!file) return levelOpenings(new Engine(), seededRandom(seed), pairs ?? DEFAULT_PAIRS, { size, rule });
  const listed = parseOpenings(decodeText(await readInput(file)), { size, rule });
  return Array.from({ length: pairs ?? listed.length }, (_, pair) => listed[pair % listed.length]!);
}

export async function runMatch(firstCommand: string, secondCommand: string, options: MatchOptions) {
  const { timeMs, secondTimeMs = timeMs, graceMs, save, format } = options;
  const playerOf = (command: string, turnMs: number, maxNodes?: number) =>
    new ProtocolPlayer(command, { turnMs: maxNodes ? NODE_LIMITED_TURN_MS : turnMs, maxNodes, graceMs });
  const first = playerOf(firstCommand, timeMs, options.firstNodes);
  const second = playerOf(secondCommand, secondTimeMs, options.secondNodes);
  const openings = await openingsFor(options);
  if (save) mkdirSync(save, { recursive: true });

  let played = 0;
  let points = 0;
  function report(result: GameResult) {
    const { game, colour, outcome, fault = '' } = result;
    points += pointsOf(result);
    const ending = outcome === 'draw' ? 'drew' : outcome === colour ? 'won' : 'lost';
    console.error(`${points}/${++played}: ${ending} as ${colour}, with ${game.stones.length} stones. ${fault}`.trim());
    if (save) writeFileSync(join(save, `${String(played).padStart(4, '0')}.${format}`), PRINTERS[format](game));
  }

  try {
    return { ...(await playMatch([first, second], openings, report)), first: first.timing(), second: second.timing() };
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}
