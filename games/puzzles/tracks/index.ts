import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'tracks', title: 'Train Tracks', preset: '8x8de' });
