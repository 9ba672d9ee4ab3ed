import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'inertia', title: 'Inertia', preset: '10x8', cluesMove: true });
