import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'untangle', title: 'Untangle', preset: '10', hasManySolutions: true });
