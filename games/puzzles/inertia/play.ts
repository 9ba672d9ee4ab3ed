import { type Habits, twice, warily } from '../kit/index.ts';

export default (): Partial<Habits> => ({ adapt: twice, confirm: warily });
