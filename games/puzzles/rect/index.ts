import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'rect', title: 'Rectangles', preset: '7x7' });
