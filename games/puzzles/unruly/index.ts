import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'unruly', title: 'Unruly', preset: '8x8dn' });
