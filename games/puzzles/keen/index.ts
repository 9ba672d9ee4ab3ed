import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'keen', title: 'Keen', preset: '6dn' });
