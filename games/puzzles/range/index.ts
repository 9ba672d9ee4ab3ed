import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'range', title: 'Range', preset: '9x6' });
