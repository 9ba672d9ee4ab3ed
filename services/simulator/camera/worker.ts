import { workerTask } from '../../runtime/workers.ts';
import { shoot } from './shoot.ts';

export default workerTask(shoot);
