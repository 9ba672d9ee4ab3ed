import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'flip', title: 'Flip', preset: '5x5c', cluesMove: true });
