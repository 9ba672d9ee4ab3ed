import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'net', title: 'Net', preset: '5x5', cluesMove: true });
