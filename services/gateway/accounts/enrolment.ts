// Decides which people of a list are new, and what their accounts are called.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Role } from '../../../contracts/people/access.ts';
import { MOST_ACCOUNTS, type StoredAccount, type StoredAccounts } from '../../../contracts/people/accounts.ts';
import { LAB_USERS } from '../../../lib/bus/secrets.ts';
import type { Listed } from './class-list.ts';

/** Leaves room for a number. */
const LONGEST_STEM = 36;
/** Letters that are no plain letter with an accent. */
const SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

const stemOf = (text = '') =>
  text
    .replace(/@.*/, '')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\P{ASCII}|'/gu, (letter) => SPELLINGS[letter] ?? '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, LONGEST_STEM)
    .replace(/-$/, '');

const areAlike = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

/** An address or a user name tells namesakes apart. */
function isSame({ fullName, email, login }: Listed, account: StoredAccount): boolean {
  if (email && account.email) return areAlike(email, account.email);
  return areAlike(fullName, account.fullName) && (!login || account.name.startsWith(stemOf(login)));
}

export function enrol(people: Listed[], usualRole: Role, { accounts, removed }: StoredAccounts) {
  const taken = new Set<string>([...LAB_USERS, ...removed, ...accounts.map(({ name }) => name)]);
  const added: StoredAccount[] = [];
  const existing = new Set<StoredAccount>();
  for (const person of people) {
    const { fullName, email, login, role = usualRole } = person;
    const known = accounts.find((account) => isSame(person, account));
    const twin = added.find((account) => isSame(person, account));
    if (twin ? !(email && twin.email && areAlike(fullName, twin.fullName)) : known && existing.has(known) && !email) {
      const remedy = email ? 'give each person their own address' : 'if they are two people, add an initial';
      throw new Failure('bad-input', `${JSON.stringify(email ?? fullName)} is in the list twice; ${remedy}.`);
    }
    if (known) existing.add(known);
    if (known || twin) continue;
    if (accounts.length + added.length >= MOST_ACCOUNTS)
      throw new Failure('too-large', `A lab may have ${MOST_ACCOUNTS} accounts; remove some, or shorten the list.`);
    const stem = stemOf(login) || stemOf(fullName) || stemOf(email) || role;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
    taken.add(name);
    added.push({ name, role, fullName, email });
  }
  return { added, existing: [...existing] };
}
