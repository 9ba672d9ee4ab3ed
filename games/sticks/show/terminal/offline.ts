import { z } from 'zod';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { Option } from 'commander';
import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure, messageOf, validate } from '../../../../contracts/messages/failure.ts';
import type { Answer, Offline, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/offline.ts';
import { longestSideOf, writeOutput } from '../../../../lib/terminal/output-files.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import { printDot } from '../../rules/dot.ts';
import { flipped } from '../../rules/flip.ts';
import { type PilePlan, PileScene, SURE } from '../../schemas/scene.ts';
import { warningsOf } from '../words.ts';

const vision = atStartUp(() => openCv().then(() => import('../../see/read.ts')));
const thinking = atStartUp(() => import('../../think/plan.ts'));

async function look({ bytes }: Photo, { game, size, corners }: ReadOptions): Promise<PileScene> {
  if (size || corners)
    throw new Failure(game ? 'bad-input' : 'no-grid', '--size and --corners are for grids, not sticks.');
  return (await vision()).readPile(bytes, { expected: game === 'sticks' });
}

interface Flags {
  dot?: string;
  flip?: [number, number][];
}

const stickPair = checkedBy(
  z.tuple([z.int().positive(), z.int().positive()]),
  (text) => text.split(',').map(Number),
  'Expected the numbers of two sticks, such as 3,7',
);

const solveOptions = () => [
  new Option('--dot <out.dot>', 'write which stick lies on which, for Graphviz').implies({ game: 'sticks' }),
  new Option('--flip <a,b>', 'turn the crossing of two sticks the other way up; may be repeated')
    .argParser((text, earlier: unknown[] = []) => [...earlier, stickPair(text)])
    .implies({ game: 'sticks' }),
];

export default {
  usage: {
    read: { summary: 'the pile of sticks' },
    solve: { summary: 'order each pile of sticks', options: solveOptions },
  },
  misuse: ({ dot, flip, game }, inputs) =>
    (dot ?? flip) && (inputs.length > 1 || game !== 'sticks') && '--dot and --flip take one pile of sticks at a time',
  look,
  read: (scene) => ({ fields: scene, text: () => showScene(scene) }),
  solve: (scene, options, { path, bytes }) => solve(scene, options, path, bytes),
  text: {
    recognises: (text) => /^\s*\{/.test(text),
    solve: (text, options, input) => solve(parseScene(text), options, input),
  },
} satisfies Offline<PileScene, Flags>;

function parseScene(text: string): PileScene {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const expected = 'A pile is a photo, or the one line of JSON that "read --json" prints for one';
    throw new Failure('bad-input', `${expected} (${messageOf(error)}).`);
  }
  return validate(PileScene, value, 'The pile', 'bad-input');
}

async function solve(seen: PileScene, options: SolveOptions & Flags, input: string, photo?: Buffer): Promise<Answer> {
  const scene = (options.flip ?? []).reduce(flipped, seen);
  const plan = (await thinking()).planPile(scene, undefined, options.timeMs);
  if (options.dot) await writeOutput('The graph', options.dot, { input }, printDot(scene, plan));
  const overlay =
    photo && (async () => (await import('../../see/overlay.ts')).pileOverlay(photo, scene, plan, longestSideOf(scene)));
  const difficulties = new Map(plan.lifts.map(({ stick, difficulty }) => [stick, difficulty]));
  const rated = scene.sticks.map((stick) => ({ ...stick, difficulty: difficulties.get(stick.id) }));
  const fields = { ...scene, sticks: rated, ...plan, difficulty: Object.fromEntries(difficulties) };
  return { fields, text: () => showPlan(scene, plan), overlay };
}

const CUT_SHORT = {
  order: 'The time ran out, so this is the best order found so far; --time-ms allows more.',
  ratings:
    'The time ran out, so this is the best order found so far, and its figures are rough; --time-ms allows more.',
};

const showPoint = (point: number[]) => `(${point.map(Math.round).join(', ')})`;

const headline = ({ sticks, crossings, confidence }: PileScene) =>
  `${count(sticks.length, 'stick')}, ${count(crossings.length, 'crossing')} (confidence ${confidence.toFixed(2)})`;

function doubts({ crossings, confidence }: PileScene): string[] {
  const doubtful = crossings.filter((crossing) => crossing.confidence < SURE);
  const pairs = doubtful.map(({ top, bottom, confidence }) => `${top} on ${bottom} (${confidence.toFixed(2)})`);
  return [
    ...(confidence < SURE ? ['The picture is blurred or crowded, so sticks may be missing or misplaced.'] : []),
    ...(pairs.length > 0 ? [`In doubt: ${pairs.join(', ')}. "solve --flip A,B" overrules a crossing.`] : []),
  ];
}

function showScene(scene: PileScene): string {
  const rows = scene.sticks.map(({ id, a, b, colour }) => {
    const below = scene.crossings.filter(({ top }) => top === id).map(({ bottom }) => bottom);
    const liesOn = below.length > 0 ? `, on ${below.sort((one, other) => one - other).join(', ')}` : '';
    return `${String(id).padStart(4)}  ${colour}  ${showPoint(a)} to ${showPoint(b)}${liesOn}`;
  });
  return [headline(scene), ...rows, ...doubts(scene)].join('\n');
}

function showPlan(scene: PileScene, plan: PilePlan): string {
  const row = (cells: (string | number)[]) =>
    `  ${cells.map((cell, column) => String(cell).padEnd([6, 7, 9, 12, 14][column] ?? 0)).join('')}`.trimEnd();
  const rows = plan.lifts.map((lift, turn) => {
    const { colour } = scene.sticks.find(({ id }) => id === lift.stick)!;
    return row([
      turn + 1,
      lift.stick,
      colour,
      lift.difficulty.toFixed(2),
      showPoint(lift.grip),
      warningsOf(plan, lift).join('; '),
    ]);
  });
  const rings = plan.interwoven.map(
    (group) => `Interwoven: ${group.join(', ')}. The least harmful way in is ${group[0]}.`,
  );
  return [
    headline(scene),
    row(['turn', 'stick', 'colour', 'difficulty', 'grip']),
    ...rows,
    ...rings,
    ...(plan.cutShort ? [CUT_SHORT[plan.cutShort]] : []),
    ...doubts(scene),
  ].join('\n');
}
