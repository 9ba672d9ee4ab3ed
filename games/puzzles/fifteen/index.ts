import { definePuzzle } from '../index.ts';

export default definePuzzle({ name: 'fifteen', title: 'Fifteen' });
