import { definePuzzle } from '../index.ts';

export default definePuzzle({ name: 'towers', title: 'Towers', preset: '5de' });
