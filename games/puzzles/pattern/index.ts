import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'pattern', title: 'Pattern', preset: '5x5' });
