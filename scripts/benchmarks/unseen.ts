// Reads generated pictures in styles and fonts that training never saw, with no game named.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Label } from '../../contracts/pictures/label.ts';
import { filesOfCase } from '../../lib/cases/files.ts';
import { asLabel, tally } from '../../lib/cases/labels.ts';
import { mean } from '../../lib/geometry/statistics.ts';
import { photograph } from '../../lib/specimens/camera/photograph.ts';
import { seededDice } from '../../lib/specimens/dice.ts';
import { anySource, loadSources } from '../../lib/specimens/sources.ts';
import { loadOfflineGames } from '../../services/cli/commands/offline.ts';
import { judge, type Judged } from '../../services/cli/offline/cases.ts';

const LEAST_RIGHT = 0.98;
const MOST_WRONG = 0.001;
/** Far from those of training and calibration. */
const SEEDS_FROM = 900_000_000;
/** Each band of confidence begins at one of these. */
const BANDS = [0, 0.8, 0.9, 0.99, 0.999];

interface Options {
  pictures: number;
  firstSeed: number;
  only?: string[];
  keep?: string;
}

interface Trial extends Judged {
  group: 'games' | 'nearMisses' | 'spoilt';
  kind: string;
  style: string;
}

export async function benchUnseen({ pictures, firstSeed, only, keep }: Options) {
  const [games, all] = await Promise.all([loadOfflineGames(), loadSources()]);
  const sources = all.filter(({ name }) => only?.includes(name) ?? true);
  if (sources.length === 0) throw new Error(`--only takes ${all.map(({ name }) => name).join(', ')}.`);
  if (keep) await mkdir(keep, { recursive: true });

  const trials: Trial[] = [];
  const inGroup = (wanted: Trial['group']) => trials.filter(({ group }) => group === wanted);
  // A source of near misses alone would never come to an end.
  for (let seed = firstSeed; inGroup('games').length < pictures && trials.length < 2 * pictures; seed++) {
    const dice = seededDice(SEEDS_FROM + seed);
    const specimen = await anySource(sources, dice).pictures.draw(dice, 'unseen');
    if (specimen.kind && !specimen.answer) continue;
    const { bytes, spoilt } = await photograph(specimen, dice);
    const truth = await asLabel(specimen.answer ?? { game: null });
    const group = !specimen.kind ? 'nearMisses' : spoilt ? 'spoilt' : 'games';
    const judged = await judge(games, { path: `seed ${seed}`, bytes }, truth);
    const trial: Trial = {
      ...judged,
      group,
      kind: (group === 'spoilt' ? spoilt : specimen.kind) ?? 'none',
      style: specimen.style,
    };
    trials.push(trial);
    if (trial.verdict === 'right' || (group === 'spoilt' && trial.verdict === 'refused')) continue;
    const outcome =
      trial.error?.message ?? `read as ${trial.reading!.game} at ${confidenceOf(trial.reading).toFixed(3)}`;
    console.error(`seed ${seed}, ${trial.kind} (${trial.style}; ${specimen.medium}), ${trial.verdict}: ${outcome}`);
    if (keep) await save(keep, `${trial.verdict}-${group}-${seed}`, bytes, truth);
  }
  for (const { pictures: source } of all) await source.close?.();

  const [honest, nearMisses, spoilt] = [inGroup('games'), inGroup('nearMisses'), inGroup('spoilt')];
  const { right, refused, wrong } = tally(honest);
  const othersWrong = tally([...nearMisses, ...spoilt]).wrong;
  return {
    ...{ pictures: honest.length, right, refused, wrong },
    byKind: tallyBy(honest, ({ kind }) => kind),
    byStyle: tallyBy(honest, ({ style }) => style),
    nearMisses: { pictures: nearMisses.length, wrong: tally(nearMisses).wrong },
    spoilt: tallyBy(spoilt, ({ kind }) => kind),
    calibration: calibrationOf(trials.filter(({ reading }) => reading)),
    passed: right >= LEAST_RIGHT * honest.length && wrong <= MOST_WRONG * honest.length && othersWrong === 0,
  };
}

async function save(folder: string, stem: string, picture: Buffer, label: Label): Promise<void> {
  for (const { name, bytes } of filesOfCase(stem, picture, label)) await writeFile(join(folder, name), bytes);
}

/** A trial counts under each word that it is given. */
function tallyBy(trials: Trial[], wordsOf: (trial: Trial) => string) {
  const has = (trial: Trial) => wordsOf(trial).split(/,? /);
  const words = [...new Set(trials.flatMap(has))].sort();
  return Object.fromEntries(words.map((word) => [word, tally(trials.filter((trial) => has(trial).includes(word)))]));
}

const confidenceOf = (reading?: Label) => Number(reading?.confidence ?? 1);

/** In each band, the share of answers that were right should be no less than their confidence. */
function calibrationOf(answered: Trial[]) {
  return BANDS.flatMap((from, at) => {
    const inBand = answered.filter(
      ({ reading }) => confidenceOf(reading) >= from && confidenceOf(reading) < (BANDS[at + 1] ?? Infinity),
    );
    if (inBand.length === 0) return [];
    const confidence = rounded(mean(inBand.map(({ reading }) => confidenceOf(reading))), 4);
    return { from, answers: inBand.length, confidence, right: rounded(1 - tally(inBand).wrong / inBand.length, 4) };
  });
}
