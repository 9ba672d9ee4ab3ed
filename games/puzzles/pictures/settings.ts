// The ways in which a puzzle is set in a picture. Each paints all but the puzzle, and says where that may lie.
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import { type Dice, grey } from '../../../lib/specimens/dice.ts';
import type { Furnisher } from './furniture.ts';
import { hexOf } from './look.ts';

export interface Room {
  dice: Dice;
  furnisher: Furnisher;
  screen: Box;
  /** As a canvas takes them. */
  paper: string;
  ink: string;
  symbols: string[];
}

export interface Setting {
  /** The picture's width over its height. */
  shape: (dice: Dice) => number;
  furnish: (room: Room) => Box;
}

function barColours({ dice, paper, ink }: Room): [bar: string, onBar: string] {
  const dark = `#${hexOf(dice.tinted(grey(dice.between(10, 70)), dice.pick([0.1, 0.1, 0.9])))}`;
  return dice.pick<[string, string]>([
    [dark, '#f4f4f4'],
    [dark, '#fff'],
    ['#24262b', '#f4f4f4'],
    ['#f8f8f8', dice.pick(['#07f', '#111'])],
    [paper, ink],
  ]);
}

function app(room: Room, hasKeysAside: boolean): Box {
  const { dice, furnisher, screen, symbols, ink } = room;
  const [bar, onBar] = barColours(room);
  const row =
    Math.max(screen.right - screen.left, screen.bottom - screen.top) *
    (hasKeysAside ? dice.between(0.03, 0.045) : dice.between(0.045, 0.07));
  const head = { ...screen, bottom: screen.top + 1.6 * row };
  const middle = (head.left + head.right) / 2;
  furnisher.fill(head, bar);
  furnisher.words({ ...head, bottom: head.top + 0.5 * row }, onBar);
  furnisher.words({ ...head, top: head.bottom - row, right: middle }, onBar);
  furnisher.keypad({ ...head, top: head.bottom - row, left: head.right - 3 * row }, [], 3, 1, onBar);

  const count = symbols.length + dice.whole(2, 4);
  const lines = Math.max(dice.whole(1, 2), Math.ceil(count / 9));
  const pad = hasKeysAside
    ? { ...screen, top: head.bottom, left: screen.right - 1.5 * lines * row }
    : { ...screen, top: screen.bottom - lines * row };
  furnisher.fill(pad, bar);
  const along = Math.ceil(count / lines);
  furnisher.keypad(pad, symbols, hasKeysAside ? lines : along, hasKeysAside ? along : lines, onBar);
  const free = { ...screen, top: head.bottom, ...(hasKeysAside ? { right: pad.left } : { bottom: pad.top }) };
  if (dice.chance(0.3)) furnisher.fill({ ...free, bottom: free.top + 1.5 }, onBar);
  if (dice.chance(0.7)) return free;
  furnisher.words({ ...free, top: free.bottom - 0.6 * row }, ink);
  return { ...free, bottom: free.bottom - 0.6 * row };
}

/** A desktop's window, a web page or a printed one. */
function page({ dice, furnisher, screen, ink }: Room): Box {
  const row = (screen.bottom - screen.top) * dice.between(0.03, 0.055);
  const [above, below, isWhite] = [dice.whole(1, 3), dice.whole(0, 4), dice.chance(0.5)];
  const colour = isWhite ? '#222' : ink;
  if (isWhite) furnisher.fill(screen, dice.pick(['#fff', '#f2f1f0']));
  for (let line = -below; line < above; line++) {
    const top = (line < 0 ? screen.bottom : screen.top) + line * row;
    const strip = { ...screen, top, bottom: top + row };
    if (dice.chance(0.2)) furnisher.keypad(strip, [], dice.whole(4, 9), 1, colour);
    else furnisher.words(strip, colour);
  }
  return { ...screen, top: screen.top + above * row, bottom: screen.bottom - below * row };
}

export const SETTINGS = {
  phone: { shape: (dice) => dice.between(0.46, 0.72), furnish: (room) => app(room, false) },
  tablet: { shape: (dice) => dice.between(1.3, 1.7), furnish: (room) => app(room, true) },
  page: { shape: (dice) => dice.scale(0.7, 1.3), furnish: page },
} satisfies Record<string, Setting>;
