// What the networks see of a puzzle's signs, as a choice among the game's own values for each place.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import { type Grid, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { EMPTY } from '../rules/grid.ts';
import { boxAt, CLUE, ENTRY, layerName, NOTES, type Signs } from '../rules/signs.ts';
import { oddsOf, ownOf, renamed, weighed } from './choices.ts';
import { byTheirInks } from './colours/inks.ts';

/** Whether a text can stand at the place with this index. */
export type Allows = (text: string, index: number) => boolean;

export const numbersFrom =
  (least: number, most: number): Allows =>
  (text) =>
    String(Number(text)) === text && Number(text) >= least && Number(text) <= most;

/** A place that is less likely than this to be written on is not worth reading. */
const WORTH_READING = 2e-4;
/** One network may be wrong however sure it is, so where the two disagree on whether a place is blank, both count. */
const DISAGREEMENT = 0.03;

/** Most puzzles are pictured before they are played. Unless one mark is this sure, each is so much less likely. */
const FIRST_MARK = { sure: 0.95, discount: 0.005 };

export class Sight implements GridSize {
  readonly width: number;
  readonly height: number;
  private readonly seen = new Map<string, Choice[]>();
  private readonly texts = new Map<string, (Choice | undefined)[]>();

  constructor(
    readonly grid: Grid,
    private readonly kind: string,
    private readonly signs: Signs,
    /** Of the puzzle that is being played, and must be in view. */
    readonly knownId?: string,
  ) {
    ({ width: this.width, height: this.height } = grid);
  }

  /** The class at each place of a layer. */
  classes(layer: string): Choice[] {
    if (!this.seen.has(layer)) this.seen.set(layer, this.classesOf(layer));
    return this.seen.get(layer)!;
  }

  /** The texts of clues, and the other classes that are `kept`. All else is nothing. */
  clues(layer: string, allows: Allows, kept: string[] = []): Choice[] {
    const { places, classes, box } = this.signs.layers[layer]!;
    if (classes.length > 0) return this.read(layer, allows, [CLUE], kept);
    const all = places(this);
    return this.grid
      .textsIn(all.map((place, index) => ({ box: boxAt(place, box!), allows: (text) => allows(text, index) })))
      .map((text, index) => ({ ...renamed(text, (value) => value || EMPTY), place: all[index]! }));
  }

  /** What is written at each place, supposing that it holds no clue. */
  entries(layer: string, allows: Allows): Choice[] {
    return this.read(layer, allows, [CLUE, ENTRY], []);
  }

  /** Whether something that is no part of the puzzle lies there. */
  isHidden([x, y]: Point): boolean {
    const layers = Object.keys(this.signs.layers).filter((layer) => this.signs.layers[layer]!.classes.length > 0);
    return layers.some((layer) =>
      this.classes(layer).some(
        (one) => one.place[0] === x && one.place[1] === y && one.options[0].value === SOMETHING_ELSE,
      ),
    );
  }

  private classesOf(layer: string): Choice[] {
    const { places, marks = [], inkBox } = this.signs.layers[layer]!;
    const seen = places(this).map((place) => this.grid.classesAt(layerName(this.kind, layer), place));
    const classes = byTheirInks(this.grid, seen, inkBox);
    const isSureMark = (one: Choice) => marks.some((mark) => oddsOf(one, mark) > FIRST_MARK.sure);
    if (marks.length === 0 || this.knownId || classes.some(isSureMark)) return classes;
    return classes.map(({ place, options }) =>
      weighed(
        place,
        options.map(({ value, cost }) => [value, Math.exp(-cost) * (marks.includes(value) ? FIRST_MARK.discount : 1)]),
      ),
    );
  }

  private read(layer: string, allows: Allows, wanted: string[], kept: string[]): Choice[] {
    const classes = this.classes(layer);
    if (!this.texts.has(layer)) this.texts.set(layer, this.textsOn(layer, classes, allows));
    return classes.map(({ place, options }, index) => {
      const text = this.texts.get(layer)![index];
      const blank = text ? oddsOf(text, '') + oddsOf(text, SOMETHING_ELSE) : 1;
      const written = text && renamed(text, (value) => value || SOMETHING_ELSE);
      // An entry reads clearly; print that shows through the page, or pencil marks, are not.
      const clarity = written ? Math.exp(-2 * (ownOf(written).options[0]?.cost ?? Infinity)) : 0;
      const weights = options.flatMap(({ value, cost }): [string, number][] => {
        const odds = Math.exp(-cost);
        if (value === SOMETHING_ELSE) return [[value, odds]];
        if (value === NOTES) return [[EMPTY, odds]];
        if (value !== CLUE && value !== ENTRY)
          return [[kept.includes(value) ? value : EMPTY, odds * Math.max(blank, DISAGREEMENT)]];
        const support = value === ENTRY ? clarity : 1 - (text ? oddsOf(text, '') : 0);
        return (written?.options ?? []).map((option) => [
          wanted.includes(value) ? option.value : EMPTY,
          odds * Math.max(support, DISAGREEMENT) * Math.exp(-option.cost),
        ]);
      });
      return weighed(place, weights);
    });
  }

  private textsOn(layer: string, classes: Choice[], allows: Allows): (Choice | undefined)[] {
    const written = classes.flatMap((one, index) =>
      oddsOf(one, CLUE) + oddsOf(one, ENTRY) > WORTH_READING ? [index] : [],
    );
    const texts = this.grid.textsIn(
      written.map((index) => ({
        box: boxAt(classes[index]!.place, this.signs.layers[layer]!.box!),
        allows: (text) => allows(text, index),
      })),
    );
    return classes.map((_, index) => texts[written.indexOf(index)]);
  }
}
