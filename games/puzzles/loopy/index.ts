import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'loopy', title: 'Loopy', preset: '7x7t0dn' });
