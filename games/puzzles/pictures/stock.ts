// The screenshots that specimens are made from. Each follows from its number alone.
import { createHash } from 'node:crypto';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { gameOf } from '../../../lib/imaging/grid/grid.ts';
import { type Dice, seededDice } from '../../../lib/specimens/dice.ts';
import { anyFace, type Face } from '../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../lib/specimens/specimen.ts';
import { type Progress, showPuzzle } from '../bench/played-puzzle.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { describeId } from '../rules/notations.ts';
import { puzzleOf } from '../schemas/names.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import type { Theme } from './look.ts';
import { nearMiss } from './near-misses.ts';
import { hiddenOn, rule, type Ruling } from './ruling.ts';
import { dressed, kept, type Screenshot } from './screenshots.ts';
import { anyPort, isGrey, type Port, themeOf } from './themes.ts';

/** Of each kind of puzzle, and of the near misses. */
const STOCK: Record<Styles, number> = { trained: 400, unseen: 20 };
const LONGEST_PX = 920;

/** Without a kind, a near miss. */
export function anyScreenshot(kind: string | undefined, outerDice: Dice, styles: Styles): Promise<Screenshot> {
  const number = outerDice.whole(0, STOCK[styles] - 1);
  const dice = seededDice(createHash('sha1').update(`${kind} ${styles} ${number}`).digest().readUInt32BE());
  const port = anyPort(dice, styles);
  const face =
    port === 'desktop' || (port === 'night' && dice.chance(0.6))
      ? { family: 'DejaVu Sans', weight: 700 }
      : anyFace(dice, styles);
  const theme = themeOf(dice, port);
  return kind ? screenshotOf(kind, dice, port, theme, face) : nearMiss(dice, port, theme, face);
}

function screenshotOf(kind: string, dice: Dice, port: Port, theme: Theme, face: Face): Promise<Screenshot> {
  const [game, look] = [gameOf(kind), SAMPLES_BY_KIND.get(kind)!.look!];
  const [preset, seed, progress] = [dice.pick(look.presets), dice.whole(1, 1e6), anyProgress(dice, port)];
  // Missed and stray taps leave many places wrong, and mostly with the mark that one tap makes.
  if (seed % 6 === 0 && !isGrey(port))
    Object.assign(progress, { share: 0.2 + (seed % 7) / 8, mistakeRate: 0.2 + (seed % 5) / 8, isOneTap: seed % 4 > 0 });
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

  return kept({ kind, preset, seed, progress, form, colours, face, zoom, ruling }, async () => {
    const dealt = describeId(game, await generatePuzzle(game, preset, seed)).id;
    const id = (progress.share > 0 && seed % 2 === 0 && look.asSaved?.(dealt, preset)) || dealt;
    const { width, height } = describeId(game, id);
    const margins = look.margins?.({ width, height }, id) ?? { left: 0, top: 0, right: 0, bottom: 0 };
    const cells = 2 + Math.max(margins.left + width + margins.right, margins.top + height + margins.bottom);
    const spacing = (look.pitchPx?.(LONGEST_PX) ?? LONGEST_PX) / LONGEST_PX;
    // Pearl's tiles can only be odd.
    const odd = Math.min(23 * 4.5 ** zoom, LONGEST_PX / (cells * spacing)) | 1;
    const tile = look.tileOf?.(odd) ?? odd;
    const environment = { ...(await dressed(puzzleOf(game).title, { tile, face, colours })), ...form?.environment };
    const { canvas, ...shown } = await showPuzzle({ environment }, kind, id, progress, seededDice(seed));
    const first = (form ?? look).originPx?.(tile, id) ?? Math.floor(tile / 2) + 0.5;
    const origin: Point = typeof first === 'number' ? [first, first] : first;
    const pitch = look.pitchPx?.(tile) ?? tile;
    if (ruling) rule(canvas, theme.paper, origin, pitch, inPixels(ruling, tile));
    const lattice = { width: width - (form ? 1 : 0), height: height - (form ? 1 : 0), origin, tile: pitch };
    return { canvas, name: game, port, lattice, puzzle: { game, kind, ...shown, isOnNodes: form !== undefined } };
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
