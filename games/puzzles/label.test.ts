import { expect, test } from 'vitest';
import { EXAMPLES } from './bench/samples.ts';
import labels from './label.ts';

const verdict = (game, id, read) => labels.judge(labels.schema.parse({ game, id }), { game, id: read });

test('a reading need not give what the picture cannot show', () => {
  expect(verdict('flood', '2x2:0121,5', '2x2:0121,')).toBe('right');
});

test('a reading that differs in what the picture shows is wrong', () => {
  expect(verdict('flood', '2x2:0121,5', '2x2:0122,5')).toBe('wrong');
  expect(verdict('tents', ...EXAMPLES.tents)).toBe('wrong');
});
