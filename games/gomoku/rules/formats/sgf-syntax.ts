// From the text of an SGF file to the main line of its first game.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { excerpt } from './move-list.ts';

/** A property with several values gives one of these for each. Escapes are left in. */
export interface Property {
  name: string;
  value: string;
}

/** Many times what a full board takes, with a comment between every two moves. */
const MAX_NODES = 10_000;

/** Text may come before the record. Some programs leave out the first semicolon. */
const START = /\(\s*;[\s;(]{0,200}[a-z]+\s*\[|\(\s*(?:GM|FF|SZ|CA|AP)\s*\[/i;
const BARE_START = /^\s*\(\s*;/;
/** Outside any game, this shows that a bracket is missing, or one too many. */
const STRAY = /;\s*[BW]\s*\[[a-z]{2}\]|\b(?:SZ\s*\[\d+|A[BW]\s*\[[a-z]{2})\]/;

/** For programs that spell these out without FF[3]'s capitals. */
const SHORT_NAMES = new Map(
  Object.entries({
    GAME: 'GM',
    SIZE: 'SZ',
    RULES: 'RU',
    BLACK: 'B',
    WHITE: 'W',
    ADDBLACK: 'AB',
    ADDWHITE: 'AW',
    ADDEMPTY: 'AE',
    PLAYER: 'PL',
  }),
);

export const fault = (what: string): Failure => new Failure('bad-input', `The SGF ${what}.`);

const startOf = (text: string) => (BARE_START.test(text) ? text.indexOf('(') : text.search(START));

export const looksLikeSgf = (text: string): boolean => startOf(text) >= 0;

/** Up to FF[3], only the capitals of a name count: PlayerBlack is PB. */
function shortName(name: string): string {
  const capitals = name.toUpperCase();
  return SHORT_NAMES.get(capitals) ?? (name.length <= 2 ? capitals : name.replace(/[a-z]/g, ''));
}

export function mainLine(text: string): Property[][] {
  const start = startOf(text);
  if (start < 0) throw fault('does not begin with "(;"');
  if (STRAY.test(text.slice(0, start))) throw fault('has stones or a size before its opening bracket');
  const token = /\s*(?:([();])|([A-Za-z]+)(?=\s*(?:\[|$))|\[([^\\\]]*(?:\\.[^\\\]]*)*)\])/sy;
  token.lastIndex = start;
  const nodes: Property[][] = [[]];
  let name: string | undefined;
  for (;;) {
    const at = token.lastIndex;
    const [match, mark, word, value] = token.exec(text) ?? [];
    if (!match || (value !== undefined && name === undefined)) {
      const rest = text.slice(at).trim();
      throw fault(rest === '' ? 'ends before its closing bracket' : `cannot be read at ${excerpt(rest)}`);
    }
    // The first variation is the main line, so the first closing bracket ends it.
    if (mark === ')') break;
    if (mark === ';' && nodes.push([]) > MAX_NODES + 1) {
      throw new Failure('too-large', `The SGF has over ${MAX_NODES} nodes in its main line.`);
    }
    if (value === undefined) name = word && shortName(word);
    else nodes.at(-1)!.push({ name: name!, value: value.trim() });
  }
  const [outside = ''] = text.slice(token.lastIndex).split('(', 1);
  if (STRAY.test(outside)) throw fault(`goes on after its closing bracket, at ${excerpt(outside.trim())}`);
  return nodes;
}
