import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'pegs', title: 'Pegs', preset: '7x7cross', cluesMove: true });
