import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'mosaic', title: 'Mosaic', preset: '5x5' });
