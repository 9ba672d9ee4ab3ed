import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'unequal', title: 'Unequal', preset: '5de' });
