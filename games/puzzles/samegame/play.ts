import type { Habits } from '../play/habits.ts';
import { warily } from '../play/sequences.ts';

export default (): Partial<Habits> => ({ confirm: warily });
