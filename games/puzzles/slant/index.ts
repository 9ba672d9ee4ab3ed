import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'slant', title: 'Slant', preset: '8x8de' });
