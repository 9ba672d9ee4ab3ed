import type { Terminal } from 'tablehand/show';
import type { NoughtsJob } from '../index.ts';

export default {
  draw: ({ noughts }) => (noughts?.cells.match(/.../g) ?? []).map((row) => [...row].join(' ')),
} satisfies Terminal<NoughtsJob>;
