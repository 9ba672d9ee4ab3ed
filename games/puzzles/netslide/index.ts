import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'netslide', title: 'Netslide', preset: '3x3', cluesMove: true });
