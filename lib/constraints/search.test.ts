import fc from 'fast-check';
import { expect, test } from 'vitest';
import { not, Search } from './search.ts';

const VARIABLES = 9;
const literal = fc.nat(2 * VARIABLES - 1);
const clauses = fc.array(fc.array(literal, { minLength: 2, maxLength: 4 }), { maxLength: 30, size: 'max' });
const distinct = fc.uniqueArray(literal, { selector: (one) => one >> 1, minLength: 3 });
const limits = fc.array(fc.tuple(distinct, fc.nat(4)), { maxLength: 4 });

/** The clauses as they are, or by way of a rule that speaks up at once, or only when nothing is open. */
const WAYS = [
  (search, someOf) => someOf.forEach((clause) => search.addClause(clause)),
  (search, someOf) => search.addRule(() => someOf),
  (search, someOf, variables) =>
    search.addRule((valueOf) => (variables.map(valueOf).includes(undefined) ? [] : someOf)),
];

test('it finds just the solutions that a full listing does', () => {
  fc.assert(
    fc.property(clauses, limits, fc.constantFrom(...WAYS), (someOf, atMost, state) => {
      const listed = [...Array(2 ** VARIABLES).keys()].filter((bits) => {
        const isTrue = (one) => ((bits >> (one >> 1)) & 1) !== (one & 1);
        return someOf.every((c) => c.some(isTrue)) && atMost.every(([c, most]) => c.filter(isTrue).length <= most);
      });
      const search = new Search(() => {});
      const variables = Array.from({ length: VARIABLES }, () => search.variable(false));
      for (const [literals, most] of atMost) search.addLimit(literals, most);
      state(search, someOf, variables);
      const found = [];
      for (let isTrue = search.solve(); isTrue; isTrue = search.solve()) {
        found.push(variables.reduce((bits, one, at) => bits | (isTrue(one) << at), 0));
        search.addClause(variables.map((one) => (isTrue(one) ? not(one) : one)));
      }
      expect(found.sort((a, b) => a - b)).toEqual(listed);
    }),
    { numRuns: 200 },
  );
});

test('it stays right when it forgets lessons', () => {
  // Seven pigeons do not fit into six holes, unless one may stay out.
  const search = new Search(() => {}, 40);
  const mayStayOut = search.variable(false);
  const sits = Array.from({ length: 7 }, () => Array.from({ length: 6 }, () => search.variable(false)));
  sits.forEach((holes, pigeon) => search.addClause(pigeon === 0 ? [...holes, mayStayOut] : holes));
  for (const hole of sits[0].keys())
    search.addLimit(
      sits.map((holes) => holes[hole]),
      1,
    );
  const isTrue = search.solve();
  expect(sits.map((holes) => holes.filter(isTrue).length)).toEqual([0, 1, 1, 1, 1, 1, 1]);
  search.addClause([not(mayStayOut)]);
  expect(search.solve()).toBeUndefined();
});
