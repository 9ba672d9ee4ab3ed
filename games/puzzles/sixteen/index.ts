import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'sixteen', title: 'Sixteen', preset: '4x4', cluesMove: true });
