import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'towers', title: 'Towers', preset: '5de' });
