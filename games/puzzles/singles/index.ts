import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'singles', title: 'Singles', preset: '6x6dk' });
