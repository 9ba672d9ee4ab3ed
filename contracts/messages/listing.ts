/** Such as "1, 2, 3 and 5 more", or "a; b; and 5 more". */
export function firstFew(items: (string | number)[], most: number, separator: string): string {
  const rest = items.length - most;
  return items.slice(0, most).join(separator) + (rest > 0 ? `${separator === '; ' ? ';' : ''} and ${rest} more` : '');
}
