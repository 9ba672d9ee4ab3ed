import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'dominosa', title: 'Dominosa', preset: '6db' });
