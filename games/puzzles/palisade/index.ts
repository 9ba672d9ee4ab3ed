import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'palisade', title: 'Palisade', preset: '5x5n5' });
