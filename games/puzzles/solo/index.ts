import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'solo', title: 'Solo', preset: '3x3db' });
