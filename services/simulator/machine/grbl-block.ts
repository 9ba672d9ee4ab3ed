// Grbl's reading of one line of G-code, as far as it can be refused without knowing the machine's state.

export const ERROR = {
  expectedLetter: 1,
  badNumber: 2,
  badStatement: 3,
  homingOff: 5,
  notIdle: 8,
  locked: 9,
  softLimitsNeedHoming: 10,
  tooLong: 11,
  jogOutOfRange: 15,
  unsupported: 20,
  noFeedRate: 22,
  notAnInteger: 23,
  repeatedWord: 25,
  missingWord: 28,
} as const;

const COMMANDS = new Set('G0 G1 G4 G17 G21 G53 G54 G90 G91 G92 G94 M3 M5 M8 M9'.split(' '));

export interface Block {
  commands: Set<string>;
  values: Map<string, number>;
}

/** The line is in capitals, without spaces or comments. A number is the error's code. */
export function parseBlock(line: string): Block | number {
  const block: Block = { commands: new Set(), values: new Map() };
  for (let rest = line; rest;) {
    if (!/^[A-Z]/.test(rest)) return ERROR.expectedLetter;
    const [word, letter = '', digits] = /^([A-Z])([-+]?(?:\d+\.?\d*|\.\d+))/.exec(rest) ?? [];
    if (!word) return ERROR.badNumber;
    rest = rest.slice(word.length);
    const value = Number(digits);
    // Grbl keeps the number in a byte, and finds a remainder where a larger one does not fit.
    if (letter === 'M' && (value > 255 || !Number.isInteger(value))) return ERROR.notAnInteger;
    if (COMMANDS.has(letter + value)) block.commands.add(letter + value);
    else if (!'FNPSXYZ'.includes(letter)) return ERROR.unsupported;
    else if (block.values.has(letter)) return ERROR.repeatedWord;
    else block.values.set(letter, value);
  }
  return block.commands.has('G4') && !block.values.has('P') ? ERROR.missingWord : block;
}
