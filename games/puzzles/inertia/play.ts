import type { Habits } from '../play/habits.ts';
import { twice, warily } from '../play/sequences.ts';

export default (): Partial<Habits> => ({ adapt: twice, confirm: warily });
