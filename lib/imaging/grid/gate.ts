/** The probability that the gate must give a game, for each thing that is concluded from it. */
export const GATE = {
  /** No other kind of drawing is looked for. */
  certain: 0.98,
  /** The rules need not confirm it. Other puzzles that look like one of forty reach 0.9. */
  clear: 0.95,
  /** It is no unknown variant of the game, which the rules could not tell. */
  noVariant: 0.9,
  /** It is read although nobody has named it, and no other grid is looked for. */
  sure: 0.8,
  /** A refusal names it. */
  probable: 0.5,
  /** It is read if rules will check it. */
  likely: 0.15,
  /** It is read if it is named. Below this, a grid is taken only if it shows what a job expects. */
  plausible: 0.02,
};
