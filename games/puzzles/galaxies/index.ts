import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'galaxies', title: 'Galaxies', preset: '7x7dn' });
