import { definePuzzle } from '../kit/index.ts';

export default definePuzzle({ name: 'magnets', title: 'Magnets', preset: '6x5dt' });
