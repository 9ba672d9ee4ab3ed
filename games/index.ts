// The games that come with Tablehand. A photo of an unnamed game is tried as each in this order.
export const GAME_FOLDERS: string[] = [
  'puzzles/unruly',
  'puzzles/lightup',
  'puzzles/fifteen',
  'puzzles/galaxies',
  'puzzles/keen',
  'puzzles/loopy',
  'puzzles/pearl',
  'puzzles/range',
  'puzzles/tents',
  'puzzles/solo',
  'puzzles/magnets',
  'puzzles/towers',
  'puzzles/undead',
  'puzzles/unequal',
  'gomoku',
  'sticks',
].map((folder) => new URL(`${folder}/`, import.meta.url).href);
