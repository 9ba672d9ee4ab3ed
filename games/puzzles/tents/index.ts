import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'tents', title: 'Tents', preset: '8x8dt' });
