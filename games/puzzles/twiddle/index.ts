import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'twiddle', title: 'Twiddle', preset: '3x3n2', cluesMove: true });
