import { shoot } from '../../../lib/simulation/camera/shoot.ts';
import { workerTask } from '../../../lib/work/workers.ts';

export default workerTask(shoot);
