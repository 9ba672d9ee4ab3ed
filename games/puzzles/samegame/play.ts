import { type Habits, warily } from '../kit/index.ts';

export default (): Partial<Habits> => ({ confirm: warily });
