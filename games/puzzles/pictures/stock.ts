// The screenshots that specimens are made from. Each follows from its number alone.
import type { Point } from '../../../contracts/messages/geometry.ts';
import { type Dice, seededDice } from '../../../lib/specimens/dice.ts';
import { anyFace } from '../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../lib/specimens/specimen.ts';
import { type Progress, showPuzzle } from '../bench/played-puzzle.ts';
import { SAMPLES } from '../bench/samples.ts';
import { describeId } from '../rules/notations.ts';
import { puzzleOf } from '../schemas/names.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import { nearMiss } from './near-misses.ts';
import { hiddenOn, rule, type Ruling } from './ruling.ts';
import { dressed, kept, type Screenshot } from './screenshots.ts';
import { anyPort, isGrey, type Port, themeOf } from './themes.ts';

const STOCK: Record<Styles, number> = { trained: 3000, unseen: 400 };
const NEAR_MISS_SHARE = 0.2;
const LONGEST_PX = 1000;
const GAMES = [...SAMPLES].filter(([, { look }]) => look).map(([game]) => game);

function planOf(styles: Styles, number: number) {
  const dice = seededDice(7919 * (styles === 'unseen' ? STOCK.trained + number : number) + 1);
  const port = anyPort(dice, styles);
  const face =
    port === 'desktop' || (port === 'night' && dice.chance(0.6))
      ? { family: 'DejaVu Sans', weight: 700 }
      : anyFace(dice, styles);
  const theme = themeOf(dice, port);
  return { dice, port, face, theme, game: dice.chance(NEAR_MISS_SHARE) ? undefined : dice.pick(GAMES) };
}

/** Small print takes more pictures to learn, so it comes up twice as often. */
export function anyScreenshot(dice: Dice, styles: Styles): Promise<Screenshot> {
  for (;;) {
    const plan = planOf(styles, dice.whole(0, STOCK[styles] - 1));
    const hasSmallPrint = plan.game !== undefined && SAMPLES.get(plan.game)!.look!.hasSmallPrint;
    if ((hasSmallPrint && styles === 'trained') || dice.chance(0.5)) return screenshotOf(plan);
  }
}

function screenshotOf({ dice, port, face, theme, game }: ReturnType<typeof planOf>): Promise<Screenshot> {
  if (!game) return nearMiss(dice, port, theme, face);

  const look = SAMPLES.get(game)!.look!;
  const [preset, seed, progress] = [dice.pick(look.presets), dice.whole(1, 1e6), anyProgress(dice, port)];
  const form = dice.chance(0.18) ? look.nodesForm : undefined;
  const hasOwnColours = port === 'desktop' || port === 'night';
  const colours = hasOwnColours ? [] : look.colours(theme);
  const least = look.hasSmallPrint ? 0.4 : 0;
  const zoom = least + (1 - least) * (port === 'desktop' && dice.chance(0.5) ? 0.25 : dice.next());
  const isRedrawn = !hasOwnColours && look.ruling !== undefined && dice.chance(isGrey(port) ? 0.8 : 0.25);
  // The dots on its nodes are all that tells that form from a board with stones.
  const ruling =
    isRedrawn && !form
      ? { colour: colours[look.ruling!]!, weight: dice.next(), dash: dice.chance(0.4) ? dice.between(0.03, 0.1) : 0 }
      : undefined;
  if (ruling) colours[look.ruling!] = hiddenOn(theme.paper);

  return kept({ game, preset, seed, progress, form, colours, face, zoom, ruling }, async () => {
    const dealt = await generatePuzzle(game, preset, seed);
    // An ID leaves out that a puzzle only multiplies, which changes how it is drawn. Only a saved game can say so.
    const id = preset.endsWith('m') && progress.share > 0 && seed % 2 === 0 ? dealt.replace(':', 'm:') : dealt;
    const { width, height } = describeId(game, id);
    // Pearl's tiles can only be odd.
    const tile = Math.min(23 * 4.5 ** zoom, LONGEST_PX / (Math.max(width, height) + 2)) | 1;
    const environment = { ...(await dressed(puzzleOf(game).title, { tile, face, colours })), ...form?.environment };
    const { canvas, marks } = await showPuzzle({ environment }, game, id, progress, seededDice(seed));
    const first = (form ?? look).originPx?.(tile) ?? Math.floor(tile / 2) + 0.5;
    const origin: Point = [first, first];
    if (ruling) rule(canvas, theme.paper, origin, tile, inPixels(ruling, tile));
    const lattice = { width: width - (form ? 1 : 0), height: height - (form ? 1 : 0), origin, tile };
    return { canvas, name: game, port, lattice, puzzle: { game, id, marks, isOnNodes: form !== undefined } };
  });
}

const inPixels = (
  { colour, weight, dash }: Pick<Ruling, 'colour'> & { weight: number; dash: number },
  tile: number,
): Ruling => ({
  colour,
  reach: Math.floor((weight * tile) / 32),
  dashPx: Math.ceil(dash * tile),
});

function anyProgress(dice: Dice, port: Port): Progress {
  const share = dice.pick([0, 0, 0, dice.between(0.02, 0.3), dice.next(), dice.next(), dice.between(0.7, 1), 1]);
  return {
    share,
    // In grey, a mistake is hard to tell from other things.
    mistakeRate: dice.chance(isGrey(port) ? 0.1 : 0.35) ? dice.scale(0.02, 0.2) : 0,
    noteRate: dice.pick([0, 0, dice.next(), dice.next(), 1]),
    pencilRate: dice.pick([0, dice.next()]),
    isNight: port === 'night',
  };
}
