import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'flood', title: 'Flood', preset: '12x12c6m5', cluesMove: true });
