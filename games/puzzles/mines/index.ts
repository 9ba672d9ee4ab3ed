import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'mines', title: 'Mines', preset: '9x9n10', hasSecret: true });
