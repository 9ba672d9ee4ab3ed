import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'cube', title: 'Cube', preset: 'c4x4', cluesMove: true });
