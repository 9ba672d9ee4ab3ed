import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'filling', title: 'Filling', preset: '7x6' });
