import { type Habits, twice, warily } from '../kit/index.ts';

// A wrong move counts against the limit. What changes is the flood, and not the cell that is tapped.
export default (): Partial<Habits> => ({ adapt: twice, confirm: warily, showsAt: () => [0.5, 0.5] });
