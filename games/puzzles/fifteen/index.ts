import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'fifteen', title: 'Fifteen', preset: '4x4', cluesMove: true });
