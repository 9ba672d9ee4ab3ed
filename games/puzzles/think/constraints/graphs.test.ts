import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../../lib/geometry/statistics.ts';
import { codeOf } from '../../tests/outcome.ts';
import { allJoined, noLoops } from './graphs.ts';
import { Model, not } from './model.ts';

const NODES = range(5);
const graphs = fc.array(fc.uniqueArray(fc.constantFrom(...NODES), { minLength: 2, maxLength: 2 }), { maxLength: 8 });

function groupCount(drawn) {
  let groups = NODES;
  for (const [one, other] of drawn) groups = groups.map((group) => (group === groups[one] ? groups[other] : group));
  return new Set(groups).size;
}

test.each([
  ['allJoined', (model, links) => allJoined(model, NODES, links), (drawn) => groupCount(drawn) === 1],
  ['noLoops', noLoops, (drawn) => groupCount(drawn) + drawn.length === NODES.length],
])('%s allows just the graphs that a full listing does', (_, state, holds) => {
  fc.assert(
    fc.property(graphs, (pairs) => {
      const listed = range(2 ** pairs.length).filter((bits) => holds(pairs.filter((_, at) => (bits >> at) & 1)));
      const model = new Model(() => {});
      const links = pairs.map((ends) => ({ ends, literal: model.variable() }));
      state(model, links);
      const found = [];
      const findAnother = () => {
        const isTrue = model.anySolution();
        found.push(links.reduce((bits, { literal }, at) => bits | (isTrue(literal) << at), 0));
        model.some(links.map(({ literal }) => (isTrue(literal) ? not(literal) : literal)));
      };
      while (codeOf(findAnother) === 'solved');
      expect(found.sort((a, b) => a - b)).toEqual(listed);
    }),
    { numRuns: 60 },
  );
});
