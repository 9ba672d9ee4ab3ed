import { definePuzzle } from '../index.ts';

export default definePuzzle({ name: 'lightup', title: 'Light Up' });
