import fc from 'fast-check';
import { expect, test } from 'vitest';
import { not, Search } from './search.ts';

const VARIABLES = 9;
const literal = fc.nat(2 * VARIABLES - 1);
const clauses = fc.array(fc.array(literal, { minLength: 2, maxLength: 4 }), { maxLength: 30, size: 'max' });
const distinct = fc.uniqueArray(literal, { selector: (one) => one >> 1, minLength: 3 });
const limits = fc.array(fc.tuple(distinct, fc.nat(4)), { maxLength: 4 });

test('it finds just the solutions that a full listing does', () => {
  fc.assert(
    fc.property(clauses, limits, (someOf, atMost) => {
      const listed = [...Array(2 ** VARIABLES).keys()].filter((bits) => {
        const isTrue = (one) => ((bits >> (one >> 1)) & 1) !== (one & 1);
        return someOf.every((c) => c.some(isTrue)) && atMost.every(([c, most]) => c.filter(isTrue).length <= most);
      });
      const search = new Search(() => {});
      const variables = Array.from({ length: VARIABLES }, () => search.variable(false));
      for (const [literals, most] of atMost) search.addLimit(literals, most);
      for (const clause of someOf) search.addClause(clause);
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
