// Names, messages and devices' replies may hold anything, and a terminal would obey their control characters.

/** With those that reverse the direction of writing, or break a line. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** For text that must stay on one line. */
export const printable = (text: string): string => text.replace(CONTROLS, ' ');

export const printableLines = (text: string): string =>
  text.replace(CONTROLS, (control) => ('\n\t'.includes(control) ? control : ' '));

/** The same value for a program, with the controls that `JSON.stringify` leaves raw escaped too. */
export const printableJson = (value: object): string =>
  JSON.stringify(value).replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
