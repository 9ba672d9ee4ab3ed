import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'samegame', title: 'Same Game', preset: '5x5c3s2', cluesMove: true });
