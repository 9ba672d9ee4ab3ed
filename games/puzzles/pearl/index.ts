import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'pearl', title: 'Pearl', preset: '8x8dt' });
