// An opening in a line of text: "swap2: place h8, place i9, place g7, take black".
import { Failure } from '../../../../contracts/messages/failure.ts';
import { COLOURS, printPoint } from '../board.ts';
import { excerpt, parsePoint, printPoints } from '../formats/move-list.ts';
import type { Variant } from '../game.ts';
import { type Act, after, newOpening, type Opening } from './opening.ts';
import { OPENING_RULES, type OpeningRule } from './steps.ts';

export function printAct(act: Act): string {
  switch (act.type) {
    case 'place':
    case 'pick':
      return `${act.type} ${printPoint(act.point)}`;
    case 'take':
      return `take ${act.colour}`;
    case 'two-more':
      return act.type;
    case 'declare':
      return `declare ${act.count}`;
    case 'offer':
      return `offer ${printPoints(act.points)}`;
  }
}

export function parseAct(text: string): Act {
  const [type, ...words] = text.trim().toLowerCase().split(/\s+/);
  const rest = words.join(' ');
  const colour = COLOURS.find((each) => each === rest);
  if (type === 'place' || type === 'pick') return { type, point: parsePoint(rest) };
  if (type === 'take' && colour) return { type, colour };
  if (type === 'two-more' && rest === '') return { type };
  if (type === 'declare' && /^\d+$/.test(rest)) return { type, count: Number(rest) };
  if (type === 'offer') return { type, points: words.map(parsePoint) };
  throw new Failure(
    'bad-input',
    `${excerpt(text.trim())} is no act of an opening, such as "place h8" or "take black".`,
  );
}

export const printOpening = ({ rule, acts }: Opening): string => `${rule}: ${acts.map(printAct).join(', ')}`.trim();

export const ruleOfOpening = (text: string): OpeningRule | undefined =>
  OPENING_RULES.find((rule) => text.trimStart().toLowerCase().startsWith(`${rule}:`));

/** Other programs name openings in free words, which may begin with a rule too. */
export const looksLikeOpening = (text: string): boolean => !!ruleOfOpening(text) && /^[^:]*:\s*(place\s|$)/i.test(text);

export function parseOpening(text: string, variant?: Variant): Opening {
  const rule = ruleOfOpening(text);
  if (!rule) throw new Failure('bad-input', `An opening begins with one of ${OPENING_RULES.join(', ')}, and a colon.`);
  const acts = text.slice(text.indexOf(':') + 1).trim();
  return after(newOpening(rule, variant), acts ? acts.split(',').map(parseAct) : []);
}
