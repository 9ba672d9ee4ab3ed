// Reads a list of people as it was pasted: names on lines, rows of a spreadsheet, or the address field of a mail.
import Papa from 'papaparse';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Role } from '../../../contracts/people/access.ts';
import { LONGEST_FULL_NAME } from '../../../contracts/people/accounts.ts';

export interface Listed {
  fullName: string;
  email?: string;
  role?: Role;
  /** The user name that the list gives. */
  login?: string;
}

const HEADINGS = {
  first: /^(student |pupil )?((first|given|fore) ?names?|first)$/,
  last: /^(student |pupil )?((last|family|sur) ?name|last)$/,
  name: /^((full|display|student|pupil|participant)('s)? )?names?$|^(student|pupil|participant|learner)s?$/,
  email: /^(student |school )?(e ?)?mail( address)?$/,
  login: /^(user ?name|login|account)$/,
  role: /^role$/,
};
type Heading = keyof typeof HEADINGS;

const ROLE_WORDS: Record<Role, RegExp> = {
  teacher: /^(teacher|instructor)$/i,
  student: /^(student|pupil|learner)$/i,
  viewer: /^(viewer|observer|guest)$/i,
};

const ADDRESS = String.raw`[^\s@<>()",;:]+@[^\s@<>()",;:]+`;
const EMAIL = new RegExp(`^${ADDRESS}$`);
/** An address, bare or in brackets, with what stands before it. */
const MAILBOX = new RegExp(String.raw`(?<=^|[\s,;<(:])(?:mailto:)?(${ADDRESS})[>)]?`, 'g');
const BRACKETED = new RegExp(`[<(](mailto:)?${ADDRESS}[>)]`);
const BULLET = /^(?:[-*•·–]|\d+[.)])\s+/;
const LONGEST_LINE = 20_000;
const LONGEST_WORD = 254;

const unclear = (line: string, problem: string) =>
  new Failure('bad-input', `${JSON.stringify(line.slice(0, 80))} ${problem}. No account was made.`);
const ADVICE = 'put each person on a line of their own, or add a heading such as "Name, Email, Role"';

const tidy = (cell: string) => cell.replace(/\s+/g, ' ').trim();
const roleIn = (cell: string) => (Object.keys(ROLE_WORDS) as Role[]).find((role) => ROLE_WORDS[role].test(cell));
const hasLetters = (cell: string) => /\p{L}/u.test(cell);
const shown = (cells: string[]) => cells.filter(Boolean).join(', ');

function headingOf(cell: string): Heading | undefined {
  const words = tidy(cell.toLowerCase().replace(/[_:*-]/g, ' '));
  return (Object.keys(HEADINGS) as Heading[]).find((heading) => HEADINGS[heading].test(words));
}

/** "Ada, student" has a role, and no heading. */
function isHeader(cells: string[]): boolean {
  const headings = cells.filter((cell) => headingOf(cell) && headingOf(cell) !== 'role');
  return !cells.some((cell) => EMAIL.test(cell)) && headings.some((cell) => !roleIn(cell) || isAllHeadings(cells));
}
const isAllHeadings = (cells: string[]) => cells.every((cell) => !cell || headingOf(cell));

export function readClassList(pasted: string): { people: Listed[]; skipped: string[] } {
  const text = pasted
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[\uFEFF\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, '');
  const lines = text.split('\n');
  const overlong = lines.find((line) => line.length > LONGEST_LINE || line.split(/[\s,;]/).some(isOverlong));
  if (overlong) throw unclear(overlong, 'is too long for a list of people');
  const garbled = lines.find((line) => /[\uFFFD\p{Cn}]|[^\P{Cc}\t]/u.test(line));
  if (garbled) throw unclear(garbled, 'has a letter that cannot be read; save the list as UTF-8, or paste it');

  const rows = rowsIn(text);
  const header = rows.findIndex(isHeader);
  const read =
    header >= 0 ? underHeader(rows, header) : BRACKETED.test(text) && !text.includes('\t') ? inMail(lines) : bare(rows);
  if (read.people.length === 0) throw new Failure('bad-input', `The list names nobody; ${ADVICE}.`);
  for (const { fullName } of read.people)
    if (fullName.length > LONGEST_FULL_NAME) throw unclear(fullName, `is too long for a name; ${ADVICE}`);
  return read;
}

const isOverlong = (word: string) => word.length > LONGEST_WORD;

/** The heading shows what parts the columns. Without one, a comma may be part of a name, and so is the last choice. */
function rowsIn(text: string): string[][] {
  const partedBy = (delimiter: string) =>
    Papa.parse<string[]>(text, { delimiter })
      .data.map((cells) => cells.map(tidy))
      .filter((cells) => cells.some((cell) => /[\p{L}\p{N}]/u.test(cell)));
  const unquoted = text.replace(/"[^"]*"/g, '');
  const readings = ['\t', ';', '|', ','].filter((each) => each === ',' || unquoted.includes(each)).map(partedBy);
  return readings.find((rows) => rows.some((cells) => cells.length > 1 && isHeader(cells))) ?? readings[0]!;
}

/** A title, a comment, or the sum under a table. */
const isAside = ([first = '']: string[]) => /^#|:$|^(total|sum|count)\b\W*\d*$|^sep=$/i.test(first);

function underHeader(rows: string[][], header: number) {
  const headings = rows[header]!.map(headingOf);
  const people: Listed[] = [];
  const skipped = rows.slice(0, header).map(shown);
  for (const row of rows.slice(header + 1)) {
    // In a single column, the comma of "Lovelace, Ada" is part of the name.
    const cells = headings.length === 1 ? [shown(row)] : row;
    const under = (heading: Heading) => cells[headings.indexOf(heading)] || undefined;
    const [email, login, role] = [under('email')?.replace(/^mailto:/, ''), under('login'), under('role')];
    // Beside "First name", a column "Name" may hold the whole name or only the rest of it.
    const [first = '', name = ''] = [under('first'), under('name')];
    const parts = under('last') ? [first || name, under('last')] : name.includes(first) ? [name] : [first, name];
    const fullName = tidy(parts.join(' ')) || email || login;
    if (!fullName || isAside(cells) || isHeader(cells)) {
      skipped.push(shown(cells));
      continue;
    }
    if (cells.slice(headings.length).some(Boolean)) throw unclear(shown(cells), 'has more cells than the heading');
    if (email && !EMAIL.test(email)) throw unclear(shown(cells), `has ${JSON.stringify(email)} for an e-mail address`);
    if (role && !roleIn(role)) throw unclear(shown(cells), 'has a role that is not teacher, student or viewer');
    people.push({ fullName, email, login, role: role ? roleIn(role) : undefined });
  }
  return { people, skipped };
}

function bare(rows: string[][]) {
  const listed = rows.filter((cells) => !isAside(cells));
  const people = listed.flatMap((row): Listed[] => {
    const cells = row.flatMap((cell, at) => addressApart(at === 0 ? cell.replace(BULLET, '') : cell));
    const emails = cells.filter((cell) => EMAIL.test(cell));
    const role = cells.length > 1 ? cells.map(roleIn).findLast(Boolean) : undefined;
    const names = cells.filter((cell) => hasLetters(cell) && !EMAIL.test(cell) && !(role && roleIn(cell)));
    if (names.length === 0) return emails.map((email) => ({ fullName: email, email, role }));
    const areWhole = names.every((name) => name.includes(' '));
    // One line, such as "Ada Lovelace, Grace Hopper".
    if (listed.length === 1 && emails.length === 0 && !role && (areWhole || names.length > 2))
      return names.map((fullName) => ({ fullName }));
    if (emails.length > 1 || names.length > 2 || (names.length === 2 && areWhole && emails.length === 0))
      throw unclear(shown(row), `may be one person or several; ${ADVICE}`);
    return [{ fullName: names.join(' '), email: emails[0], role }];
  });
  return { people, skipped: rows.filter(isAside).map(shown) };
}

/** For a cell such as "Ada Lovelace ada@example.org". */
const addressApart = (cell: string): string[] =>
  cell
    .replace(/^(to|cc|bcc): /i, '')
    .split(MAILBOX)
    .map((part) => tidy(part.replace(/[<(]$| - $/, '')))
    .filter(Boolean);

function inMail(lines: string[]) {
  const [people, skipped]: [Listed[], string[]] = [[], []];
  const nameIn = (text: string) => tidy(text.replace(/^[\s,;"']+|[\s,;"'<(]+$/g, '')).replace(BULLET, '');
  let carried = '';
  for (const line of lines.map(tidy).filter(Boolean)) {
    if (isAside([line]) || /^(from|sent|date|subject):/i.test(line)) {
      skipped.push(line);
      continue;
    }
    const parts = `${carried} ${line.replace(/^(to|cc|bcc):/i, '')}`.split(MAILBOX);
    for (let at = 1; at < parts.length; at += 2) {
      // Those before the last semicolon have no address.
      const names = parts[at - 1]!.split(';').map(nameIn);
      people.push(...names.slice(0, -1).flatMap((fullName) => (fullName ? { fullName } : [])));
      people.push({ fullName: names.at(-1) || parts[at]!, email: parts[at] });
    }
    const rest = nameIn(parts.at(-1)!);
    const role = parts.length > 1 && roleIn(rest);
    // A mail program breaks a long field anywhere, even in a name.
    carried = parts.length > 1 && !role ? parts.at(-1)!.replace(/^[\s,;]+/, '') : '';
    if (role) people.at(-1)!.role = role;
    else if (parts.length === 1 && hasLetters(rest)) people.push({ fullName: rest });
  }
  if (hasLetters(carried)) people.push({ fullName: nameIn(carried) });
  return { people, skipped };
}
