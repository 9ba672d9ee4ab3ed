import { definePuzzle } from '../index.ts';

export default definePuzzle({ name: 'loopy', title: 'Loopy' });
