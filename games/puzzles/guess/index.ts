import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'guess', title: 'Guess', preset: 'c6p4g10Bm', hasSecret: true });
