import { lightnessOf, mixed, shaded } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import type { Grain } from '../../../lib/specimens/grain.ts';
import type { Styles } from '../../../lib/specimens/specimen.ts';
import { SHEET_INKS } from '../rules/layout.ts';

type Material = Grain | 'plain';

export interface Theme {
  name: string;
  /** Real stones stand on a `board` or a `sheet`. A `program` and a `book` draw theirs. */
  form: 'board' | 'sheet' | 'program' | 'book';
  material: Material;
  ground: Rgb;
  ink: Rgb;
}

type Recipe = [form: Theme['form'], material: Material, ground: (dice: Dice) => Rgb, share: number];

const hued = (red: number, green: number, blue: number): Rgb => [red, red * green, red * green * blue];
const timber = (dice: Dice) => hued(dice.between(0.62, 0.98), dice.between(0.66, 0.9), dice.between(0.3, 0.88));
const darkTimber = (dice: Dice) => hued(dice.between(0.35, 0.65), dice.between(0.5, 0.8), dice.between(0.5, 0.85));
const amber = (dice: Dice) => hued(dice.between(0.8, 1), dice.between(0.58, 0.9), dice.between(0, 0.75));
const card = (dice: Dice) => dice.tinted(mixed(grey(dice.between(0.5, 0.88)), timber(dice), dice.next() ** 2), 0.06);
const white = (dice: Dice) => dice.tinted(grey(dice.between(0.82, 0.97)), 0.02);
const vivid = (dice: Dice): Rgb => [dice.between(0.1, 0.9), dice.between(0.2, 0.85), dice.between(0.1, 0.9)];
const pale = (dice: Dice) => mixed(vivid(dice), grey(0.95), dice.between(0.4, 0.85));
const dark = (dice: Dice) => dice.tinted(grey(dice.between(0.17, 0.38)), dice.pick([0.05, 0.4]));
const fromBytes = (ink: readonly number[]) => ink.map((level) => level / 255) as Rgb;

const RECIPES: Record<Styles, Record<string, Recipe>> = {
  trained: {
    wood: ['board', 'wood', timber, 18],
    'dark wood': ['board', 'wood', darkTimber, 3],
    bamboo: ['board', 'bamboo', timber, 4],
    lacquer: ['board', 'plain', amber, 3],
    'painted board': ['board', 'mottled', dark, 2],
    card: ['sheet', 'mottled', card, 8],
    vinyl: ['sheet', 'plain', vivid, 3],
    'pale vinyl': ['sheet', 'plain', pale, 4],
    paper: ['sheet', 'plain', white, 4],
    cloth: ['sheet', 'cloth', (dice) => dice.pick([vivid, card, timber])(dice), 2],
    'own print': ['sheet', 'plain', (dice) => dice.tinted(fromBytes(SHEET_INKS.paper), 0.04), 5],
    'wooden program': ['program', 'wood', (dice) => dice.pick([timber, amber])(dice), 10],
    'amber program': ['program', 'plain', amber, 10],
    'coloured program': ['program', 'plain', (dice) => dice.pick([vivid, pale, card])(dice), 6],
    'dark program': ['program', 'plain', dark, 4],
    book: ['book', 'plain', (dice) => (dice.chance(0.6) ? grey(1) : white(dice)), 10],
    'tinted book': ['book', 'plain', (dice) => dice.pick([amber, pale])(dice), 4],
  },
  unseen: {
    cork: ['board', 'mottled', timber, 2],
    marble: ['board', 'mottled', pale, 1],
    'stained wood': ['board', 'wood', (dice) => mixed(timber(dice), vivid(dice), 0.5), 2],
    felt: ['sheet', 'cloth', darkTimber, 1],
    'bamboo program': ['program', 'bamboo', amber, 2],
    'linen program': ['program', 'cloth', pale, 1],
    newsprint: ['book', 'mottled', (dice) => mixed(white(dice), timber(dice), 0.3), 2],
  },
};

export function anyTheme(dice: Dice, styles: Styles, named?: string): Theme {
  const recipes = RECIPES[styles];
  const name =
    named ?? dice.pick(Object.entries(recipes).flatMap(([key, recipe]) => Array<string>(recipe[3]).fill(key)));
  const [form, material, anyGround] = recipes[name]!;
  const ground = anyGround(dice);
  return {
    name,
    form,
    material,
    ground,
    ink: name === 'own print' ? fromBytes(SHEET_INKS.lines) : inkOn(ground, dice),
  };
}

function inkOn(ground: Rgb, dice: Dice): Rgb {
  const lightness = lightnessOf(ground);
  const isLight = lightness < 0.3 || dice.chance(lightness < 0.45 ? 0.5 : lightness < 0.68 ? 0.06 : 0);
  const black = grey(dice.between(0, 0.15));
  const full = isLight
    ? dice.tinted(grey(0.9), 0.12)
    : dice.pick([black, black, black, shaded(ground, 0.3), shaded(vivid(dice), 0.7 * lightness)]);
  return mixed(ground, full, dice.chance(0.3) ? dice.between(0.35, 0.8) : 1);
}
